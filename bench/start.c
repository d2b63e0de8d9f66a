/* Measures the wait from loading a script to its first step:  bench/start SCRIPT...
 *
 * Each try is a new process with a library that watches, and has no cache. */
#include "bench/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TRIES = 3 };

static double time_first_step(const char *path, mote_tier tier)
{
    const double start = seconds_on(CLOCK_MONOTONIC);
    mote_library *library =
        mote_library_create(&(mote_library_desc){.watch = true, .first_tier = tier});
    mote_library_load(library, path);
    mote_program *program = mote_library_program(library, mote_library_system(library, 0));
    if (mote_effect_step(mote_effect_create(program, NULL), STEP_SECONDS) != MOTE_OK)
        give_up("a script does not run");
    return 1e3 * (seconds_on(CLOCK_MONOTONIC) - start);
}

static double time_in_new_process(const char *path, mote_tier tier)
{
    int ends[2];
    double milliseconds = 0;
    if (pipe(ends) != 0)
        give_up("cannot make a pipe");
    if (fork() == 0) {
        milliseconds = time_first_step(path, tier);
        _exit(write(ends[1], &milliseconds, sizeof milliseconds) < 0);
    }
    close(ends[1]);
    if (read(ends[0], &milliseconds, sizeof milliseconds) != sizeof milliseconds)
        give_up("a try failed");
    close(ends[0]);
    wait(NULL);
    return milliseconds;
}

static double time_script(const char *path, mote_tier tier)
{
    double tries[TRIES];
    for (size_t i = 0; i < TRIES; i++)
        tries[i] = time_in_new_process(path, tier);
    return median(tries, TRIES);
}

int main(int argc, char **argv)
{
    const size_t count = (size_t)argc - 1;
    double *interpreted = calloc(2 * count + 1, sizeof(double)), *compiled = interpreted + count;
    if (!count || !interpreted)
        give_up("run it with 'make bench'");
    for (size_t i = 0; i < count; i++) {
        interpreted[i] = time_script(argv[i + 1], MOTE_TIER_INTERPRETER);
        compiled[i] = time_script(argv[i + 1], MOTE_TIER_MACHINE_CODE);
    }
    const double medians[] = {median(interpreted, count), median(compiled, count)};
    printf("| From loading to the first step, of %zu scripts | Interpreter first | Machine code "
           "first | Ratio |\n|---|--:|--:|--:|\n",
           count);
    printf("| Median | %.1f ms | %.0f ms | %.1f× |\n", medians[0], medians[1],
           medians[1] / medians[0]);
    printf("| Worst | %.1f ms | %.0f ms | %.1f× |\n", interpreted[count - 1], compiled[count - 1],
           compiled[count - 1] / interpreted[count - 1]);
    free(interpreted);
    return EXIT_SUCCESS;
}
