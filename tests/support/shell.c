#include "tests/support/shell.h"

#include "tests/support/deadline.h"
#include "tests/support/scratch.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

pid_t shell_start(const char *command, int out, int err)
{
    const pid_t shell = fork();
    require(shell >= 0, "run", command);
    if (shell > 0)
        return shell;
    const int in = open("/dev/null", O_RDONLY | O_CLOEXEC);
    /* A process group of its own lets one signal reach a whole pipeline. */
    if (setpgid(0, 0) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && in >= 0 &&
        dup2(in, STDIN_FILENO) >= 0 && dup2(out, STDOUT_FILENO) >= 0 &&
        dup2(err, STDERR_FILENO) >= 0)
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    _exit(127);
}

bool shell_has_ended(pid_t shell)
{
    siginfo_t ending = {0};
    require(waitid(P_PID, (id_t)shell, &ending, WEXITED | WNOHANG | WNOWAIT) == 0, "wait for",
            "a shell");
    return ending.si_pid != 0;
}

int shell_wait(pid_t shell)
{
    const double deadline = deadline_from_now();
    while (!shell_has_ended(shell) && !deadline_has_passed(deadline))
        sleep_milliseconds(1);
    const bool is_late = !shell_has_ended(shell);
    if (is_late)
        kill(-shell, SIGKILL);
    int status = 0;
    waitpid(shell, &status, 0);
    if (is_late)
        return STATUS_TIMED_OUT;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

struct outcome run_shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *command = scratch_format_list(format, arguments);
    va_end(arguments);

    if (strstr(command, "$MOTE") && !getenv("MOTE"))
        fail_msg("MOTE is not set: run this test through `make check TESTS=tests/NAME_test`");
    FILE *out = open_temporary_file();
    FILE *err = open_temporary_file();
    require(out && err, "capture the output of", command);
    const int status = shell_wait(shell_start(command, fileno(out), fileno(err)));
    const struct outcome outcome = {status, scratch_read_stream(out, NULL),
                                    scratch_read_stream(err, NULL)};
    if (status == STATUS_TIMED_OUT)
        fail_msg("the deadline passed while running: %s\n%s", command, outcome.err);
    return outcome;
}

void check_exit(struct outcome outcome, int status, const char *file, int line)
{
    if (outcome.status == status)
        return;
    fprintf(stderr, "exit status %d, not %d, after:\n%.4000s%s\n", outcome.status, status,
            outcome.out, outcome.err);
    _fail(file, line);
}

void skip_without(const char *program)
{
    if (run_shell("command -v %s", program).status == 0)
        return;
    print_message("%s is not installed; ./bootstrap test installs it\n", program);
    skip();
}

bool has_sanitizers(void)
{
    const char *flags = getenv("MOTE_CFLAGS");
    return flags && *flags;
}
