/* Long steps and fixed steps: how the host's frames are divided, and where the origin is then. */
#include "tests/support/host.h"

#include <float.h>
#include <math.h>

static const float TICK = 1.0F / 60;

struct extremes {
    float least, most;
};

/* Of the x of a vec3. */
static struct extremes extremes_of(mote_effect *effect, const char *attribute)
{
    const struct floats read = host_read(effect, attribute);
    struct extremes found = {INFINITY, -INFINITY};
    assert_true(read.count > 0);
    for (size_t i = 0; i < read.count; i += 3)
        found = (struct extremes){fminf(found.least, read.values[i]),
                                  fmaxf(found.most, read.values[i])};
    return found;
}

static double time_of(const mote_effect *effect)
{
    return mote_effect_statistic(effect, MOTE_STATISTIC_TIME);
}

static void move_to(mote_effect *effect, double x)
{
    assert_ok(mote_effect_move(effect, &(mote_transform){.position = {(float)x, 0, 0}}));
}

/* ---- Long steps ---------------------------------------------------------------------------- */

/* In the steady state there are 200, spread from 0 to 1. */
#define JET                                                      \
    "quota 1000\n param span = 1\n system attribute steps = 0\n" \
    "system on update { steps += 1 }\n"                          \
    "emitter Point { emission_rate = 200 / span\n time_to_live = span\n velocity = 1 / span }\n"

static void after_a_long_step_no_particle_has_outrun_its_life(void **state)
{
    (void)state;
    static const char *const bodies[] = {JET, JET "iteration_interval 0.01"};
    static const float steps[] = {1.5F, 5, 60, 3600, FLT_MAX}, lives[] = {0.5F, 1, 30, 1000};
    for (size_t b = 0; b < 2; b++) {
        mote_effect *effect = host_start(bodies[b]);
        for (size_t s = 0; s < sizeof steps / sizeof *steps; s++) {
            for (size_t i = 0; i < sizeof lives / sizeof *lives && lives[i] < steps[s]; i++) {
                assert_ok(mote_effect_set_float(effect, "span", lives[i]));
                assert_ok(mote_effect_restart(effect));
                host_step(effect, 1, steps[s]);
                assert_near(mote_effect_count(effect), 200, 20);
                assert_near(extremes_of(effect, "position").most, 1, 0.1);
                assert_in_range(host_get(effect, "steps"), 2, 256);
                assert_near(time_of(effect), fmin(steps[s], 4e6), 0.01 + 1e-6 * time_of(effect));
            }
        }
    }
}

static void a_long_step_loses_no_particle_to_a_stiff_force(void **state)
{
    (void)state;
    static const float steps[] = {30, 60, 3600, FLT_MAX};
    mote_program *program =
        host_program(BURST(1) "on spawn { lifetime = infinity }\n"
                              "on update { velocity.x = (2 + sin(time) - position.x) * 12 }");
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        mote_effect *effect = host_effect(program, NULL);
        host_step(effect, 1, steps[i]);
        assert_near(extremes_of(effect, "position").most, 2, 1.1);
    }
}

static void a_late_burst_under_a_steady_force_is_no_blow_up(void **state)
{
    (void)state;
    static const float delays[] = {0, 0.1F, 1, 10, 100, 1000, 3000};
    mote_effect *effect = host_start(
        "param wait = 0\n emitter Point { velocity 0.001\n time_to_live 0.1 }\n"
        "particle_system Falling { affector LinearForce { }\n emitter Point { delay = wait\n"
        "duration -1\n emission_rate 5\n time_to_live 9999 } }");
    for (size_t i = 0; i < sizeof delays / sizeof *delays; i++) {
        assert_ok(mote_effect_set_float(effect, "wait", delays[i]));
        assert_ok(mote_effect_restart(effect));
        host_step(effect, 1, 3600);
        assert_near(time_of(effect), 3600, 1e-3);
    }
}

static void a_step_of_a_second_is_one_step(void **state)
{
    (void)state;
    mote_effect *effect = host_start(JET);
    host_step(effect, 1, 1);
    assert_true(host_get(effect, "steps") == 1);
    assert_ok(mote_effect_set_speed(effect, 4));
    host_step(effect, 1, 0.5F);
    assert_true(host_get(effect, "steps") == 1 + 120);
    assert_ok(mote_effect_set_speed(effect, 0.25F));
    host_step(effect, 1, 4);
    assert_true(host_get(effect, "steps") == 1 + 120 + 1);
}

static void timers_go_on_after_the_longest_step(void **state)
{
    (void)state;
    mote_effect *effect =
        host_start("system attribute ticks = 0\n system on every 10 { ticks += 1 }");
    host_step(effect, 2, FLT_MAX);
    const float before = host_get(effect, "ticks");
    host_step(effect, 100, 1);
    assert_true(host_get(effect, "ticks") == before + 10);
}

static void a_long_step_begins_with_its_signals_and_keeps_all_its_events(void **state)
{
    (void)state;
    mote_effect *effect = host_start(
        "emitter Point { name gun\n enabled false\n velocity 1\n time_to_live 10000 }\n"
        "system on signal fire { emit gun 1 }\n on every 100 { notify tick(age) }\n"
        "on spawn { start Trail attached }\n particle_system Trail { quota 999\n autostart false\n"
        "emitter Point { velocity 0\n emission_rate 10\n time_to_live 10 } }");
    assert_ok(mote_effect_signal(effect, "fire", NULL, 0));
    host_step(effect, 1, 1050);
    assert_attribute(effect, "age", 1050 - TICK);
    for (int i = 1; i <= 10; i++)
        assert_near(mote_effect_next_event(effect)->arguments[0], 100 * i, 1e-3);
    assert_null(mote_effect_next_event(effect));
    assert_near(extremes_of(effect, "Trail/position").least, 1040, 0.5);
}

static void a_long_step_spreads_a_move_over_its_time(void **state)
{
    (void)state;
    mote_effect *effect =
        host_start("quota 999\n attribute carried = origin_velocity\n"
                   "emitter Point { velocity 0\n emission_rate 10\n time_to_live 30 }");
    move_to(effect, 120);
    host_step(effect, 1, 60);
    assert_near(extremes_of(effect, "position").least, 60, 1.5);
    assert_near(extremes_of(effect, "position").most, 120, 0.2);
    assert_near(extremes_of(effect, "carried").least, 2, 0.01);
    assert_near(extremes_of(effect, "carried").most, 2, 0.01);
}

static void an_unseen_effect_plays_a_long_step_up_to_its_timeout(void **state)
{
    (void)state;
    const mote_camera away = mote_camera_flat(910, 990, -9, 9);
    mote_effect *effect = host_start("nonvisible_update_timeout 3\n" BURST(1));
    mote_draw_list *list = mote_draw_list_create(NULL);
    host_step(effect, 1, 1);
    assert_ok(mote_draw_list_build(list, &effect, 1, &away));
    mote_draw_list_destroy(list);
    host_step(effect, 1, 1);
    host_step(effect, 2, FLT_MAX);
    assert_near(time_of(effect), 1 + 3, 1e-6);
}

/* ---- The origin under a fixed step --------------------------------------------------------- */

#define CARRIED                                                                    \
    "quota 9999\n iteration_interval 0.02\n attribute carried = parent.velocity\n" \
    "emitter Point { " STILL "emission_rate 0\n emission_per_unit 5 }\n"

/* The host goes along x at 60 units a second, in frames of two lengths by turns. */
static double drive(mote_effect *effect, double x, const float frames[2], unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        x += 60.0 * frames[i % 2];
        move_to(effect, x);
        host_step(effect, 1, frames[i % 2]);
    }
    return x;
}

static void assert_carried_at(mote_effect *effect, float speed)
{
    assert_near(extremes_of(effect, "carried").least, speed, 0.1);
    assert_near(extremes_of(effect, "carried").most, speed, 0.1);
}

static void fixed_steps_hand_on_the_hosts_velocity_at_any_frame_rate(void **state)
{
    (void)state;
    static const float frames[][2] = {
        {1 / 144.0F, 1 / 144.0F}, {0.02F, 0.02F}, {0.033F, 0.033F}, {0.003F, 0.07F}};
    mote_program *program = host_program(CARRIED);
    for (size_t i = 0; i < 2 * sizeof frames / sizeof *frames; i++) {
        mote_effect *effect = host_effect(program, NULL);
        const float speed = i % 2 ? 1.5F : 1;
        assert_ok(mote_effect_set_speed(effect, speed));
        const double end = drive(effect, 0, frames[i / 2], 50);
        assert_carried_at(effect, 60 / speed);
        host_step(effect, 20, frames[i / 2][0]);
        assert_near(mote_effect_count(effect), 5 * end, 1);
        assert_near(extremes_of(effect, "position").most, end, 0.25);
    }
}

static void a_fixed_step_ends_where_the_host_was_at_that_time(void **state)
{
    (void)state;
    mote_effect *effect = host_start("iteration_interval 0.25\n"
                                     "system on update { notify at(origin.x, origin_velocity.x) }");
    move_to(effect, 6);
    host_step(effect, 1, 0.375F);
    assert_floats(mote_effect_next_event(effect)->arguments, 2, 4, 16);
    move_to(effect, 0);
    host_step(effect, 1, 0.25F);
    assert_floats(mote_effect_next_event(effect)->arguments, 2, 3, -4);
    host_step(effect, 1, 0.625F);
    assert_floats(mote_effect_next_event(effect)->arguments, 2, 0, -12);
    assert_floats(mote_effect_next_event(effect)->arguments, 2, 0, 0);
    assert_floats(mote_effect_next_event(effect)->arguments, 2, 0, 0);
}

static void a_teleport_or_a_pause_adds_no_velocity_and_takes_none(void **state)
{
    (void)state;
    static const float frames[] = {0.007F, 0.007F};
    mote_effect *effect = host_start(CARRIED);
    drive(effect, 0, frames, 11);
    assert_ok(mote_effect_teleport(effect, &(mote_transform){.position = {50, 0, 0}}));
    const double x = drive(effect, 50, frames, 11);
    assert_ok(mote_effect_set_speed(effect, 0));
    const double later = drive(effect, x, frames, 100);
    assert_ok(mote_effect_set_speed(effect, 1));
    drive(effect, later, frames, 11);
    assert_carried_at(effect, 60);
    assert_true(mote_effect_count(effect) <= 5 * 60 * 0.007 * 33);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(after_a_long_step_no_particle_has_outrun_its_life),
        HOST_TEST(a_long_step_loses_no_particle_to_a_stiff_force),
        HOST_TEST(a_late_burst_under_a_steady_force_is_no_blow_up),
        HOST_TEST(a_step_of_a_second_is_one_step),
        HOST_TEST(timers_go_on_after_the_longest_step),
        HOST_TEST(a_long_step_begins_with_its_signals_and_keeps_all_its_events),
        HOST_TEST(a_long_step_spreads_a_move_over_its_time),
        HOST_TEST(an_unseen_effect_plays_a_long_step_up_to_its_timeout),
        HOST_TEST(fixed_steps_hand_on_the_hosts_velocity_at_any_frame_rate),
        HOST_TEST(a_fixed_step_ends_where_the_host_was_at_that_time),
        HOST_TEST(a_teleport_or_a_pause_adds_no_velocity_and_takes_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
