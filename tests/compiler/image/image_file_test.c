/* What a material makes of an image file: which ones are grey, the pixel formats, and refusals. */
#include "base/memory.h"
#include "mote_compiler.h"
#include "mote_sdl.h"
#include "runtime/program/version.h"
#include "tests/runtime/sdl/image_files.h"

#include <jpeglib.h>
#include <png.h>

struct texture {
    bool red_is_alpha, srgb;
    uint8_t last_pixel[4];
    uint64_t key;
    const char *warning;
};

static bool give_file(void *context, const char *path,
                      void (*receive)(void *sink, const uint8_t *bytes, size_t size), void *sink)
{
    const struct file *file = context;
    if (!strstr(path, file->name))
        return false;
    receive(sink, file->bytes, file->size);
    return true;
}

static struct texture use_with(mote_decode_image *decoder, struct file file, const char *lines)
{
    mote_library *library = mote_library_create(&(mote_library_desc){
        .cpu = "evaluator", .decode_image = decoder, .files = {give_file, &file}});
    const char *script = scratch_format(
        "image Grey { pixel = vec3(uv.x) }\nimage Tinted { pixel = vec3(uv.x, uv.x, 0) }\n"
        "image Veil { pixel = vec4(uv.x) }\nparticle_system S { material M }\n"
        "material M { technique { pass { texture_unit {\n%s\n} } } }",
        lines);
    assert_int_equal(mote_library_load_text(library, "/a.particle", script, strlen(script)),
                     MOTE_OK);
    mote_program *program = mote_library_program(library, "S");
    assert_non_null(program);
    struct version *version = program_pin_newest(program);
    const mote_texture_unit *unit = version->description->layers[0].material->passes[0]->units[0];
    const mote_image *image = unit->images[0];
    const mote_diagnostic *said = mote_library_next_diagnostic(library);
    struct texture texture = {unit->red_is_alpha, unit->srgb, .key = image->key,
                              .warning = scratch_format("%s", said ? said->message : "")};
    if (image->pixels)
        memcpy(texture.last_pixel, image->pixels + ((size_t)image->width * image->height - 1) * 4,
               4);
    version_release(version);
    mote_library_destroy(library);
    return texture;
}

static struct texture use(struct file file, const char *options)
{
    return use_with(mote_sdl_decode_image, file,
                    scratch_format("texture %s %s", file.name, options));
}

static struct file grey_png(void)
{
    return png_of(PNG_FORMAT_GRAY, "\1\2\3\4");
}

/* Puts a tRNS chunk, which names black, after the header. */
static struct file grey_png_with_a_clear_shade(void)
{
    static const uint8_t chunk[] = {0, 0, 0, 2, 't', 'R', 'N', 'S', 0, 0, 0x76, 0x93, 0xcd, 0x38};
    enum { HEADER_END = 33 };
    struct file file = grey_png();
    memmove(file.bytes + HEADER_END + sizeof chunk, file.bytes + HEADER_END,
            file.size - HEADER_END);
    memcpy(file.bytes + HEADER_END, chunk, sizeof chunk);
    file.size += sizeof chunk;
    return file;
}

static struct file grey_jpeg(void)
{
    struct file file = {.name = "a.jpg"};
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    uint8_t *bytes = file.bytes, *row = &(uint8_t){128};
    unsigned long size = sizeof file.bytes;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = jpeg.image_height = 1;
    jpeg.input_components = 1;
    jpeg.in_color_space = JCS_GRAYSCALE;
    jpeg_set_defaults(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    jpeg_write_scanlines(&jpeg, &row, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    file.size = size;
    return file;
}

static struct file grey_bmp(void)
{
    struct file file = four_bit_bmp();
    put(&file, 114, 4, 0x303030);
    return file;
}

/* Every byte of the pixels is 255. */
static struct file white(struct file header)
{
    append(&header, 8, UINT64_MAX);
    append(&header, 8, UINT64_MAX);
    return header;
}

static void assert_alpha_applies(const struct file *files, size_t count, bool expected)
{
    for (size_t i = 0; i < 2 * count; i++) {
        const struct texture texture = use(files[i / 2], i % 2 ? "alpha" : "PF_A8");
        assert_string_equal(texture.warning, "");
        if (texture.red_is_alpha != expected)
            fail_msg("file %zu is%s taken for grey", i / 2, expected ? " not" : "");
    }
}

static void a_file_of_one_channel_becomes_the_alpha(void **state)
{
    (void)state;
    const struct file files[] = {grey_png(),
                                 png_of(PNG_FORMAT_LINEAR_Y, (uint16_t[]){1, 2, 3, 4}),
                                 grey_jpeg(),
                                 grey_bmp(),
                                 white(tga_header_of(3, 8, 0)),
                                 white(tga_header_of(11, 8, 0)),
                                 white(masked_dds_of(0x20000, 8, (uint32_t[4]){0xff})),
                                 white(dx10_of(1, 1, 61)),
                                 white(dds_of(1, 1, "ATI1"))};
    assert_alpha_applies(files, COUNT_OF(files), true);
}

static void no_other_file_does_even_if_its_pixels_are_grey(void **state)
{
    (void)state;
    const struct file files[] = {sample_png(),
                                 png_of(PNG_FORMAT_RGB, "111222333444"),
                                 png_of(PNG_FORMAT_GA, "1\3772\3773\3774\377"),
                                 png_of(PNG_FORMAT_RGBA_COLORMAP, "\0\1\2\3"),
                                 grey_png_with_a_clear_shade(),
                                 orange_jpeg(),
                                 four_bit_bmp(),
                                 white(tga_header_of(3, 16, 8)),
                                 white(tga_header_of(2, 24, 0)),
                                 white(masked_dds_of(0x20000, 16, (uint32_t[4]){0xffff})),
                                 white(masked_dds_of(0x2, 8, (uint32_t[4]){[3] = 0xff})),
                                 white(dds_of(1, 1, "DXT1"))};
    assert_alpha_applies(files, COUNT_OF(files), false);
}

/* Reads one pixel, which is the file's last four bytes. */
static bool decode_last_bytes(const char *name, const uint8_t *bytes, size_t size,
                              mote_reserve_pixels *reserve, void *sink)
{
    (void)name;
    memcpy(reserve(sink, 1, 1), bytes + size - 4, 4);
    return true;
}

static void blocks_and_a_hosts_own_formats_are_judged_by_their_pixels(void **state)
{
    (void)state;
    const struct file grey = {"a.own", "111\377", 4}, tinted = {"a.own", "112\377", 4};
    assert_true(use_with(decode_last_bytes, grey, "texture a.own alpha").red_is_alpha);
    assert_false(use_with(decode_last_bytes, tinted, "texture a.own alpha").red_is_alpha);
    assert_true(use_with(NULL, grey, "texture Grey alpha").red_is_alpha);
    assert_false(use_with(NULL, grey, "texture Tinted alpha").red_is_alpha);
    assert_false(use_with(NULL, grey, "texture Veil alpha").red_is_alpha);
}

static void a_known_format_is_judged_alike_with_any_decoder_or_none(void **state)
{
    (void)state;
    assert_true(use_with(decode_last_bytes, grey_png(), "texture a.png alpha").red_is_alpha);
    assert_true(use_with(NULL, grey_png(), "texture a.png PF_A8").red_is_alpha);
    assert_false(use_with(NULL, sample_png(), "texture a.png PF_A8").red_is_alpha);
}

static void a_pixel_format_drops_the_channels_that_it_lacks(void **state)
{
    (void)state;
    static const struct {
        const char *options;
        uint8_t pixel[4];
    } cases[] = {
        {"alpha", {10, 20, 30, 40}},      {"PF_A8R8G8B8", {10, 20, 30, 40}},
        {"PF_A8", {255, 255, 255, 40}},   {"pf_a8", {255, 255, 255, 40}},
        {"PF_L8", {10, 10, 10, 255}},     {"PF_BYTE_LA", {10, 10, 10, 40}},
        {"PF_R8G8B8", {10, 20, 30, 255}}, {"PF_L8 PF_DXT5", {10, 20, 30, 40}},
    };
    const uint64_t plain_key = use(sample_png(), "").key;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct texture texture = use(sample_png(), cases[i].options);
        assert_string_equal(texture.warning, "");
        assert_memory_equal(texture.last_pixel, cases[i].pixel, 4);
        assert_int_equal(texture.key == plain_key, memcmp(cases[i].pixel, four_colours[3], 4) == 0);
    }
}

static void alpha_wins_over_a_format_and_over_gamma(void **state)
{
    (void)state;
    const struct texture texture = use(grey_png(), "gamma alpha PF_R8G8B8");
    assert_true(texture.red_is_alpha && !texture.srgb);
    assert_true(use(sample_png(), "gamma alpha").srgb);
}

static void a_later_line_replaces_the_options_of_an_earlier_one(void **state)
{
    (void)state;
    static const char *const later[] = {"texture a.png", "anim_texture a.png 0",
                                        "anim_texture a.png a.png 1"};
    for (size_t i = 0; i < COUNT_OF(later); i++) {
        const struct texture texture =
            use(grey_png(), scratch_format("alpha gamma PF_A8\n%s", later[i]));
        assert_string_equal(texture.warning, "");
        assert_false(texture.red_is_alpha || texture.srgb);
    }
}

static struct file changed(struct file file, size_t offset, size_t size, uint64_t value)
{
    put(&file, offset, size, value);
    return file;
}

static struct file shortened(struct file file, size_t count)
{
    file.size -= count;
    return file;
}

static void a_refusal_names_its_cause(void **state)
{
    (void)state;
    const struct {
        struct file file;
        const char *cause;
    } cases[] = {
        {white(dx10_of(4, 4, 95)), "compressed as BC6H"},
        {white(dx10_of(1, 1, 107)), "DXGI format 107"},
        {white(dx10_of(1, 1, 256 + 28)), "DXGI format 284"},
        {white(dds_of(1, 1, "UYVY")), "format 'UYVY'"},
        {white(dds_of(1, 1, "\165\0\0")), "Direct3D format 117"},
        {white(masked_dds_of(0x20, 8, (uint32_t[4]){0})), "with a palette"},
        {white(masked_dds_of(0x40, 48, (uint32_t[4]){1})), "48 bits a pixel"},
        {white(dx10_of(8, 4, 98)), "cut short, at 164 bytes of at least 180"},
        {dx10_of(20000, 4, 98), "20000 by 4 pixels"},
        {dx10_of(0, 4, 98), "no pixels"},
        {white(tga_header_of(32, 8, 0)), "unknown type 32"},
        {white(tga_header_of(2, 12, 0)), "12 bits a colour"},
        {white(tga_header_of(2, 24, 0x40)), "interleaved"},
        {changed(white(tga_header_of(1, 8, 0)), 7, 1, 24), "no palette"},
        {shortened(tga_of(true), 1), "cut short"},
        {shortened(sample_png(), 20), "cut short, at"},
        {changed(sample_png(), 29, 4, 0), "damaged"},
        {{"a.jpg", "\xff\xd8\xff\xc1\0\x0b\x0c\0\1\0\1\1", 12}, "12 bits a channel"},
        {{"a.png", "GIF89a", 6}, "a GIF file"},
        {{"a.tga", "version https://git-lfs", 23}, "Git LFS pointer"},
        {{"a.png", "", 0}, "it is empty"},
        {{"a.png", "text", 4}, "unknown format"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(use(cases[i].file, "").warning, cases[i].cause);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_file_of_one_channel_becomes_the_alpha),
        SCRATCH_TEST(no_other_file_does_even_if_its_pixels_are_grey),
        SCRATCH_TEST(blocks_and_a_hosts_own_formats_are_judged_by_their_pixels),
        SCRATCH_TEST(a_known_format_is_judged_alike_with_any_decoder_or_none),
        SCRATCH_TEST(a_pixel_format_drops_the_channels_that_it_lacks),
        SCRATCH_TEST(alpha_wins_over_a_format_and_over_gamma),
        SCRATCH_TEST(a_later_line_replaces_the_options_of_an_earlier_one),
        SCRATCH_TEST(a_refusal_names_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
