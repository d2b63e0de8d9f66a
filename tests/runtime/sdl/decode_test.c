/* Image files, whole and damaged. */
#include "base/memory.h"
#include "mote_sdl.h"
#include "tests/support/support.h"

#include <SDL_image.h>
#include <png.h>
#include <unistd.h>

struct file {
    const char *name;
    uint8_t bytes[2048];
    size_t size;
};

struct picture {
    uint32_t width, height;
    bool was_reserved;
    uint8_t pixels[256][4];
};

static uint8_t *reserve(void *sink, uint32_t width, uint32_t height)
{
    struct picture *picture = sink;
    assert_false(picture->was_reserved);
    *picture = (struct picture){.width = width, .height = height, .was_reserved = true};
    return (size_t)width * height <= COUNT_OF(picture->pixels) ? picture->pixels[0] : NULL;
}

/* From a block of the exact size, so that a sanitizer sees any read past the end. */
static bool decode(const struct file *file, struct picture *picture)
{
    uint8_t *bytes = malloc(file->size + !file->size);
    assert_non_null(bytes);
    memcpy(bytes, file->bytes, file->size);
    picture->was_reserved = false;
    bool is_read = mote_sdl_decode_image(file->name, bytes, file->size, reserve, picture);
    free(bytes);
    return is_read;
}

#define assert_pixel(picture, index, ...) \
    assert_memory_equal((picture).pixels[index], ((uint8_t[]){__VA_ARGS__}), 4)

static void put(struct file *file, size_t offset, size_t size, uint64_t value)
{
    for (size_t i = 0; i < size; i++)
        file->bytes[offset + i] = (uint8_t)(value >> 8 * i);
    file->size = SDL_max(file->size, offset + size);
}

static void append(struct file *file, size_t size, uint64_t value)
{
    put(file, file->size, size, value);
}

/* ---- Files to read ------------------------------------------------------------------------- */

static const uint8_t sample[4][4] = {
    {255, 0, 0, 255}, {0, 255, 0, 128}, {0, 0, 255, 0}, {10, 20, 30, 40}};

static struct file png_of(uint32_t format, const void *pixels)
{
    struct file file = {.name = "a.png", .size = sizeof file.bytes};
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = 2,
                       .height = 2,
                       .format = format,
                       .colormap_entries = 4};
    assert_true(png_image_write_to_memory(&image, file.bytes, &file.size, 0, pixels, 0, sample));
    return file;
}

static struct file sample_png(void)
{
    return png_of(PNG_FORMAT_RGBA, sample);
}

static struct file sample_bmp(void)
{
    struct file file = {.name = "a.bmp"};
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, 2, 2, 32, SDL_PIXELFORMAT_RGBA32);
    memcpy(surface->pixels, sample, sizeof sample);
    SDL_RWops *stream = SDL_RWFromMem(file.bytes, sizeof file.bytes);
    assert_int_equal(SDL_SaveBMP_RW(surface, stream, false), 0);
    file.size = (size_t)SDL_RWtell(stream);
    SDL_RWclose(stream);
    SDL_FreeSurface(surface);
    return file;
}

/* One pixel, of the last of 16 colours. */
static struct file four_bit_bmp(void)
{
    struct file file = {.name = "a.bmp", .bytes = "BM"};
    put(&file, 10, 4, 118);
    put(&file, 14, 4, 40);
    put(&file, 18, 8, 0x100000001);
    put(&file, 26, 4, 0x40001);
    put(&file, 114, 4, 0x102030);
    append(&file, 4, 0xf0);
    return file;
}

static struct file orange_jpeg(void)
{
    struct file file = {.name = "a.jpg"};
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, 16, 9, 24, SDL_PIXELFORMAT_RGB24);
    SDL_FillRect(surface, NULL, SDL_MapRGB(surface->format, 240, 128, 16));
    SDL_RWops *stream = SDL_RWFromMem(file.bytes, sizeof file.bytes);
    assert_int_equal(IMG_SaveJPG_RW(surface, stream, false, 95), 0);
    file.size = (size_t)SDL_RWtell(stream);
    SDL_RWclose(stream);
    SDL_FreeSurface(surface);
    return file;
}

/* Bottom row first, as one packet of four if it is run-length encoded. */
static struct file tga_of(bool is_encoded)
{
    struct file file = {.name = "a.TGA"};
    put(&file, 2, 1, is_encoded ? 10 : 2);
    put(&file, 12, 6, 0x082000020002);
    if (is_encoded)
        append(&file, 1, 3);
    for (size_t i = 0; i < 4; i++) {
        const uint8_t *pixel = sample[i ^ 2];
        append(&file, 3, pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
        append(&file, 1, pixel[3]);
    }
    return file;
}

static struct file dds_of(uint32_t width, uint32_t height, const char *code)
{
    struct file file = {.name = "a.dds", .bytes = "DDS \174", .size = 128};
    put(&file, 12, 4, height);
    put(&file, 16, 4, width);
    put(&file, 80, 4, 4);
    memcpy(file.bytes + 84, code, 4);
    return file;
}

/* Each row picks the palette's entries 0 to 3. */
static void append_colours(struct file *file, uint16_t first, uint16_t second)
{
    append(file, 2, first);
    append(file, 2, second);
    append(file, 4, 0xe4e4e4e4);
}

static struct file two_block_dxt1(void)
{
    struct file file = dds_of(7, 3, "DXT1");
    append_colours(&file, 0xf800, 0x001f);
    append_colours(&file, 0x001f, 0xf800);
    return file;
}

/* ---- Tests --------------------------------------------------------------------------------- */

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
        assert_memory_equal(picture.pixels, sample, sizeof sample);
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

static void dxt1_has_four_colours_or_three_and_a_hole(void **state)
{
    (void)state;
    struct file file = two_block_dxt1();
    struct picture picture;
    assert_true(decode(&file, &picture));
    assert_pixel(picture, 14, 255, 0, 0, 255);
    assert_pixel(picture, 15, 0, 0, 255, 255);
    assert_pixel(picture, 16, 170, 0, 85, 255);
    assert_pixel(picture, 17, 85, 0, 170, 255);
    assert_pixel(picture, 20, 128, 0, 128, 255);

    put(&file, 16, 4, 8);
    assert_true(decode(&file, &picture));
    assert_pixel(picture, 7, 0, 0, 0, 0);
}

static void dxt3_states_each_alpha(void **state)
{
    (void)state;
    struct file file = dds_of(4, 4, "DXT3");
    append(&file, 8, 0xfedcba9876543210);
    append_colours(&file, 0x0000, 0x07e0);
    struct picture picture;
    assert_true(decode(&file, &picture));
    for (size_t i = 0; i < 16; i++)
        assert_pixel(picture, i, 0, (uint8_t[]){0, 255, 85, 170}[i % 4], 0, 17 * i);
}

static void dxt5_grades_alpha_in_two_ways(void **state)
{
    (void)state;
    static const uint8_t palettes[][8] = {{70, 0, 60, 50, 40, 30, 20, 10},
                                          {0, 50, 10, 20, 30, 40, 0, 255}};
    for (size_t i = 0; i < COUNT_OF(palettes); i++) {
        struct file file = dds_of(4, 4, "DX10");
        put(&file, 128, 4, 77);
        put(&file, 148, 2, palettes[i][1] << 8 | palettes[i][0]);
        append(&file, 6, 07654321076543210);
        append_colours(&file, 0xffff, 0xffff);
        struct picture picture;
        assert_true(decode(&file, &picture));
        for (size_t k = 0; k < 16; k++)
            assert_pixel(picture, k, 255, 255, 255, palettes[i][k % 8]);
    }
}

static void uncompressed_dds_follows_its_masks(void **state)
{
    (void)state;
    static const struct {
        uint32_t flags, bits, masks[4], packed;
        uint8_t pixel[4];
    } cases[] = {
        {0x41, 32, {0xff0000, 0xff00, 0xff, 0xff000000}, 0x04010203, {1, 2, 3, 4}},
        {0x40, 32, {0xff0000, 0xff00, 0xff, 0xff000000}, 0x04010203, {1, 2, 3, 255}},
        {0x40, 24, {0xff, 0xff00, 0xff0000, 0}, 0x030201, {1, 2, 3, 255}},
        {0x41, 16, {0xf00, 0xf0, 0xf, 0xf000}, 0x8f01, {255, 0, 17, 136}},
        {0x20001, 16, {0xff, 0, 0, 0xff00}, 0x0907, {7, 7, 7, 9}},
        {0x2, 8, {0, 0, 0, 0xff}, 0x09, {255, 255, 255, 9}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct file file = dds_of(1, 1, "\0\0\0");
        put(&file, 80, 4, cases[i].flags);
        put(&file, 88, 4, cases[i].bits);
        for (size_t k = 0; k < 4; k++)
            put(&file, 92 + 4 * k, 4, cases[i].masks[k]);
        append(&file, cases[i].bits / 8, cases[i].packed);
        struct picture picture;
        assert_true(decode(&file, &picture));
        assert_memory_equal(picture.pixels, cases[i].pixel, 4);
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
                           dds_of(0, 4, "DXT1"), dds_of(4, 4, "ATI2")};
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
        cmocka_unit_test(dxt1_has_four_colours_or_three_and_a_hole),
        cmocka_unit_test(dxt3_states_each_alpha),
        cmocka_unit_test(dxt5_grades_alpha_in_two_ways),
        cmocka_unit_test(uncompressed_dds_follows_its_masks),
        SCRATCH_TEST(a_file_cut_anywhere_is_refused_in_silence),
        cmocka_unit_test(a_huge_image_is_refused_before_memory_is_asked_for),
        cmocka_unit_test(decoding_stops_when_there_is_no_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
