#include "tests/support/materials.h"

#include "base/arena.h"
#include "mote_compiler.h"
#include "runtime/program/version.h"
#include "tests/support/support.h"

static struct arena lasting;
static ARRAY(struct version *) versions; /* which own the materials */

/* Pixels are written 0xRRGGBBAA. */
static const struct picture {
    const char *name;
    uint32_t side, square; /* of the image, and of the squares that make it up */
    uint32_t squares[2][2];
} pictures[] = {
    {"quarters.png", 32, 16, {{0xff0000ff, 0x00ff00ff}, {0x0000ffff, 0xffff00ff}}},
    {"checks.png", 128, 1, {{0x000000ff, 0xffffffff}, {0xffffffff, 0x000000ff}}},
    {"tan.png", 4, 4, {{0xc0804080}}},
    {"grey.png", 4, 4, {{0xc0c0c0ff}}},
    {"frame_0.png", 1, 1, {{0xff0000ff}}},
    {"frame_1.png", 1, 1, {{0x00ff00ff}}},
};

/* A file here is one byte, the index of its picture. */
static bool read_picture(void *context, const char *path,
                         void (*receive)(void *sink, const uint8_t *bytes, size_t size), void *sink)
{
    (void)context;
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        if (path[0] == '/' && strcmp(path + 1, pictures[i].name) == 0) {
            receive(sink, &(uint8_t){i}, 1);
            return true;
        }
    }
    return false;
}

static bool decode_picture(const char *name, const uint8_t *bytes, size_t size,
                           mote_reserve_pixels *reserve, void *sink)
{
    (void)name, (void)size;
    const struct picture *picture = &pictures[bytes[0]];
    uint8_t *next = reserve(sink, picture->side, picture->side);
    for (uint32_t y = 0; y < picture->side; y++)
        for (uint32_t x = 0; x < picture->side; x++)
            for (int shift = 24; shift >= 0; shift -= 8)
                *next++ =
                    picture->squares[y / picture->square % 2][x / picture->square % 2] >> shift;
    return true;
}

struct checked_material check_script(const char *script, const char *name)
{
    mote_library *library = mote_library_create(&(mote_library_desc){
        .cpu = "evaluator", .decode_image = decode_picture, .files.read = read_picture});
    const char *text = arena_format(&lasting, "%s\nparticle_system User {\n%s %s\n}\n", script,
                                    name ? "material" : "", name ? name : "");
    assert_int_equal(mote_library_load_text(library, "/test.particle", text, strlen(text)),
                     MOTE_OK);
    mote_program *program = mote_library_program(library, "User");
    assert_non_null(program);
    struct version *version = program_pin_newest(program);
    PUSH(&lasting, versions, version);

    struct checked_material checked = {version->description->layers[0].material, 0, ""};
    for (const mote_diagnostic *one; (one = mote_library_next_diagnostic(library));) {
        checked.warnings = arena_format(&lasting, "%s%u:%u: %s (%s)\n", checked.warnings, one->line,
                                        one->column, one->message, one->hint);
        checked.warning_count++;
    }
    mote_library_destroy(library);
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
