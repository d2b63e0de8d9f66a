/* Measures hot reload: from a save to the new behaviour, the cost of a poll, and memory.
 *
 * Usage: bench/reload [RELOADS]
 *
 * Each save changes a constant that is folded into the kernels, so each needs new machine code. */
#include <mote_compiler.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { MAX_RELOADS = 100000, MAX_POLLS = 1 << 20, PATIENCE_MS = 20000 };

static const char script[] = "particle_system Smoke\n"
                             "{\n"
                             "    quota 5000\n"
                             "    emitter Box\n"
                             "    {\n"
                             "        emission_rate 1000\n"
                             "        angle 20\n"
                             "        velocity_min 40\n"
                             "        velocity_max 80\n"
                             "        time_to_live 2\n"
                             "    }\n"
                             "    affector LinearForce { force_vector 0 %d 0 }\n"
                             "    affector ColourFader { alpha -0.5 }\n"
                             "    affector Scaler { rate 20 }\n"
                             "    affector Rotator { rotation_speed_range_end 90 }\n"
                             "    affector DirectionRandomiser { randomness 30 }\n"
                             "}\n";

struct samples {
    double *values;
    size_t count, capacity;
};

static void add_sample(struct samples *samples, double value)
{
    if (samples->count < samples->capacity)
        samples->values[samples->count++] = value;
}

static int compare_doubles(const void *a, const void *b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static void print_samples(const char *title, const struct samples *samples)
{
    qsort(samples->values, samples->count, sizeof(double), compare_doubles);
    printf("%-24s median %8.4f ms, 99%% %8.4f ms, worst %8.4f ms\n", title,
           samples->values[samples->count / 2], samples->values[samples->count * 99 / 100],
           samples->values[samples->count - 1]);
}

static double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void print_memory(int reloads)
{
    FILE *file = fopen("/proc/self/statm", "r");
    char line[128], *resident;
    if (file && fgets(line, sizeof line, file) && strtol(line, &resident, 10) > 0)
        printf("after %5d reloads      %ld KiB resident\n", reloads,
               strtol(resident, NULL, 10) * (sysconf(_SC_PAGESIZE) / 1024));
    if (file)
        fclose(file);
}

static bool save(int force)
{
    FILE *file = fopen("saving", "w");
    if (!file)
        return false;
    fprintf(file, script, force);
    return fclose(file) == 0 && rename("saving", "smoke.particle") == 0;
}

struct timings {
    struct samples delays, idle_polls, swapping_polls;
};

/* Runs a frame each millisecond, until the effect has switched. */
static bool await_reload(mote_library *library, mote_effect *effect, struct timings *timings)
{
    const double reloads = mote_effect_statistic(effect, MOTE_STATISTIC_RELOADS);
    const double saved = now_ms();
    while (mote_effect_statistic(effect, MOTE_STATISTIC_RELOADS) == reloads) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        const double start = now_ms();
        const bool has_swapped = mote_library_poll(library);
        add_sample(has_swapped ? &timings->swapping_polls : &timings->idle_polls, now_ms() - start);
        if (mote_effect_step(effect, 1.0F / 60) != MOTE_OK || start - saved > PATIENCE_MS)
            return false;
    }
    add_sample(&timings->delays, now_ms() - saved);
    return true;
}

static bool measure(mote_library *library, mote_effect *effect, int reloads)
{
    static double delays[MAX_RELOADS], swapping_polls[MAX_RELOADS], idle_polls[MAX_POLLS];
    struct timings timings = {
        {delays, 0, MAX_RELOADS}, {idle_polls, 0, MAX_POLLS}, {swapping_polls, 0, MAX_RELOADS}};
    /* Touched now, so that filling them is not taken for growth. */
    for (size_t i = 0; i < MAX_POLLS; i++)
        idle_polls[i] = delays[i % MAX_RELOADS] = swapping_polls[i % MAX_RELOADS] = -1;

    for (int i = 1; i <= reloads; i++) {
        if (!save(i + 1) || !await_reload(library, effect, &timings))
            return false;
        if (i % (reloads / 5 + !(reloads / 5)) == 0)
            print_memory(i);
    }
    print_samples("save to new behaviour", &timings.delays);
    print_samples("poll that swaps", &timings.swapping_polls);
    if (timings.idle_polls.count > 0)
        print_samples("other polls", &timings.idle_polls);
    return true;
}

int main(int argc, char **argv)
{
    const long reloads = argc > 1 ? strtol(argv[1], NULL, 10) : 1000;
    char folder[] = "/tmp/mote-reload-XXXXXX";
    if (reloads < 1 || reloads > MAX_RELOADS) {
        fprintf(stderr, "usage: %s [RELOADS]\n", argv[0]);
        return 2;
    }
    if (!mkdtemp(folder) || chdir(folder) != 0 || !save(1)) {
        perror(folder);
        return 1;
    }

    mote_library *library = mote_library_create(&(mote_library_desc){.watch = true});
    mote_library_load(library, "smoke.particle");
    mote_effect *effect = mote_effect_create(mote_library_program(library, "Smoke"), NULL);
    const bool has_finished = effect && measure(library, effect, (int)reloads);
    for (const mote_diagnostic *next; (next = mote_library_next_diagnostic(library));)
        fputs(next->text, stderr);
    if (!has_finished)
        fputs("the effect did not reload\n", stderr);
    mote_effect_destroy(effect);
    mote_library_destroy(library);
    unlink("smoke.particle");
    rmdir(folder);
    return !has_finished;
}
