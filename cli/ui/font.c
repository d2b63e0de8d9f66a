#include "cli/ui/font.h"

#include "cli/common/array.h"

#include <glob.h>
#include <math.h>

enum { REPLACEMENT_CHARACTER = 0xfffd };

enum cut { CUT_REGULAR, CUT_BOLD, CUT_FIXED, CUT_COUNT };

static const struct {
    enum cut cut;
    float points;
} face_styles[FACE_COUNT] = {
    [FACE_TEXT] = {CUT_REGULAR, 13},
    [FACE_BOLD] = {CUT_BOLD, 13},
    [FACE_SMALL] = {CUT_REGULAR, 11},
    [FACE_CODE] = {CUT_FIXED, 13},
};

static const char *const families[][CUT_COUNT] = {
    {"DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSansMono.ttf"},
    {"NotoSans-Regular.ttf", "NotoSans-Bold.ttf", "NotoSansMono-Regular.ttf"},
    {"LiberationSans-Regular.ttf", "LiberationSans-Bold.ttf", "LiberationMono-Regular.ttf"},
    {"Verdana.ttf", "Verdana Bold.ttf", "Andale Mono.ttf"},
};

/* Systems differ in the folders that they put below these. */
static const char *const font_roots[] = {"/usr/share/fonts", "/usr/local/share/fonts",
                                         "/System/Library/Fonts"};

static char *find_font(const char *name)
{
    static const char *const depths[] = {"", "*/", "*/*/"};
    char *path = NULL;
    for (size_t i = 0; i < ARRAY_LENGTH(font_roots) * ARRAY_LENGTH(depths) && !path; i++) {
        char *pattern = heap_format("%s/%s%s", font_roots[i / ARRAY_LENGTH(depths)],
                                    depths[i % ARRAY_LENGTH(depths)], name);
        glob_t found = {0};
        if (glob(pattern, 0, NULL, &found) == 0)
            path = heap_format("%s", found.gl_pathv[0]);
        globfree(&found);
        free(pattern);
    }
    return path;
}

/* Uses the regular cut for any that the family lacks. */
static bool adopt_font(struct fonts *fonts, const char *regular, const char *const *family)
{
    TTF_Font *trial = regular ? TTF_OpenFont(regular, 12) : NULL;
    if (!trial)
        return false;
    TTF_CloseFont(trial);
    for (size_t face = 0; face < FACE_COUNT; face++) {
        char *own = family ? find_font(family[face_styles[face].cut]) : NULL;
        fonts->files[face] = own ? own : heap_format("%s", regular);
    }
    return true;
}

static bool choose_font(struct fonts *fonts)
{
    const char *wanted = getenv("MOTE_FONT");
    if (wanted && *wanted)
        return adopt_font(fonts, wanted, NULL);
    bool is_found = false;
    for (size_t i = 0; i < ARRAY_LENGTH(families) && !is_found; i++) {
        char *regular = find_font(families[i][CUT_REGULAR]);
        is_found = adopt_font(fonts, regular, families[i]);
        free(regular);
    }
    return is_found;
}

void fonts_open(struct fonts *fonts)
{
    fonts->atlas.image = picture_create(ATLAS_SIZE, ATLAS_SIZE);
    if (TTF_Init() == 0 && choose_font(fonts))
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
        free(fonts->files[face]);
    picture_free(&fonts->atlas.image);
    TTF_Quit();
}

void fonts_prepare(struct fonts *fonts, float scale)
{
    if (scale == fonts->scale && !fonts->is_full)
        return;
    close_faces(fonts);
    for (size_t face = 0; face < FACE_COUNT && fonts->files[face]; face++)
        fonts->faces[face] =
            TTF_OpenFont(fonts->files[face], (int)lroundf(face_styles[face].points * scale));
    fonts->scale = scale;
    fonts->is_full = false;
    fonts->glyph_count = 0;
    memset(fonts->glyphs, 0, sizeof fonts->glyphs);
    fonts->shelf = (SDL_Rect){0, 0, ATLAS_SOLID, ATLAS_SOLID};
    memset(fonts->atlas.image.pixels, 255, picture_bytes(&fonts->atlas.image));
    fonts->atlas.revision++;
}

/* Gives an empty place if there is no room. */
static SDL_Rect shelve(struct fonts *fonts, const SDL_Surface *bitmap)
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
        glyph->place = shelve(fonts, bitmap);
    SDL_FreeSurface(bitmap);
    return *glyph;
}

static struct glyph next_glyph(struct fonts *fonts, enum face face, const char *text, size_t *at)
{
    const struct character character = read_character(text + *at);
    *at += character.length;
    return find_glyph(fonts, face, character.is_printable ? character.code : REPLACEMENT_CHARACTER);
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
                struct mesh *shapes, SDL_FPoint at, SDL_Color colour)
{
    if (!fonts->faces[face])
        return;
    SDL_FPoint pen = {roundf(at.x), roundf(at.y - (float)TTF_FontHeight(fonts->faces[face]) / 2)};
    for (size_t i = 0; i < length;) {
        const struct glyph glyph = next_glyph(fonts, face, text, &i);
        mesh_glyph(shapes, (SDL_FPoint){pen.x + (float)glyph.bearing, pen.y}, glyph.place, colour);
        pen.x += (float)glyph.advance;
    }
}
