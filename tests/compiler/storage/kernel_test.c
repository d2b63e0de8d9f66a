/* What the compiler makes of a script: which slots it stores, and what it leaves out. */
#include "tests/support/support.h"

#include <string.h>

#define EMITTER                                                                             \
    "emitter Point\n{\nangle 20\ndirection 0 1 0\ntime_to_live_min 1\ntime_to_live_max 2\n" \
    "colour_range_start 0.5 0 0\n}\n"

/* The text of one kernel of a system with that body. */
static const char *kernel_of(const char *name, const char *body)
{
    scratch_write("a.particle", scratch_format("particle_system T\n{\nquota 100\n%s\n}\n", body));
    const struct outcome outcome = run_mote("compile a.particle --emit ir");
    assert_exit(outcome, 0);
    const char *start = strstr(outcome.out, scratch_format("kernel %s", name));
    assert_non_null(start);
    const char *end = strstr(start, "\n\n");
    return scratch_format("%.*s", (int)(end ? (size_t)(end + 1 - start) : strlen(start)), start);
}

static size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static size_t columns_of(const char *body)
{
    return occurrences(kernel_of("spawn", body), "store column");
}

static void a_falling_particle_compiles_to_the_golden_update(void **state)
{
    (void)state;
    assert_string_equal(
        kernel_of("update", EMITTER "affector LinearForce { }\naffector ColourFader { red -1 }"),
        scratch_read(project_path("tests/compiler/storage/update.ir"), NULL));
}

static void what_follows_from_the_id_and_the_age_takes_no_column(void **state)
{
    (void)state;
    /* Position, velocity, age, lifetime and id. */
    assert_int_equal(columns_of(EMITTER), 9);
    assert_int_equal(
        columns_of(EMITTER
                   "affector ColourFader { red -1 }\naffector ColourInterpolator { time0 0 }\n"
                   "affector Rotator { rotation_speed_range_end 90 }\n"
                   "attribute phase = random()\non update { frame = phase * life }"),
        9);
}

static void a_tumbling_mesh_takes_no_more_columns_than_a_billboard(void **state)
{
    (void)state;
    assert_int_equal(columns_of(EMITTER "renderer mesh\nmesh Cube\naffector Tumble { }\n"), 9);
}

static void what_depends_on_a_param_or_the_host_is_stored(void **state)
{
    (void)state;
    assert_int_equal(columns_of(EMITTER "param rate = 1\non update { rotation += rate * dt }"), 10);
    assert_int_equal(columns_of(EMITTER "on update { rotation = time }"), 10);
    assert_int_equal(columns_of(EMITTER "writable rotation"), 10);
}

static void a_ramp_that_starts_outside_its_limits_is_stored(void **state)
{
    (void)state;
    assert_int_equal(columns_of(EMITTER "attribute a = 0.5\non update { a = min(a - dt, 1) }"), 9);
    assert_int_equal(columns_of(EMITTER "attribute a = 5\non update { a = min(a - dt, 1) }"), 10);
}

static void ramps_that_change_rate_at_one_age_share_a_column(void **state)
{
    (void)state;
    assert_int_equal(
        columns_of(EMITTER "affector ColourFader2 { red1 1\n green1 -1\n blue2 -1\n alpha2 -2 }"),
        10);
    assert_int_equal(
        columns_of(EMITTER "on update { size += age < 0.5 ? vec2(dt) : vec2(-dt, 0) }"), 10);
    /* This test can come true again. */
    assert_int_equal(
        columns_of(EMITTER "on update { size += age < speed * time ? vec2(dt) : vec2(-dt, 0) }"),
        11);
}

static void a_long_life_takes_no_column_and_only_a_ribbon_counts_jumps(void **state)
{
    (void)state;
    assert_int_equal(columns_of(EMITTER "on spawn { lifetime *= 3600 }"), 9);
    assert_int_equal(columns_of(EMITTER "renderer ribbon"), 10);
    assert_int_equal(columns_of(EMITTER "renderer ribbon\nlocal_space true"), 9);
}

static void settings_that_do_nothing_cost_nothing(void **state)
{
    (void)state;
    assert_string_equal(
        kernel_of("update",
                  EMITTER "affector ColourFader { }\naffector Scaler { }\naffector Rotator { }\n"
                          "affector DirectionRandomiser { enabled false }"),
        kernel_of("update", EMITTER));
}

static void a_group_touches_its_own_columns_only_when_it_is_on(void **state)
{
    (void)state;
    const char *update = kernel_of(
        "update", EMITTER "attribute heat = random()\ngroup g { on update { heat *= 0.5 } }");
    const char *start = strstr(update, "    if ");
    assert_non_null(start);
    const char *region = scratch_format("%.*s", (int)(strstr(start, "end_if") - start), start);
    assert_int_equal(occurrences(region, "load column"), 1);
    assert_int_equal(occurrences(region, "store column"), 1);
}

static void kernels_call_no_library(void **state)
{
    (void)state;
    scratch_write("a.particle", "particle_system T\n{\n" EMITTER
                                "on update { rotation = floor(sin(age) * pow(speed, age)) % 3 + "
                                "noise(position) + atan(age, time) }\n}\n");
    const struct outcome outcome = run_mote("compile a.particle -o a.o && nm -u a.o");
    assert_exit(outcome, 0);
    assert_string_equal(outcome.out, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_falling_particle_compiles_to_the_golden_update),
        SCRATCH_TEST(what_follows_from_the_id_and_the_age_takes_no_column),
        SCRATCH_TEST(a_tumbling_mesh_takes_no_more_columns_than_a_billboard),
        SCRATCH_TEST(what_depends_on_a_param_or_the_host_is_stored),
        SCRATCH_TEST(a_ramp_that_starts_outside_its_limits_is_stored),
        SCRATCH_TEST(ramps_that_change_rate_at_one_age_share_a_column),
        SCRATCH_TEST(a_long_life_takes_no_column_and_only_a_ribbon_counts_jumps),
        SCRATCH_TEST(settings_that_do_nothing_cost_nothing),
        SCRATCH_TEST(a_group_touches_its_own_columns_only_when_it_is_on),
        SCRATCH_TEST(kernels_call_no_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
