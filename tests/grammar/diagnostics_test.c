/* How diagnostics are gathered and laid out. */
#include "grammar/diagnostic_text.h"
#include "grammar/source.h"
#include "tests/support/outline.h"

static struct location place_of(const char *text, const char *part)
{
    const struct source *source =
        source_create(outline_arena(), "fire.particle", (const uint8_t *)text, strlen(text));
    return (struct location){source, (uint32_t)(strstr(text, part) - text), (uint32_t)strlen(part)};
}

static mote_diagnostic laid_out(struct location where, const char *message, const char *hint_text)
{
    return format_diagnostic(outline_arena(),
                             &(struct diagnostic){ERROR_SYNTAX, where, message, .hint = hint_text});
}

static void the_caret_is_under_the_place_whatever_comes_before(void **state)
{
    (void)state;
    const mote_diagnostic diagnostic =
        laid_out(place_of("a\r\nb\rc\n\té\t火 alhpa -1\r\nd", "alhpa"), "no", "yes?");
    assert_string_equal(diagnostic.text, "fire.particle:4:6: error: no [syntax]\n"
                                         "    4 |     é   火 alhpa -1\n"
                                         "      |            ^~~~~ yes?\n");
    assert_int_equal(diagnostic.length, 5);
}

static void nothing_reaches_the_terminal_that_it_would_obey(void **state)
{
    (void)state;
    const mote_diagnostic diagnostic =
        laid_out(place_of("\x1b[2J \xff \xc2\x9b \xe2\x80\xae x", "x"), "a\nb\x1b", "\xc0\x80");
    assert_string_equal(diagnostic.text, "fire.particle:1:12: error: a�b� [syntax]\n"
                                         "    1 | �[2J � � � x\n"
                                         "      |            ^ ��\n");
}

static void a_long_line_is_shown_only_around_the_place(void **state)
{
    (void)state;
    const mote_diagnostic diagnostic =
        laid_out(place_of(scratch_format("\n%05000dx%05000d", 0, 0), "x"), "no", NULL);
    assert_int_equal(diagnostic.line, 2);
    assert_int_equal(diagnostic.column, 5001);
    assert_contains(diagnostic.text,
                    scratch_format("| ...%080dx%099d...\n      | %83s^\n", 0, 0, ""));
}

static void a_diagnostic_may_have_no_place(void **state)
{
    (void)state;
    const struct source file = {.path = "a"};
    assert_string_equal(laid_out((struct location){.source = &file}, "no", NULL).text,
                        "a: error: no [syntax]\n");
    assert_string_equal(laid_out((struct location){0}, "no", "yes").text,
                        "error: no [syntax]\n      | yes\n");
}

static void a_repeat_is_counted_but_not_listed(void **state)
{
    (void)state;
    struct diagnostics diagnostics = {.arena = outline_arena()};
    const struct location where = place_of("a", "a");
    report(&diagnostics, where, ERROR_SYNTAX, "one");
    report(&diagnostics, where, ERROR_SYNTAX, "two");
    report(&diagnostics, where, ERROR_SYNTAX, "one");
    hint(&diagnostics, "for the repeat");
    assert_int_equal(diagnostics.errors, 3);
    assert_int_equal(diagnostics.list.count, 2);
    assert_null(diagnostics.list.items[1].hint);
}

static void a_flood_of_warnings_is_cut_off_and_hides_no_error(void **state)
{
    (void)state;
    struct diagnostics diagnostics = {.arena = outline_arena()};
    for (int i = 0; i < 2000; i++)
        report(&diagnostics, (struct location){0}, WARNING_STRAY_LINE,
               scratch_format("%d%01000d", i, 0));
    report(&diagnostics, (struct location){0}, ERROR_SYNTAX, "no");
    assert_int_equal(diagnostics.list.count, 502);
    assert_in_range(strlen(diagnostics.list.items[0].message), 300, 400);
    assert_int_equal(diagnostics.list.items[500].id, WARNING_TOO_MANY);
    assert_int_equal(diagnostics.list.items[501].id, ERROR_SYNTAX);
}

static void a_demoted_error_is_a_note_that_still_stops_its_stage(void **state)
{
    (void)state;
    struct diagnostics first = {.arena = outline_arena(), .demotes = true};
    report(&first, (struct location){0}, ERROR_SYNTAX, "no");
    hint(&first, "yes");
    assert_int_equal(first.errors, 1);
    assert_false(has_failing_error(&first));

    struct diagnostics second = {.arena = outline_arena()};
    report_again(&second, &first.list.items[0]);
    assert_false(has_failing_error(&second));
    assert_string_equal(format_diagnostic(outline_arena(), &second.list.items[0]).text,
                        "note: no [syntax]\n      | yes\n");
    report(&second, (struct location){0}, ERROR_SYNTAX, "no");
    assert_true(has_failing_error(&second));
    assert_int_equal(severity_of(&second.list.items[1]), MOTE_ERROR);
}

static void a_flood_of_demoted_errors_ends_in_a_note(void **state)
{
    (void)state;
    struct diagnostics diagnostics = {.arena = outline_arena(), .demotes = true};
    for (int i = 0; i < 600; i++)
        report(&diagnostics, (struct location){0}, ERROR_SYNTAX, scratch_format("%d", i));
    assert_int_equal(diagnostics.list.count, 501);
    assert_int_equal(diagnostics.list.items[500].id, NOTE_TOO_MANY);
    assert_false(has_failing_error(&diagnostics));
}

static const char *suggest(const char *wanted)
{
    static const char *const names[] = {"red", "alpha1", "alpha", "colour", "ColourFader", "up"};
    struct suggestion suggestion = {.wanted = wanted};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        suggestion_offer(&suggestion, names[i]);
    return suggestion.best ? suggestion.best : "nothing";
}

static void only_a_close_name_is_suggested(void **state)
{
    (void)state;
    assert_string_equal(suggest("alhpa"), "alpha");
    assert_string_equal(suggest("alphas"), "alpha");
    assert_string_equal(suggest("color"), "colour");
    assert_string_equal(suggest("colorfader"), "ColourFader");
    assert_string_equal(suggest("UP"), "up");
    assert_string_equal(suggest("on"), "nothing");
    assert_string_equal(suggest("gravity"), "nothing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        OUTLINE_TEST(the_caret_is_under_the_place_whatever_comes_before),
        OUTLINE_TEST(nothing_reaches_the_terminal_that_it_would_obey),
        OUTLINE_TEST(a_long_line_is_shown_only_around_the_place),
        OUTLINE_TEST(a_diagnostic_may_have_no_place),
        OUTLINE_TEST(a_repeat_is_counted_but_not_listed),
        OUTLINE_TEST(a_flood_of_warnings_is_cut_off_and_hides_no_error),
        OUTLINE_TEST(a_demoted_error_is_a_note_that_still_stops_its_stage),
        OUTLINE_TEST(a_flood_of_demoted_errors_ends_in_a_note),
        OUTLINE_TEST(only_a_close_name_is_suggested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
