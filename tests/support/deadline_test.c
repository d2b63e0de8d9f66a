/* The deadlines do fire, and a skip or an empty run does not pass for a success. */
#include "tests/support/deadline.h"
#include "tests/support/support.h"

#include <stdlib.h>
#include <unistd.h>

static void a_pipeline_that_hangs_is_killed_whole(void **state)
{
    (void)state;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    const pid_t shell = shell_start("sleep 1000 | sleep 1000", ends[1], ends[1]);
    close(ends[1]);
    setenv("MOTE_DEADLINE", "1", 1);
    const bool has_input = wait_for_input(ends[0]);
    const int status = shell_wait(shell);
    unsetenv("MOTE_DEADLINE");
    assert_false(has_input);
    assert_int_equal(status, STATUS_TIMED_OUT);

    /* The pipe ends once no process holds it. */
    assert_true(wait_for_input(ends[0]));
    assert_int_equal(read(ends[0], &(char){0}, 1), 0);
    close(ends[0]);
}

/* As `make check` would run a test program that is this script. */
static int supervise(const char *script, int seconds)
{
    scratch_write("a_test", scratch_format("#!/bin/sh\n%s\n", script));
    return run_shell("chmod +x a_test && '%s' %d ./a_test >a_test.log 2>&1",
                     project_path("tests/support/supervise"), seconds)
        .status;
}

static void a_test_program_that_hangs_fails_with_a_message(void **state)
{
    (void)state;
    assert_int_equal(supervise("exec sleep 1000", 1), EXIT_FAILURE);
    assert_contains(scratch_read("a_test.log", NULL), "deadline");
}

static void only_a_program_that_passed_every_case_passes(void **state)
{
    (void)state;
    enum { AUTOMAKE_SKIP = 77, NO_DEADLINE = 0 };
#define PASS "echo '[       OK ] a'; "
    assert_int_equal(supervise(PASS, NO_DEADLINE), EXIT_SUCCESS);
    assert_int_equal(supervise(PASS "echo '[  SKIPPED ] b'", NO_DEADLINE), AUTOMAKE_SKIP);
    assert_int_equal(supervise(PASS "echo '[  FAILED  ] GROUP TEARDOWN'", NO_DEADLINE),
                     EXIT_FAILURE);
    assert_int_equal(supervise(PASS "exit 77", NO_DEADLINE), EXIT_FAILURE);
    assert_int_equal(supervise("", NO_DEADLINE), EXIT_FAILURE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_pipeline_that_hangs_is_killed_whole),
        SCRATCH_TEST(a_test_program_that_hangs_fails_with_a_message),
        SCRATCH_TEST(only_a_program_that_passed_every_case_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
