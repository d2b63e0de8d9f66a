/* `mote format`. */
#include "tests/support/support.h"

#define UNTIDY "image A{size  1 1}"
#define TIDY "image A { size 1 1 }\n"

#define assert_holds(path, text) assert_string_equal(scratch_read(path, NULL), text)

static void a_folder_is_formatted_but_for_hidden_and_other_files(void **state)
{
    (void)state;
    static const char *const scripts[] = {"fx/a.particle", "fx/b/c.material", "fx/d.PARTICLE2"};
    for (size_t i = 0; i < 3; i++)
        scratch_write(scripts[i], UNTIDY);
    scratch_write("fx/.git/a.particle", UNTIDY);
    scratch_write("fx/notes.txt", UNTIDY);
    const struct outcome outcome = run_shell("ln -s . fx/loop && \"$MOTE\" format fx");
    assert_exit(outcome, 0);
    assert_string_equal(outcome.out, "");
    for (size_t i = 0; i < 3; i++)
        assert_holds(scripts[i], TIDY);
    assert_holds("fx/.git/a.particle", UNTIDY);
    assert_holds("fx/notes.txt", UNTIDY);
}

static void check_lists_what_would_change_and_changes_nothing(void **state)
{
    (void)state;
    scratch_write("a.particle", TIDY);
    scratch_write("b.particle", UNTIDY);
    const struct outcome outcome = run_mote("format --check a.particle b.particle");
    assert_exit(outcome, 1);
    assert_string_equal(outcome.out, "b.particle\n");
    assert_holds("b.particle", UNTIDY);
    assert_exit(run_mote("format --check a.particle"), 0);
}

static void links_and_permissions_are_kept_and_a_tidy_file_is_not_touched(void **state)
{
    (void)state;
    scratch_write("a.particle", UNTIDY);
    scratch_write("tidy.particle", TIDY);
    const struct outcome outcome = run_shell(
        "chmod 640 a.particle && ln -s a.particle link.particle && touch -d @1000 tidy.particle && "
        "\"$MOTE\" format link.particle tidy.particle && "
        "stat -c %%a a.particle && readlink link.particle && stat -c %%Y tidy.particle && ls -A");
    assert_string_equal(outcome.out,
                        "640\na.particle\n1000\na.particle\nlink.particle\ntidy.particle\n");
    assert_holds("a.particle", TIDY);
}

static void a_bad_file_is_left_alone_and_the_others_are_formatted(void **state)
{
    (void)state;
    scratch_write("bad.particle", "const  a = )");
    scratch_write("Makefile", "a:\n\tb");
    scratch_write("empty/notes.txt", "");
    scratch_write("good.particle", UNTIDY);
    const struct outcome outcome =
        run_mote("format bad.particle Makefile missing.particle empty good.particle");
    assert_exit(outcome, 1);
    assert_contains(outcome.err, "bad.particle:1:12: error: expected a value");
    assert_contains(outcome.err, "cannot format 'Makefile': its name does not end in .particle");
    assert_contains(outcome.err, "cannot format 'missing.particle': there is no such file");
    assert_contains(outcome.err, "'empty' holds no script");
    assert_holds("bad.particle", "const  a = )");
    assert_holds("Makefile", "a:\n\tb");
    assert_holds("good.particle", TIDY);
}

static void a_dash_is_standard_input_and_output(void **state)
{
    (void)state;
    scratch_write("a", UNTIDY);
    assert_string_equal(run_mote("format - <a | \"$MOTE\" format -").out, TIDY);
    assert_string_equal(run_mote("format --check - <a").out, "<stdin>\n");
    const struct outcome outcome = run_shell("echo 'a {' | \"$MOTE\" format -");
    assert_exit(outcome, 1);
    assert_string_equal(outcome.out, "");
    assert_contains(outcome.err, "<stdin>:1:3: error: ");
}

/* The scripts under tests/ are left as they are, as many are wrong or odd on purpose. */
static void our_own_scripts_are_formatted(void **state)
{
    (void)state;
    assert_exit(run_shell("cd '%s' && \"$MOTE\" format --check bench cli compiler examples "
                          "playground/page",
                          project_path(".")),
                0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_folder_is_formatted_but_for_hidden_and_other_files),
        SCRATCH_TEST(check_lists_what_would_change_and_changes_nothing),
        SCRATCH_TEST(links_and_permissions_are_kept_and_a_tidy_file_is_not_touched),
        SCRATCH_TEST(a_bad_file_is_left_alone_and_the_others_are_formatted),
        SCRATCH_TEST(a_dash_is_standard_input_and_output),
        SCRATCH_TEST(our_own_scripts_are_formatted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
