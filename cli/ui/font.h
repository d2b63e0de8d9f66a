/* Text in the system's fonts, drawn from an atlas of glyphs. Lengths are in pixels. */
#pragma once

#include "cli/ui/mesh.h"

#include <SDL_ttf.h>

enum face { FACE_TEXT, FACE_BOLD, FACE_SMALL, FACE_CODE, FACE_COUNT };

enum { GLYPH_SLOTS = 2048 };

struct glyph {
    uint32_t key;   /* 0 in an empty slot */
    SDL_Rect place; /* in the atlas */
    int bearing, advance;
};

struct font_file {
    char *path; /* null if no font matched */
    int index;  /* of the face within the file */
};

struct fonts {
    struct font_file files[FACE_COUNT];
    TTF_Font *faces[FACE_COUNT]; /* where null, text is invisible and has no width */
    float scale;
    struct atlas atlas;
    SDL_Rect shelf; /* the part of the atlas's last row that is in use */
    bool is_full;
    size_t glyph_count;
    struct glyph glyphs[GLYPH_SLOTS];
};

/* Warns if there is no font. `fonts` must be zeroed. */
void fonts_open(struct fonts *fonts);
void fonts_close(struct fonts *fonts);

/* Call before each frame, as it may empty the atlas. `scale` is in pixels per point. */
void fonts_prepare(struct fonts *fonts, float scale);

/* How many bytes of `text` fit in *width, which becomes the width that they take. */
size_t fonts_fit(struct fonts *fonts, enum face face, const char *text, size_t length,
                 float *width);

/* The text starts at at.x, and is centred vertically on at.y. */
void fonts_draw(struct fonts *fonts, enum face face, const char *text, size_t length,
                struct mesh *mesh, SDL_FPoint at, SDL_Color colour);
