/* Measures the wait from loading a script to its first step:  bench/start SCRIPT...
 *
 * Each try is a new process with a library that watches, and has no cache. */
#include "bench/timing.h"

#include <mote_compiler.h>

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

static bool has_system(const char *path)
{
    mote_library *library = mote_library_create(NULL);
    mote_library_load(library, path);
    const bool has_one = mote_library_system(library, 0) != NULL;
    mote_library_destroy(library);
    return has_one;
}

int main(int argc, char **argv)
{
    double *interpreted = calloc(2 * (size_t)argc, sizeof(double));
    if (!interpreted)
        give_up("out of memory");
    double *compiled = interpreted + argc;
    size_t count = 0;
    for (int i = 1; i < argc; i++) {
        if (!has_system(argv[i]))
            continue;
        interpreted[count] = time_script(argv[i], MOTE_TIER_INTERPRETER);
        compiled[count++] = time_script(argv[i], MOTE_TIER_MACHINE_CODE);
    }
    if (!count)
        give_up("those paths hold no system");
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
