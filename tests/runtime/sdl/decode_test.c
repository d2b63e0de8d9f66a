/* Image files, whole and damaged. */
#include "base/memory.h"
#include "mote_sdl.h"
#include "tests/runtime/sdl/image_files.h"

#include <png.h>
#include <unistd.h>

static void lossless_formats_give_their_exact_pixels(void **state)
{
    (void)state;
    struct file files[] = {sample_png(), png_of(PNG_FORMAT_RGBA_COLORMAP, "\0\1\2\3"),
                           sample_bmp(), tga_of(false),
                           tga_of(true), sample_png()};
    files[COUNT_OF(files) - 1].name = "misnamed.tga";
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        struct picture picture;
        assert_true(decode(&files[i], &picture));
        assert_true(picture.width == 2 && picture.height == 2);
        assert_memory_equal(picture.pixels, four_colours, sizeof four_colours);
    }
}

static void a_deep_grey_png_is_not_gamma_corrected(void **state)
{
    (void)state;
    struct file file = png_of(PNG_FORMAT_LINEAR_Y, (uint16_t[]){0, 0x4040, 0x8080, 0xffff});
    struct picture picture;
    assert_true(decode(&file, &picture));
    assert_pixel(picture, 1, 0x40, 0x40, 0x40, 255);
}

static void a_bmp_may_have_a_short_palette(void **state)
{
    (void)state;
    struct file file = four_bit_bmp();
    struct picture picture;
    assert_true(decode(&file, &picture));
    assert_pixel(picture, 0, 0x10, 0x20, 0x30, 255);
    file.size -= 4;
    assert_false(decode(&file, &picture));
}

static void a_jpeg_is_opaque(void **state)
{
    (void)state;
    struct file file = orange_jpeg();
    struct picture picture;
    assert_true(decode(&file, &picture));
    assert_true(picture.width == 16 && picture.height == 9);
    for (size_t i = 0; i < 16 * 9; i++) {
        assert_in_range(picture.pixels[i][0], 237, 243);
        assert_in_range(picture.pixels[i][1], 125, 131);
        assert_in_range(picture.pixels[i][2], 13, 19);
        assert_int_equal(picture.pixels[i][3], 255);
    }
}

static void a_file_cut_anywhere_is_refused_in_silence(void **state)
{
    (void)state;
    struct file files[] = {sample_png(),  sample_bmp(), orange_jpeg(),
                           tga_of(false), tga_of(true), two_block_dxt1()};
    FILE *log = fopen("log", "w");
    int real_stderr = dup(STDERR_FILENO);
    assert_true(log && real_stderr >= 0 && dup2(fileno(log), STDERR_FILENO) >= 0);
    size_t accepted = 0;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        struct picture picture;
        while (files[i].size-- > 0)
            accepted += decode(&files[i], &picture);
    }
    dup2(real_stderr, STDERR_FILENO);
    close(real_stderr);
    fclose(log);
    assert_int_equal(accepted, 0);
    assert_string_equal(scratch_read("log", NULL), "");
}

static void a_huge_image_is_refused_before_memory_is_asked_for(void **state)
{
    (void)state;
    struct file files[] = {sample_bmp(), tga_of(true), dds_of(UINT32_MAX, UINT32_MAX, "DXT5"),
                           dds_of(0, 4, "DXT1"), dds_of(4, 4, "UYVY")};
    put(&files[0], 18, 4, 16385);
    put(&files[1], 12, 4, 0x40004000);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        struct picture picture;
        files[i].size = sizeof files[i].bytes;
        assert_false(decode(&files[i], &picture));
        assert_false(picture.was_reserved);
    }
}

static uint8_t *refuse(void *sink, uint32_t width, uint32_t height)
{
    *(uint32_t *)sink = width * height;
    return NULL;
}

static void decoding_stops_when_there_is_no_room(void **state)
{
    (void)state;
    const struct file files[] = {sample_png(), sample_bmp(), orange_jpeg(), tga_of(true),
                                 two_block_dxt1()};
    for (const struct file *file = files; file < files + COUNT_OF(files); file++) {
        uint32_t asked = 0;
        assert_false(mote_sdl_decode_image(file->name, file->bytes, file->size, refuse, &asked));
        assert_true(asked >= 4);
    }
    assert_false(mote_sdl_decode_image(NULL, NULL, 0, NULL, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lossless_formats_give_their_exact_pixels),
        cmocka_unit_test(a_deep_grey_png_is_not_gamma_corrected),
        cmocka_unit_test(a_bmp_may_have_a_short_palette),
        cmocka_unit_test(a_jpeg_is_opaque),
        SCRATCH_TEST(a_file_cut_anywhere_is_refused_in_silence),
        cmocka_unit_test(a_huge_image_is_refused_before_memory_is_asked_for),
        cmocka_unit_test(decoding_stops_when_there_is_no_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
