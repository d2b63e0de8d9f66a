/* The types, depths and orders of TGA files. */
#include "base/memory.h"
#include "tests/runtime/sdl/image_files.h"

enum { INDEXED = 1, COLOUR = 2, GREY = 3, ENCODED = 8, RIGHT_TO_LEFT = 0x10, TOP_DOWN = 0x20 };

/* Also checks that the file needs every byte. */
static struct picture decoded(struct file file)
{
    struct picture picture, unfinished;
    assert_true(decode(&file, &picture));
    while (file.size-- > 0)
        assert_false(decode(&file, &unfinished));
    return picture;
}

static void declare_palette(struct file *file, unsigned first, unsigned count, unsigned bits)
{
    put(file, 1, 1, 1);
    put(file, 3, 2, first);
    put(file, 5, 2, count);
    put(file, 7, 1, bits);
}

static void grey_may_have_alpha_in_any_order(void **state)
{
    (void)state;
    static const struct {
        unsigned descriptor, first_stored_at;
    } orders[] = {{TOP_DOWN, 0}, {TOP_DOWN | RIGHT_TO_LEFT, 1}, {0, 2}, {RIGHT_TO_LEFT, 3}};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        struct file file = tga_header_of(GREY, 16, 8 | orders[i].descriptor);
        append(&file, 8, 0x1303120211011000);
        const struct picture picture = decoded(file);
        for (uint8_t k = 0; k < 4; k++)
            assert_pixel(picture, k ^ orders[i].first_stored_at, k, k, k, 0x10 + k);
    }
}

static void a_run_may_cross_rows_and_pass_the_end(void **state)
{
    (void)state;
    struct file file = tga_header_of(GREY | ENCODED, 16, 8 | TOP_DOWN);
    append(&file, 3, 0x020100);
    append(&file, 3, 0x040381);
    append(&file, 3, 0x0605ff);
    const struct picture picture = decoded(file);
    assert_pixel(picture, 0, 1, 1, 1, 2);
    assert_pixel(picture, 1, 3, 3, 3, 4);
    assert_pixel(picture, 2, 3, 3, 3, 4);
    assert_pixel(picture, 3, 5, 5, 5, 6);
}

static void each_entry_of_a_palette_has_its_own_alpha(void **state)
{
    (void)state;
    static const struct {
        unsigned type, index_size, first;
    } cases[] = {{INDEXED, 1, 0}, {INDEXED | ENCODED, 1, 0}, {INDEXED, 1, 7}, {INDEXED, 2, 300}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct file file = tga_header_of(cases[i].type, 8 * cases[i].index_size, TOP_DOWN);
        put(&file, 0, 1, 2);
        append(&file, 2, 'i' | 'd' << 8);
        declare_palette(&file, cases[i].first, 4, 32);
        for (size_t k = 0; k < 16; k++)
            append(&file, 1, four_colours[k / 4][k % 2 ? k % 4 : 2 - k % 4]);
        if (cases[i].type & ENCODED)
            append(&file, 1, 3);
        for (size_t k = 0; k < 4; k++)
            append(&file, cases[i].index_size, cases[i].first + k);
        const struct picture picture = decoded(file);
        assert_memory_equal(picture.pixels, four_colours, sizeof four_colours);
    }
}

static void an_index_outside_the_palette_gives_its_first_entry(void **state)
{
    (void)state;
    struct file file = tga_header_of(INDEXED, 8, TOP_DOWN);
    declare_palette(&file, 5, 2, 16);
    append(&file, 4, 0x001f7c00);
    append(&file, 4, 0xff070406);
    const struct picture picture = decoded(file);
    assert_pixel(picture, 0, 0, 0, 255, 255);
    for (size_t i = 1; i < 4; i++)
        assert_pixel(picture, i, 255, 0, 0, 255);
}

static void a_palette_that_the_pixels_do_not_use_is_skipped(void **state)
{
    (void)state;
    struct file file = tga_header_of(GREY, 8, TOP_DOWN);
    declare_palette(&file, 0, 2, 24);
    append(&file, 6, 0xffffffffffff);
    append(&file, 4, 0x04030201);
    const struct picture picture = decoded(file);
    assert_pixel(picture, 3, 4, 4, 4, 255);
}

static void the_sixteenth_bit_is_alpha_if_it_is_declared_and_used(void **state)
{
    (void)state;
    static const struct {
        unsigned bits, alpha_bits, last_pixel;
        uint8_t alpha;
    } cases[] = {{16, 1, 0x8000, 0}, {16, 1, 0, 255}, {16, 0, 0x8000, 255}, {15, 1, 0x8000, 255}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct file file = tga_header_of(COLOUR, cases[i].bits, cases[i].alpha_bits | TOP_DOWN);
        append(&file, 6, 31 << 10 | 16 << 5 | 1);
        append(&file, 2, cases[i].last_pixel);
        const struct picture picture = decoded(file);
        assert_pixel(picture, 0, 255, 131, 8, cases[i].alpha);
        assert_pixel(picture, 3, 0, 0, 0, 255);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grey_may_have_alpha_in_any_order),
        cmocka_unit_test(a_run_may_cross_rows_and_pass_the_end),
        cmocka_unit_test(each_entry_of_a_palette_has_its_own_alpha),
        cmocka_unit_test(an_index_outside_the_palette_gives_its_first_entry),
        cmocka_unit_test(a_palette_that_the_pixels_do_not_use_is_skipped),
        cmocka_unit_test(the_sixteenth_bit_is_alpha_if_it_is_declared_and_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
