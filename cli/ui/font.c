#include "cli/ui/font.h"

#include "cli/common/heap.h"

#include <fontconfig/fontconfig.h>

#include <math.h>

static const struct {
    const char *pattern; /* fontconfig's */
    float points;
} face_styles[FACE_COUNT] = {
    [FACE_TEXT] = {"DejaVu Sans,sans\\-serif", 13},
    [FACE_BOLD] = {"DejaVu Sans,sans\\-serif:bold", 13},
    [FACE_SMALL] = {"DejaVu Sans,sans\\-serif", 11},
    [FACE_CODE] = {"DejaVu Sans Mono,monospace", 13},
};

static struct font_file match_font(const char *name)
{
    FcPattern *pattern = FcNameParse((const FcChar8 *)name);
    if (!pattern)
        return (struct font_file){0};
    FcConfigSubstitute(NULL, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result;
    FcPattern *match = FcFontMatch(NULL, pattern, &result);
    FcPatternDestroy(pattern);

    struct font_file file = {0};
    FcChar8 *path = NULL;
    if (FcPatternGetString(match, FC_FILE, 0, &path) == FcResultMatch)
        file.path = heap_format("%s", (const char *)path);
    FcPatternGetInteger(match, FC_INDEX, 0, &file.index);
    FcPatternDestroy(match);
    return file;
}

void fonts_open(struct fonts *fonts)
{
    const char *chosen = getenv("MOTE_FONT");
    for (size_t face = 0; face < FACE_COUNT; face++)
        fonts->files[face] = chosen && *chosen
                                 ? (struct font_file){.path = heap_format("%s", chosen)}
                                 : match_font(face_styles[face].pattern);
    FcFini();
    fonts->atlas.image = picture_create(ATLAS_SIZE, ATLAS_SIZE);
    TTF_Init();
    fonts_prepare(fonts, 1);
    if (fonts->faces[FACE_TEXT])
        return;
    print_warning("there is no usable font, so the window has no text; mistakes still show here");
    print_hint("install DejaVu (fonts-dejavu-core), or set MOTE_FONT to a .ttf file");
}

static void close_faces(struct fonts *fonts)
{
    for (size_t face = 0; face < FACE_COUNT; face++)
        if (fonts->faces[face])
            TTF_CloseFont(fonts->faces[face]);
}

void fonts_close(struct fonts *fonts)
{
    close_faces(fonts);
    for (size_t face = 0; face < FACE_COUNT; face++)
        free(fonts->files[face].path);
    picture_free(&fonts->atlas.image);
    TTF_Quit();
}

void fonts_prepare(struct fonts *fonts, float scale)
{
    if (scale == fonts->scale && !fonts->is_full)
        return;
    close_faces(fonts);
    for (size_t face = 0; face < FACE_COUNT; face++) {
        const struct font_file *file = &fonts->files[face];
        const int size = (int)lroundf(face_styles[face].points * scale);
        fonts->faces[face] = file->path ? TTF_OpenFontIndex(file->path, size, file->index) : NULL;
    }
    fonts->scale = scale;
    fonts->is_full = false;
    fonts->glyph_count = 0;
    memset(fonts->glyphs, 0, sizeof fonts->glyphs);
    fonts->shelf = (SDL_Rect){0, 0, ATLAS_SOLID, ATLAS_SOLID};
    memset(fonts->atlas.image.pixels, 255, picture_bytes(&fonts->atlas.image));
    fonts->atlas.revision++;
}

/* Copies a glyph into the atlas, and returns its place: an empty one if there is no room. */
static SDL_Rect pack_glyph(struct fonts *fonts, const SDL_Surface *bitmap)
{
    SDL_Rect *shelf = &fonts->shelf;
    if (shelf->w + bitmap->w > ATLAS_SIZE)
        *shelf = (SDL_Rect){0, shelf->y + shelf->h, 0, 0};
    if (bitmap->w > ATLAS_SIZE || shelf->y + bitmap->h > ATLAS_SIZE) {
        fonts->is_full = true;
        return (SDL_Rect){0};
    }
    const SDL_Rect place = {shelf->w, shelf->y, bitmap->w, bitmap->h};
    shelf->w += bitmap->w;
    shelf->h = SDL_max(shelf->h, bitmap->h);
    uint8_t *corner = fonts->atlas.image.pixels + (place.y * ATLAS_SIZE + place.x) * 4;
    SDL_ConvertPixels(place.w, place.h, bitmap->format->format, bitmap->pixels, bitmap->pitch,
                      SDL_PIXELFORMAT_RGBA32, corner, ATLAS_SIZE * 4);
    fonts->atlas.revision++;
    return place;
}

static struct glyph find_glyph(struct fonts *fonts, enum face face, uint32_t code)
{
    const uint32_t key = code * FACE_COUNT + face;
    size_t slot = key % GLYPH_SLOTS;
    while (fonts->glyphs[slot].key && fonts->glyphs[slot].key != key)
        slot = (slot + 1) % GLYPH_SLOTS;
    struct glyph *glyph = &fonts->glyphs[slot];
    fonts->is_full = fonts->is_full || fonts->glyph_count >= GLYPH_SLOTS / 2;
    if (glyph->key || fonts->is_full || !fonts->faces[face])
        return *glyph;

    glyph->key = key;
    fonts->glyph_count++;
    TTF_GlyphMetrics32(fonts->faces[face], code, &glyph->bearing, NULL, NULL, NULL,
                       &glyph->advance);
    /* The bitmap starts at the pen, unless the glyph reaches back behind it. */
    glyph->bearing = SDL_min(glyph->bearing, 0);
    SDL_Surface *bitmap =
        TTF_RenderGlyph32_Blended(fonts->faces[face], code, (SDL_Color){255, 255, 255, 255});
    if (bitmap)
        glyph->place = pack_glyph(fonts, bitmap);
    SDL_FreeSurface(bitmap);
    return *glyph;
}

static struct glyph next_glyph(struct fonts *fonts, enum face face, const char *text, size_t *at)
{
    const struct character character = character_at(text + *at);
    *at += character.size;
    return find_glyph(fonts, face,
                      is_printable(character) ? character.code : REPLACEMENT_CHARACTER);
}

size_t fonts_fit(struct fonts *fonts, enum face face, const char *text, size_t length, float *width)
{
    size_t fitted = 0;
    float used = 0;
    for (size_t at = 0; at < length; fitted = at) {
        const float advance = (float)next_glyph(fonts, face, text, &at).advance;
        if (used + advance > *width)
            break;
        used += advance;
    }
    *width = used;
    return fitted;
}

void fonts_draw(struct fonts *fonts, enum face face, const char *text, size_t length,
                struct mesh *mesh, SDL_FPoint at, SDL_Color colour)
{
    if (!fonts->faces[face])
        return;
    SDL_FPoint pen = {roundf(at.x), roundf(at.y - (float)TTF_FontHeight(fonts->faces[face]) / 2)};
    for (size_t i = 0; i < length;) {
        const struct glyph glyph = next_glyph(fonts, face, text, &i);
        mesh_glyph(mesh, (SDL_FPoint){pen.x + (float)glyph.bearing, pen.y}, glyph.place, colour);
        pen.x += (float)glyph.advance;
    }
}
