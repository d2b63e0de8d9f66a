/* The pixel formats and the compressions of DDS files. */
#include "base/memory.h"
#include "tests/runtime/sdl/image_files.h"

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
        {0x40, 8, {0xff, 0, 0, 0}, 0x09, {9, 9, 9, 255}},
        {0x40, 32, {0xffff, 0xffff0000, 0, 0}, 0x20201010, {16, 32, 0, 255}},
        {0x80000, 16, {0xff, 0xff00, 0, 0}, 0x817f, {255, 0, 128, 255}},
        {0x20000, 8, {0xff000000, 0xff000000, 0xff000000, 0}, 0x07, {7, 7, 7, 255}},
        {0x20001, 16, {0xff, 0xff, 0xff, 0xff000000}, 0x0907, {7, 7, 7, 9}},
        {0x41, 24, {0xff, 0xff00, 0xff0000, 0xff000000}, 0x030201, {1, 2, 3, 255}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct file file = masked_dds_of(cases[i].flags, cases[i].bits, cases[i].masks);
        append(&file, cases[i].bits / 8, cases[i].packed);
        struct picture picture;
        assert_true(decode(&file, &picture));
        assert_memory_equal(picture.pixels, cases[i].pixel, 4);
    }
}

static void each_dxgi_layout_gives_its_channels(void **state)
{
    (void)state;
    static const struct {
        uint8_t formats[4], size;
        uint64_t stored[2];
        uint8_t pixel[4];
    } cases[] = {
        {{1, 2}, 16, {0x3e8000003f800000, 0x3f000000bf800000}, {255, 64, 0, 128}},
        {{5, 6}, 12, {0x7fc000007f800000, 0x00000001}, {255, 0, 0, 255}},
        {{9, 11, 12}, 8, {0x40403030ffff1010}, {16, 255, 48, 64}},
        {{10}, 8, {0x3800bc0034004000}, {255, 64, 0, 128}},
        {{13, 14}, 8, {0x7fff000080018000}, {0, 0, 128, 255}},
        {{15, 16}, 8, {0x3e8000003f400000}, {191, 64, 0, 255}},
        {{23, 24, 25}, 4, {2U << 30 | 1023 << 20 | 512 << 10 | 4}, {1, 128, 255, 170}},
        {{26}, 4, {13U << 27 | 14 << 17 | 14 << 6 | 32}, {191, 128, 64, 255}},
        {{27, 28, 29, 30}, 4, {0x04030201}, {1, 2, 3, 4}},
        {{31, 32}, 4, {0x7f00817f}, {255, 0, 128, 255}},
        {{33, 35, 36}, 4, {0x20201010}, {16, 32, 0, 255}},
        {{34}, 4, {0x34003800}, {128, 64, 0, 255}},
        {{39, 41}, 4, {0x3e800000}, {64, 64, 64, 255}},
        {{48, 49, 50}, 2, {0x0201}, {1, 2, 0, 255}},
        {{51, 52}, 2, {0x7f80}, {0, 255, 128, 255}},
        {{53, 56, 57}, 2, {0x5050}, {80, 80, 80, 255}},
        {{54}, 2, {0x3a00}, {191, 191, 191, 255}},
        {{60, 61, 62}, 1, {9}, {9, 9, 9, 255}},
        {{65}, 1, {9}, {255, 255, 255, 9}},
        {{67}, 4, {16U << 27 | 511 << 18 | 64 << 9 | 128}, {128, 64, 255, 255}},
        {{85}, 2, {31 << 11 | 32 << 5 | 1}, {255, 130, 8, 255}},
        {{86}, 2, {31 << 10 | 16 << 5 | 1}, {255, 132, 8, 0}},
        {{87, 90, 91}, 4, {0x04010203}, {1, 2, 3, 4}},
        {{88, 92, 93}, 4, {0x04010203}, {1, 2, 3, 255}},
        {{115}, 2, {0x4123}, {17, 34, 51, 68}},
        {{191}, 2, {0x1234}, {17, 34, 51, 68}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (size_t k = 0; k < 4 && cases[i].formats[k]; k++) {
            struct file file = dx10_of(1, 1, cases[i].formats[k]);
            append(&file, 8, cases[i].stored[0]);
            append(&file, 8, cases[i].stored[1]);
            file.size -= 16U - cases[i].size;
            struct picture picture;
            assert_true(decode(&file, &picture));
            if (memcmp(picture.pixels, cases[i].pixel, 4) != 0)
                fail_msg("format %d is misread", cases[i].formats[k]);
            file.size--;
            assert_false(decode(&file, &picture));
        }
    }
}

static void an_old_header_names_floats_by_a_number(void **state)
{
    (void)state;
    struct file file = dds_of(1, 1, "\161\0\0");
    append(&file, 8, 0x3800000034003c00);
    struct picture picture;
    assert_true(decode(&file, &picture));
    assert_pixel(picture, 0, 255, 64, 0, 128);
}

/* Its pixels pick the entries 0 to 7, twice. */
static void append_graded(struct file *file, int first, int second)
{
    append(file, 1, (uint8_t)first);
    append(file, 1, (uint8_t)second);
    append(file, 6, 07654321076543210);
}

static void bc4_is_grey_and_bc5_is_red_and_green(void **state)
{
    (void)state;
    static const uint8_t first[] = {70, 0, 60, 50, 40, 30, 20, 10};
    static const uint8_t second[] = {0, 50, 10, 20, 30, 40, 0, 255};
    struct file files[] = {dds_of(4, 4, "ATI1"), dds_of(4, 4, "BC4U"), dx10_of(4, 4, 79),
                           dx10_of(4, 4, 80),    dds_of(4, 4, "ATI2"), dds_of(4, 4, "BC5U"),
                           dx10_of(4, 4, 82),    dx10_of(4, 4, 83)};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const bool is_bc5 = i >= 4;
        append_graded(&files[i], 70, 0);
        if (is_bc5)
            append_graded(&files[i], 0, 50);
        struct picture picture;
        assert_true(decode(&files[i], &picture));
        for (size_t k = 0; k < 16; k++) {
            const uint8_t red = first[k % 8];
            assert_pixel(picture, k, red, is_bc5 ? second[k % 8] : red, is_bc5 ? 0 : red, 255);
        }
    }
}

static void signed_blocks_show_zero_as_middle_grey(void **state)
{
    (void)state;
    static const uint8_t first[] = {255, 0, 219, 182, 146, 109, 73, 36};
    static const uint8_t second[] = {0, 128, 26, 51, 77, 102, 0, 255};
    struct file files[] = {dds_of(4, 4, "BC4S"), dx10_of(4, 4, 81), dds_of(4, 4, "BC5S"),
                           dx10_of(4, 4, 84)};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const bool is_bc5 = i >= 2;
        append_graded(&files[i], 127, -128);
        append_graded(&files[i], -127, 0);
        struct picture picture;
        assert_true(decode(&files[i], &picture));
        for (size_t k = 0; k < 8; k++) {
            const uint8_t red = first[k];
            assert_pixel(picture, k, red, is_bc5 ? second[k] : red, is_bc5 ? 128 : red, 255);
        }
    }
}

/* Fills the block from a linear congruential generator, and marks its mode. */
static void append_random_block(struct file *file, unsigned mode, uint32_t *seed)
{
    for (size_t i = 0; i < 16; i++) {
        *seed = *seed * 1664525 + 1013904223;
        append(file, 1, i == 0 ? (*seed >> 24 | 1) << mode : *seed >> 24);
    }
}

/* The sums are of what Pillow 9.4 decodes. So many blocks meet every partition and rotation. */
static void bc7_gives_the_pixels_of_another_decoder_in_every_mode(void **state)
{
    (void)state;
    static const uint32_t sums[] = {0x3da70866, 0x4e15a419, 0x52c78b11, 0x09640eac,
                                    0x0bc99b7f, 0xabb8b2d7, 0x234b88ff, 0x9232a8cd};
    for (unsigned mode = 0; mode < COUNT_OF(sums); mode++) {
        uint32_t seed = mode, sum = 0;
        for (uint32_t block = 0; block < 1024; block++) {
            struct file file = dx10_of(4, 4, 97 + block % 3);
            append_random_block(&file, mode, &seed);
            struct picture picture;
            assert_true(decode(&file, &picture));
            for (size_t i = 0; i < 64; i++)
                sum = sum * 31 + picture.pixels[i / 4][i % 4];
        }
        assert_int_equal(sum, sums[mode]);
    }
}

static void blocks_are_cropped_and_mipmaps_are_not_needed(void **state)
{
    (void)state;
    struct file file = dx10_of(5, 6, 98);
    put(&file, 28, 4, 3);
    /* Mode 6 with every bit set is white, and the reserved mode is clear. */
    for (size_t block = 0; block < 4; block++) {
        append(&file, 8, block == 1 ? 0 : ~UINT64_C(0x3f));
        append(&file, 8, UINT64_MAX);
    }
    struct picture picture;
    assert_true(decode(&file, &picture));
    assert_true(picture.width == 5 && picture.height == 6);
    for (size_t i = 0; i < 30; i++) {
        const uint8_t level = i % 5 == 4 && i / 5 < 4 ? 0 : 255;
        assert_pixel(picture, i, level, level, level, level);
    }
    while (file.size-- > 0)
        assert_false(decode(&file, &picture));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dxt1_has_four_colours_or_three_and_a_hole),
        cmocka_unit_test(dxt3_states_each_alpha),
        cmocka_unit_test(dxt5_grades_alpha_in_two_ways),
        cmocka_unit_test(uncompressed_dds_follows_its_masks),
        cmocka_unit_test(each_dxgi_layout_gives_its_channels),
        cmocka_unit_test(an_old_header_names_floats_by_a_number),
        cmocka_unit_test(bc4_is_grey_and_bc5_is_red_and_green),
        cmocka_unit_test(signed_blocks_show_zero_as_middle_grey),
        cmocka_unit_test(bc7_gives_the_pixels_of_another_decoder_in_every_mode),
        cmocka_unit_test(blocks_are_cropped_and_mipmaps_are_not_needed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
