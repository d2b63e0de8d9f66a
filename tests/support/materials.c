#include "tests/support/materials.h"

#include "base/hash.h"
#include "compiler/material/material.h"
#include "compiler/workspace/loading.h"
#include "grammar/source.h"
#include "tests/support/support.h"

static struct arena lasting;

/* Pixels are written 0xRRGGBBAA. */
static const struct picture {
    const char *name;
    uint32_t side, square; /* of the image, and of the squares that make it up */
    uint32_t squares[2][2];
} pictures[] = {
    {"quarters.png", 32, 16, {{0xff0000ff, 0x00ff00ff}, {0x0000ffff, 0xffff00ff}}},
    {"checks.png", 128, 1, {{0x000000ff, 0xffffffff}, {0xffffffff, 0x000000ff}}},
    {"tan.png", 4, 4, {{0xc0804080}}},
    {"frame_0.png", 1, 1, {{0xff0000ff}}},
    {"frame_1.png", 1, 1, {{0x00ff00ff}}},
    {"Glow", 1, 1, {{0xffffffff}}},
};

static const mote_image *make_image(const struct picture *picture)
{
    uint32_t side = picture->side;
    uint8_t *pixels = NEW_ARRAY(&lasting, uint8_t, side *side * 4), *next = pixels;
    for (uint32_t y = 0; y < side; y++)
        for (uint32_t x = 0; x < side; x++)
            for (int shift = 24; shift >= 0; shift -= 8)
                *next++ =
                    picture->squares[y / picture->square % 2][x / picture->square % 2] >> shift;
    mote_image *image = NEW(&lasting, mote_image);
    *image = (mote_image){.name = picture->name,
                          .key = hash_text(0, picture->name),
                          .width = side,
                          .height = side,
                          .frames = 1,
                          .pixels = pixels};
    return image;
}

static const mote_image *fake_image(struct compilation *compilation, const struct word *name)
{
    for (size_t i = 0; i < COUNT_OF(pictures); i++)
        if (word_is(name, pictures[i].name))
            return make_image(&pictures[i]);
    report(compilation->diagnostics, name->where, WARNING_MATERIAL_MISSING, name->text);
    hint(compilation->diagnostics, "no image '%s'", name->text);
    return NULL;
}

static const char *describe(const struct diagnostics *diagnostics)
{
    struct text text = {0};
    text_append(&lasting, &text, "", 0);
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        const struct diagnostic *one = &diagnostics->list.items[i];
        struct position at = position_of(one->where);
        text_format(&lasting, &text, "%u:%u: %s (%s)\n", at.line, at.column, one->message,
                    one->hint ? one->hint : "");
    }
    return text.bytes;
}

static bool read_nothing(void *context, const char *path,
                         void (*receive)(void *sink, const uint8_t *bytes, size_t size), void *sink)
{
    (void)context, (void)path, (void)receive, (void)sink;
    return false;
}

struct checked_material check_script(const char *script, const char *name)
{
    struct arena scripts = {0}, scratch = {0};
    struct diagnostics diagnostics = {.arena = &scratch};
    struct workspace *workspace = workspace_create(&scripts, &(mote_files){.read = read_nothing});
    const char *text = arena_format(&scratch, "%s\nparticle_system User { }\n", script);
    const struct path path = {"/test.particle", "/test.particle"};
    workspace_add_text(workspace, path, text, strlen(text));
    assert_true(workspace_load(workspace, path, false, &diagnostics));
    const struct item *user = workspace_system(workspace, 0);
    assert_non_null(user);

    struct compilation compilation = {.arena = &scratch,
                                      .lasting = &lasting,
                                      .diagnostics = &diagnostics,
                                      .workspace = workspace,
                                      .find_image = fake_image};
    struct checked_material checked = {
        .material =
            check_material(&compilation, &(struct word){.text = name, .where = user->where})};
    checked.warning_count = diagnostics.list.count;
    checked.warnings = describe(&diagnostics);
    assert_int_equal(diagnostics.errors, 0);
    arena_free(&scratch);
    arena_free(&scripts);
    return checked;
}

struct checked_material check_pass(const char *lines)
{
    return check_script(arena_format(&lasting, "material M { technique { pass {\n%s\n} } }", lines),
                        "M");
}

const mote_material *unlit(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *lines = arena_vformat(&lasting, format, arguments);
    va_end(arguments);
    struct checked_material checked = check_pass(arena_format(&lasting, "lighting off\n%s", lines));
    assert_string_equal(checked.warnings, "");
    return checked.material;
}

const mote_material *quarters(const char *lines)
{
    return unlit("texture_unit {\ntexture quarters.png\nfiltering none\n%s\n}", lines);
}
