/* Measures hot reload, from a save to the new behaviour:  bench/reload EXAMPLES_FOLDER [SAVES]
 *
 * Each save changes a constant that is folded into the kernels, so each needs new code. */
#include "bench/timing.h"

#include <mote_compiler.h>

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_SAVES = 100000, PATIENCE_MS = 20000, SCRIPT_SIZE = 1 << 16 };

static const char smoke[] = "particle_system Smoke\n"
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
                            "    affector ColourFader { alpha -0.5 }\n"
                            "    affector Scaler { rate 20 }\n"
                            "    affector Rotator { rotation_speed_range_end 90 }\n"
                            "    affector DirectionRandomiser { randomness 30 }\n"
                            "}\n";

/* The script is saved with one more system, which adds a force to the one of this name. */
struct subject {
    const char *label, *system, *script;
};

struct session {
    const struct subject *subject;
    mote_library *library;
    mote_effect *effect;
    double delays[MAX_SAVES], polls[MAX_SAVES]; /* in milliseconds; only the polls that swap */
    size_t saves;
};

static double now_ms(void)
{
    return 1e3 * seconds_on(CLOCK_MONOTONIC);
}

static void save(const struct session *session)
{
    FILE *file = fopen("saving", "w");
    if (!file)
        give_up("cannot save");
    (void)fprintf(file,
                  "%s\nparticle_system Edited : %s\n"
                  "{\n    affector LinearForce { force_vector 0 %zu 0 }\n}\n",
                  session->subject->script, session->subject->system, session->saves + 1);
    if (fclose(file) != 0 || rename("saving", "edited.particle") != 0)
        give_up("cannot save");
}

/* Runs a frame each millisecond, until the effect has switched. */
static void edit(struct session *session)
{
    const size_t index = session->saves++;
    save(session);
    const double saved = now_ms();
    while (mote_effect_statistic(session->effect, MOTE_STATISTIC_RELOADS) == (double)index) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        const double start = now_ms();
        if (mote_library_poll(session->library))
            session->polls[index] = now_ms() - start;
        if (mote_effect_step(session->effect, STEP_SECONDS) != MOTE_OK ||
            start - saved > PATIENCE_MS)
            give_up("the effect did not reload");
    }
    session->delays[index] = now_ms() - saved;
    /* A person's saves are far enough apart for this. */
    mote_library_finish_compiling(session->library);
}

static void begin_session(struct session *session, const struct subject *subject, mote_tier tier,
                          const char *examples)
{
    session->subject = subject;
    session->saves = 0;
    save(session);
    session->library = mote_library_create(&(mote_library_desc){.watch = true, .first_tier = tier});
    mote_library_add_path(session->library, examples);
    mote_library_load(session->library, "edited.particle");
    session->effect = mote_effect_create(mote_library_program(session->library, "Edited"), NULL);
    if (!session->effect)
        give_up("a script does not run");
    mote_library_finish_compiling(session->library);
}

/* Prints the median and the worst, and gives the median. */
static double print_times(double *times, size_t count, int places)
{
    const double middle = median(times, count);
    printf(" %.*f ms (%.*f) |", places, middle, places, times[count - 1]);
    return middle;
}

static void print_row(const struct subject *subject, const char *examples, size_t saves)
{
    static struct session session;
    static const mote_tier tiers[] = {MOTE_TIER_INTERPRETER, MOTE_TIER_MACHINE_CODE};
    double medians[2];
    printf("| %s |", subject->label);
    for (size_t i = 0; i < 2; i++) {
        begin_session(&session, subject, tiers[i], examples);
        while (session.saves < saves)
            edit(&session);
        mote_effect_destroy(session.effect);
        mote_library_destroy(session.library);
        medians[i] = print_times(session.delays, saves, 0);
    }
    printf(" %.1f× |", medians[1] / medians[0]);
    print_times(session.polls, saves, 2);
    printf("\n");
}

int main(int argc, char **argv)
{
    static char explosion[SCRIPT_SIZE];
    const char *temporary = getenv("TMPDIR");
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%s/mote-reload-XXXXXX",
                   temporary && *temporary ? temporary : "/tmp");
    const long saves = argc > 2 ? strtol(argv[2], NULL, 10) : 50;
    char *examples = argc > 1 ? realpath(argv[1], NULL) : NULL;
    FILE *file = examples && chdir(examples) == 0 ? fopen("explosion.particle", "r") : NULL;
    if (!file || !fread(explosion, 1, sizeof explosion - 1, file) || fclose(file) != 0 ||
        saves < 1 || saves > MAX_SAVES)
        give_up("usage: bench/reload EXAMPLES_FOLDER [SAVES]");
    if (!mkdtemp(folder) || chdir(folder) != 0)
        give_up("cannot make a folder");

    printf("| From a save to the new behaviour: median (worst) of %ld | Interpreter first | "
           "Machine code first | Ratio | A poll that swaps |\n|---|--:|--:|--:|--:|\n",
           saves);
    print_row(&(struct subject){"A smoke with five affectors", "Smoke", smoke}, examples,
              (size_t)saves);
    print_row(&(struct subject){"The explosion", "Explosion", explosion}, examples, (size_t)saves);
    unlink("edited.particle");
    rmdir(folder);
    free(examples);
    return EXIT_SUCCESS;
}
