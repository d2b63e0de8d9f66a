/* Past a limit a script gets a short, located error, and at run time a counted drop. */
#include "mote_compiler.h"
#include "tests/support/support.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SYSTEM "particle_system S\n{\nemitter Point {\nname jet\nemission_rate 600\n}\n"
#define UPDATE SYSTEM "attribute h = random()\non update {\n"

enum { MOST_OUTPUT = 1 << 16 };

/* `piece` is repeated, with # for its number and @ for the next, and `closing` as often after it.
 */
struct excess {
    const char *head, *piece;
    unsigned count;
    const char *closing, *tail;
    const char *message;
};

static const struct excess excesses[] = {
    {"", "// a line that makes the file larger than any script needs to be\n", 1 << 19, "",
     SYSTEM "}", "MiB"},
    {UPDATE, "if h > # {\n", 100, "}\n", "}}", "64"},
    {UPDATE "h = ", "(", 10000, ")", "}}", "deep"},
    {UPDATE "h = h", " + h * #", 10000, "", "}}", "deep"},
    {UPDATE, "h = h * h + #\n", 30000, "", "}}", "100000"},
    {UPDATE, "for i# in 0..16 {\n", 5, "h += h }\n", "}}", "too many turns"},
    {UPDATE, "for other# in neighbours(1) {\n", 2, "}\n", "}}", "inside another loop"},
    {UPDATE, "let a# = h\n", 2000, "", "}}", "too many local names"},
    {UPDATE "notify all(h", ", vec4(#)", 20, "", ") }}", "too many numbers"},
    {"function f0(float x) { return x * x }\n", "function f@(float x) { return f#(f#(x)) }\n", 40,
     "", UPDATE "h = f40(h) }}", "too many nodes"},
    {"function f0(float x) { return x * x }\n", "function f@(float x) { return f#(x) }\n", 2000, "",
     UPDATE "h = f2000(h) }}", "too deep"},
    {"const c0 = 1\n", "const c@ = c# + c#\n", 60, "", UPDATE "h = c60 }}", "too many nodes"},
    {SYSTEM, "emitter Point {\n}\n", 1000, "", "}", "the limit is"},
    {SYSTEM, "affector Scaler {\n}\n", 1000, "", "}", "the limit is"},
    {SYSTEM, "attribute a# = 1\n", 1000, "", "}", "the limit is"},
    {SYSTEM, "on update { size *= # }\n", 5000, "", "}", "the limit is"},
    {SYSTEM, "particle_system C# {\n}\n", 1000, "", "}", "the limit is"},
    {SYSTEM "param points = list(vec4, 1e9)\n}", "", 0, "", "", "65536"},
    {"particle_system B0 {\n}\n",
     "particle_system B@ {\nparticle_system a : B# {\n}\nparticle_system b : B# {\n}\n}\n", 40, "",
     "particle_system S : B40 {\n}", "limit"},
    {"particle_system S : T {\n}\nparticle_system T : S {\n}", "", 0, "", "", "itself"},
    {"image vast {\nsize 100000 100000\npixel = vec4(1)\n}\n" SYSTEM "material vast\n}", "", 0, "",
     "", "4096"},
    {"function slow(float x) {\nfor i in 0..x { x = sin(x) }\nreturn x\n}\n"
     "image dear {\nsize 999 999\npixel = vec4(slow(uv.x))\n}\n" SYSTEM "material dear\n}",
     "", 0, "", "", "the limit is"},
};

static void repeat(FILE *out, const char *piece, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        for (const char *letter = piece; *letter; letter++) {
            if (*letter == '#' || *letter == '@')
                fprintf(out, "%u", i + (*letter == '@'));
            else
                fputc(*letter, out);
        }
    }
}

static mote_library *load_excess(const struct excess *excess)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    fputs(excess->head, out);
    repeat(out, excess->piece, excess->count);
    repeat(out, excess->closing, excess->count);
    fputs(excess->tail, out);
    assert_int_equal(fclose(out), 0);
    mote_library *library = mote_library_create(NULL);
    mote_library_load_text(library, "large.particle", text, size);
    free(text);
    return library;
}

static void each_excess_gets_a_short_error_that_names_the_limit(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof excesses / sizeof *excesses; i++) {
        mote_library *library = load_excess(&excesses[i]);
        const bool is_refused = mote_library_program(library, "S") == NULL;
        const char *output = "";
        const mote_diagnostic *said;
        while ((said = mote_library_next_diagnostic(library)) && strlen(output) < MOST_OUTPUT)
            if (said->severity == MOTE_ERROR && strstr(said->file, "large.particle"))
                output = scratch_format("%s%s", output, said->text);
        mote_library_destroy(library);
        if (!is_refused || said || !strstr(output, excesses[i].message))
            fail_msg("excess %zu is not refused with '%s':\n%s", i, excesses[i].message, output);
    }
}

/* LLVM would end the process on some of these. */
static void an_unknown_cpu_or_target_is_refused(void **state)
{
    (void)state;
    static const mote_output_desc machines[] = {
        {.cpu = "pentium9"},
        {.target = "x86_64-linux-gnu", .cpu = "i386"},
        {.target = "aarch64-linux-gnu", .cpu = "haswell"},
        {.target = "aarch64-linux-gnu_ilp32"},
        {.target = "x86_64-linux-gnux32"},
        {.target = "x86_64-pc-windows-msvc"},
        {.target = "wasm32"},
    };
    static const char text[] = SYSTEM "}";
    mote_library *library = mote_library_create(&(mote_library_desc){.cpu = "pentium9"});
    assert_int_equal(mote_library_load_text(library, "s.particle", text, strlen(text)), MOTE_OK);
    assert_null(mote_library_program(library, "S"));
    assert_contains(mote_library_next_diagnostic(library)->message, "unknown CPU 'pentium9'");
    for (size_t i = 0; i < sizeof machines / sizeof *machines; i++) {
        assert_int_equal(mote_library_output(library, &machines[i], &(mote_output){0}),
                         MOTE_ERROR_CPU);
        assert_contains(mote_library_next_diagnostic(library)->message, "unknown");
    }
    mote_library_destroy(library);
}

/* ---- At run time --------------------------------------------------------------------------- */

static mote_effect *start(const char *members, size_t memory_budget)
{
    const char *text = scratch_format(SYSTEM "%s\n}", members);
    mote_library *library = mote_library_create(NULL);
    assert_int_equal(mote_library_load_text(library, "s.particle", text, strlen(text)), MOTE_OK);
    mote_effect *effect = mote_effect_create(mote_library_program(library, "S"),
                                             &(mote_effect_desc){.memory_budget = memory_budget});
    mote_library_destroy(library);
    assert_non_null(effect);
    return effect;
}

static void step(mote_effect *effect, unsigned steps, float dt)
{
    while (steps-- > 0)
        assert_int_equal(mote_effect_step(effect, dt), MOTE_OK);
}

static float value_of(mote_effect *effect, const char *name)
{
    float value;
    assert_int_equal(mote_effect_get(effect, name, &value, 1), MOTE_OK);
    return value;
}

static void what_feeds_on_itself_stops_at_the_budget(void **state)
{
    (void)state;
    enum { BUDGET = 1 << 20 };
    static const char *const scripts[] = {
        "quota 16777216\non spawn { emit jet 2000000000 }",
        "quota 16777216\nemitter Point {\nemission_rate 1e30\n}",
        "on update { start Child }\nparticle_system Child {\nquota 16777216\nautostart false\n"
        "emitter Point {\nemission_rate 600\n}\non update { start Child attached; start Child } }",
        "system on start { signal echo() }\nsystem on signal echo() { signal echo(); signal echo() "
        "}",
        "on update { for i in 0..60000 { notify noise(i) } }",
    };
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++) {
        mote_effect *effect = start(scripts[i], BUDGET);
        step(effect, 20, 1.0F / 60);
        assert_true(mote_effect_statistic(effect, MOTE_STATISTIC_BYTES) <= BUDGET);
        assert_true(mote_effect_statistic(effect, MOTE_STATISTIC_DROPPED) > 0);
        mote_effect_destroy(effect);
    }
}

static void the_more_particles_hear_a_signal_the_fewer_are_delivered(void **state)
{
    (void)state;
    mote_effect *effect = start("quota 4095\nattribute heard = 0\n"
                                "system attribute most = highest(heard)\n"
                                "system on start { emit jet 4095 }\n"
                                "on spawn { signal echo() }\non signal echo() { heard += 1 }",
                                0);
    step(effect, 2, 0.01F);
    assert_true(value_of(effect, "most") == 1024);
    assert_true(mote_effect_statistic(effect, MOTE_STATISTIC_DROPPED) == 4095 - 1024);
    mote_effect_destroy(effect);
}

static void a_loop_of_unknown_length_runs_out_of_turns(void **state)
{
    (void)state;
    mote_effect *effect =
        start("param far = 2e9\nsystem attribute turns = 0\n"
              "system on update { for i in 0..far { for k in 0..far { turns += 1 } } }",
              0);
    step(effect, 1, 0.01F);
    assert_in_range(value_of(effect, "turns"), 65000, 65536);
    mote_effect_destroy(effect);
}

static void a_long_step_fires_a_handler_64_times_and_takes_256_substeps(void **state)
{
    (void)state;
    mote_effect *effect =
        start("quota 1\nsystem attribute firings = 0\non spawn { lifetime = 1e9 }\n"
              "on every 0.5 { firings += 1 }",
              0);
    step(effect, 1, 0.01F);
    step(effect, 1, 1000);
    assert_true(value_of(effect, "firings") == 64);
    mote_effect_destroy(effect);

    effect = start("iteration_interval 0.001\nsystem attribute steps = 0\n"
                   "system on update { steps += 1 }",
                   0);
    step(effect, 1, 1000);
    assert_true(value_of(effect, "steps") == 256);
    mote_effect_destroy(effect);
}

static void the_longest_and_shortest_steps_end(void **state)
{
    (void)state;
    mote_effect *effect = start("quota 100\nsystem on every 1e-30 { emit jet 1 }\n"
                                "on every 1e-30 { size *= 2 }\n"
                                "emitter Point {\nduration 1e-30\nrepeat_delay 1e-30\n}",
                                0);
    step(effect, 3, FLT_TRUE_MIN);
    step(effect, 3, FLT_MAX);
    step(effect, 3, 0.01F);
    assert_in_range(mote_effect_count(effect), 1, 100);
    mote_effect_destroy(effect);
}

static void a_crowd_in_one_place_shows_each_at_most_256_neighbours(void **state)
{
    (void)state;
    mote_effect *effect =
        start("quota 2000\nattribute seen = 0\nsystem attribute most = highest(seen)\n"
              "system on start { emit jet 2000 }\n"
              "on update { seen = 0; for other in neighbours(9) { seen += 1 } }",
              0);
    step(effect, 3, 0.01F);
    assert_in_range(value_of(effect, "most"), 255, 256);
    mote_effect_destroy(effect);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_excess_gets_a_short_error_that_names_the_limit),
        SCRATCH_TEST(an_unknown_cpu_or_target_is_refused),
        SCRATCH_TEST(what_feeds_on_itself_stops_at_the_budget),
        SCRATCH_TEST(the_more_particles_hear_a_signal_the_fewer_are_delivered),
        SCRATCH_TEST(a_loop_of_unknown_length_runs_out_of_turns),
        SCRATCH_TEST(a_long_step_fires_a_handler_64_times_and_takes_256_substeps),
        SCRATCH_TEST(the_longest_and_shortest_steps_end),
        SCRATCH_TEST(a_crowd_in_one_place_shows_each_at_most_256_neighbours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
