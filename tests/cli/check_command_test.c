/* mote check and mote list. */
#include "tests/support/deadline.h"
#include "tests/support/support.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#define GOOD "particle_system Good\n{\n    emitter Point {}\n}\n"
#define MISSPELT \
    "particle_system Odd\n{\n    affector ColourFader\n    {\n        alhpa -1\n    }\n}\n"
#define LIT "particle_system Lit\n{\n    emitter Point { colour 1 0 0 }\n}\n"
#define BROKEN "particle_system Broken\n{\n    on update { velocity = * }\n}\n"

static void a_good_script_passes_in_silence(void **state)
{
    (void)state;
    scratch_write("a.particle", GOOD);
    struct outcome outcome = run_mote("check --strict a.particle");
    assert_exit(outcome, 0);
    assert_string_equal(outcome.out, "");
    assert_string_equal(outcome.err, "");
    assert_string_equal(run_mote("check --json a.particle").out, "[]\n");
}

static void a_warning_fails_only_when_strict(void **state)
{
    (void)state;
    scratch_write("a.particle", MISSPELT);
    struct outcome outcome = run_mote("check a.particle");
    assert_exit(outcome, 0);
    assert_contains(outcome.err, "a.particle:5:9: warning: ");
    assert_contains(outcome.err, "^~~~~ did you mean 'alpha'?\n");
    assert_int_equal(count_lines(outcome.err), 3);
    assert_exit(run_mote("check a.particle --strict"), 1);
}

static void a_note_fails_nothing_and_can_be_left_out(void **state)
{
    (void)state;
    scratch_write("a.particle", LIT);
    struct outcome outcome = run_mote("check --strict a.particle");
    assert_exit(outcome, 0);
    assert_contains(outcome.err, "a.particle:3:21: note: ");
    assert_string_equal(run_mote("check --no-notes a.particle").err, "");
    assert_contains(run_mote("dump a.particle --time 0").err, "note: ");
    assert_string_equal(run_mote("compile a.particle --emit ir").err, "");
}

static void json_holds_notes_only_when_asked(void **state)
{
    (void)state;
    scratch_write("a.particle", LIT);
    struct outcome outcome = run_mote("check --json a.particle");
    assert_string_equal(outcome.out, "[]\n");
    assert_string_equal(outcome.err, "");

    scratch_write("a.particle", LIT MISSPELT);
    outcome = run_mote("check --json --notes a.particle");
    assert_exit(outcome, 0);
    assert_contains(outcome.out, "[\n  {\"severity\": \"note\", \"id\": \"lit-colour\", ");
    assert_contains(outcome.out, "},\n  {\"severity\": \"warning\", ");
}

static void a_const_that_a_variable_hides_is_still_checked(void **state)
{
    (void)state;
    static const char *const hiders[] = {
        "particle_system S\n{\nattribute heat = 1\non update { rotation = heat }\n}\n",
        "particle_system S\n{\nparam heat = 1\non update { rotation = heat }\n}\n",
        "affector_type A\n{\nattribute heat = 1\non update { rotation = heat }\n}\n"
        "particle_system S { affector A {} }\n",
    };
    for (size_t i = 0; i < sizeof hiders / sizeof *hiders; i++) {
        scratch_write("a.particle", scratch_format("const heat = nonsense\n%s", hiders[i]));
        struct outcome outcome = run_mote("check a.particle");
        assert_exit(outcome, 1);
        assert_contains(outcome.err, "a.particle:1:14: error: there is no name 'nonsense'");
    }
}

static void every_path_is_checked_even_after_an_error(void **state)
{
    (void)state;
    scratch_write("a.particle", BROKEN);
    scratch_write("folder/deep/b.particle", MISSPELT);
    struct outcome outcome = run_mote("check missing.particle a.particle folder");
    assert_exit(outcome, 1);
    assert_contains(outcome.err, "missing.particle");
    assert_contains(outcome.err, "a.particle:3:28: error: ");
    assert_contains(outcome.err, "b.particle:5:9: warning: ");
}

static void json_holds_each_field_and_escapes_names(void **state)
{
    (void)state;
    scratch_write("\"\xc3\xa9\\.particle", MISSPELT);
    struct outcome outcome = run_mote("check --json .");
    assert_exit(outcome, 0);
    assert_string_equal(outcome.err, "");
    assert_contains(outcome.out, "[\n  {\"severity\": \"warning\", \"id\": \"unknown-setting\", ");
    assert_contains(outcome.out,
                    "\\\"\xc3\xa9\\\\.particle\", \"line\": 5, \"column\": 9, \"length\": 5, ");
    assert_contains(outcome.out, "\"hint\": \"did you mean 'alpha'?\"}\n]\n");
}

static void a_search_path_supplies_materials(void **state)
{
    (void)state;
    scratch_write("one/a.particle", "particle_system A\n{\n    material Far\n}\n");
    scratch_write("two/deep/far.material", "material Far { technique { pass {} } }\n");
    assert_exit(run_mote("check --strict one/a.particle"), 1);
    assert_exit(run_mote("check --strict one/a.particle --path two"), 0);

    struct outcome outcome = run_mote("check one/a.particle --path three");
    assert_exit(outcome, 1);
    assert_contains(outcome.err, "'three': No such file");
}

/* What `mote check` shows on a terminal, with these settings in its environment. */
static const char *check_on_terminal(const char *environment)
{
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    run_shell("%s \"$MOTE\" check a.particle 2>%s", environment, ptsname(terminal));
    const char *shown = "";
    char part[256];
    for (;;) {
        assert_true(wait_for_input(terminal));
        const ssize_t length = read(terminal, part, sizeof part);
        if (length <= 0)
            break;
        shown = scratch_format("%s%.*s", shown, (int)length, part);
    }
    close(terminal);
    assert_contains(shown, "warning:");
    return shown;
}

static void colour_is_only_for_a_terminal_that_wants_it(void **state)
{
    (void)state;
    scratch_write("a.particle", MISSPELT);
    const char *coloured = check_on_terminal("TERM=xterm NO_COLOR=");
    assert_contains(coloured, "\033[1;35mwarning:");
    assert_contains(coloured, "\033[1;32m^~~~~");
    assert_lacks(check_on_terminal("TERM=xterm NO_COLOR=1"), "\033");
    assert_lacks(check_on_terminal("TERM=dumb NO_COLOR="), "\033");
    assert_lacks(run_shell("TERM=xterm NO_COLOR= \"$MOTE\" check a.particle").err, "\033");
}

static void list_names_the_usable_systems_and_fails_for_the_rest(void **state)
{
    (void)state;
    scratch_write("a.particle", GOOD "abstract particle_system Base {}\n" MISSPELT);
    scratch_write("b.particle", BROKEN);
    struct outcome outcome = run_mote("list a.particle");
    assert_exit(outcome, 0);
    assert_string_equal(outcome.out, "Good\nOdd\n");

    outcome = run_mote("list b.particle a.particle");
    assert_exit(outcome, 1);
    assert_string_equal(outcome.out, "Good\nOdd\n");
}

static void list_keeps_old_encodings_but_no_control_characters(void **state)
{
    (void)state;
    scratch_write("a.particle", "particle_system Caf\xe9 {}\nparticle_system A\033[2J {}\n");
    struct outcome outcome = run_mote("list a.particle");
    assert_string_equal(outcome.out, "Caf\xe9\nA\\x1b[2J\n");
    assert_lacks(outcome.err, "\033");
    assert_contains(run_mote("bench a.particle --system 'Caf\xe9' --steps 1 --json").out,
                    "\"system\": \"Caf\\u00e9\"");
}

static void a_full_disk_is_reported(void **state)
{
    (void)state;
    scratch_write("a.particle", GOOD);
    struct outcome outcome = run_mote("list a.particle >/dev/full");
    assert_exit(outcome, 1);
    assert_contains(outcome.err, "cannot write to standard output: No space left");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_good_script_passes_in_silence),
        SCRATCH_TEST(a_warning_fails_only_when_strict),
        SCRATCH_TEST(a_note_fails_nothing_and_can_be_left_out),
        SCRATCH_TEST(json_holds_notes_only_when_asked),
        SCRATCH_TEST(a_const_that_a_variable_hides_is_still_checked),
        SCRATCH_TEST(every_path_is_checked_even_after_an_error),
        SCRATCH_TEST(json_holds_each_field_and_escapes_names),
        SCRATCH_TEST(a_search_path_supplies_materials),
        SCRATCH_TEST(colour_is_only_for_a_terminal_that_wants_it),
        SCRATCH_TEST(list_names_the_usable_systems_and_fails_for_the_rest),
        SCRATCH_TEST(list_keeps_old_encodings_but_no_control_characters),
        SCRATCH_TEST(a_full_disk_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
