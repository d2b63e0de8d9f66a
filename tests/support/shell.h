/* Command lines, run with sh. In them "$MOTE" is the program. */
#pragma once

#include "tests/support/assertions.h"

#include <sys/types.h>

struct outcome {
    int status;            /* 128 + N after signal N */
    const char *out, *err; /* until the test ends */
};

/* Runs a command line with an empty input, and fails if it is still running at the deadline. */
__attribute__((format(printf, 1, 2))) struct outcome run_shell(const char *format, ...);

/* run_mote("check %s --strict", path) */
#define run_mote(...) run_shell("\"$MOTE\" " __VA_ARGS__)

/* On failure this shows the output. */
#define assert_exit(outcome, status) check_exit(outcome, status, __FILE__, __LINE__)
void check_exit(struct outcome outcome, int status, const char *file, int line);

/* Skips the test, and says why, unless the program is installed. */
void skip_without(const char *program);

/* Starts a command line that writes to these file descriptors. The shell, or the program that it
 * becomes with `exec`, is killed if the test program ends first. */
pid_t shell_start(const char *command, int out, int err);

/* Gives the exit status. At the deadline it kills all that the command line started, and gives
 * STATUS_TIMED_OUT. */
enum { STATUS_TIMED_OUT = -1 };
int shell_wait(pid_t shell);

/* Does not wait, and leaves the status for shell_wait. */
bool shell_has_ended(pid_t shell);

/* In a build with sanitizers, a test may leave out cases that add only time in others' code. To
 * leave out a whole program, see TOOL_TESTS in tests.am. */
bool has_sanitizers(void);
