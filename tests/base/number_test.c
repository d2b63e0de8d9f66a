/* Reading and spelling numbers, in the C locale and in one with a decimal comma. */
#include "base/number.h"
#include "tests/support/outline.h"

#include <math.h>

static void expect_read(const char *text, size_t length, double expected)
{
    double value;
    assert_int_equal(number_read(text, &value), length);
    assert_memory_equal(&value, &expected, sizeof value);
}

static void the_longest_prefix_is_read(void **state)
{
    (void)state;
    expect_read("1.0f", 3, 1);
    expect_read("-1e+006;", 7, -1e6);
    expect_read("+.5", 3, 0.5);
    expect_read("2.", 2, 2);
    expect_read("1,5", 1, 1);
    expect_read("1e+", 1, 1);
    expect_read("-0", 2, -0.0);
    expect_read("0x1F.8p1", 8, 63);
    expect_read("0xg", 1, 0);
    expect_read("0.000123456789012345678", 23, 0.000123456789012345678);
    expect_read("1e99999999999999999999", 22, INFINITY);
    expect_read(".", 0, 0);
    expect_read("-x", 0, 0);
    expect_read("nan", 0, 0);
    expect_read("-inf", 0, 0);
    expect_read(" 1", 0, 0);
    expect_read("0x.p1", 1, 0);
}

static void a_far_digit_breaks_a_tie(void **state)
{
    (void)state;
    expect_read(scratch_format("9007199254740993.%01000d", 0), 1017, 9007199254740992.0);
    expect_read(scratch_format("9007199254740993.%01000d", 1), 1017, 9007199254740994.0);
}

static void a_float_is_spelt_briefly(void **state)
{
    (void)state;
    static const struct {
        float value;
        const char *text;
    } spellings[] = {{0, "0"},
                     {0.1F, "0.1"},
                     {-2.5F, "-2.5"},
                     {1200, "1200"},
                     {0.00025F, "0.00025"},
                     {16777216, "16777216"},
                     {1.5e20F, "1.5e20"},
                     {1e-9F, "1e-9"},
                     {-INFINITY, "-inf"}};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        assert_string_equal(number_spell(outline_arena(), spellings[i].value), spellings[i].text);
}

static void a_spelling_reads_back_as_the_same_float(void **state)
{
    (void)state;
    for (uint32_t bits = 1; bits < 0x7f800000; bits += 9973) {
        float value;
        memcpy(&value, &bits, sizeof value);
        double read;
        number_read(number_spell(outline_arena(), value), &read);
        assert_true((float)read == value);
    }
}

static void a_german_locale_changes_no_number(void **state)
{
    if (!enter_german_locale())
        skip();
    the_longest_prefix_is_read(state);
    a_float_is_spelt_briefly(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        OUTLINE_TEST(the_longest_prefix_is_read),
        OUTLINE_TEST(a_far_digit_breaks_a_tie),
        OUTLINE_TEST(a_float_is_spelt_briefly),
        OUTLINE_TEST(a_spelling_reads_back_as_the_same_float),
        OUTLINE_TEST(a_german_locale_changes_no_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
