/* A ribbon breaks where its source jumps, and nowhere else. */
#include "tests/support/host.h"

#include <math.h>

#define RIBBON "quota 999\n renderer ribbon\n material Blended\n particle_width 1\n"
#define HEAD "emitter Point { duration -1\n emission_rate 1\n time_to_live 99 }\n"
#define TRAIL(settings)                                                                    \
    "on spawn { start Trail attached }\n particle_system Trail { autostart false\n" RIBBON \
        settings STREAM(60) "}\n"

static const float TICK = 1.0F / 60;

/* Also checks that no piece of a strip is long. */
static size_t strips_of(mote_effect *effect)
{
    const mote_camera camera = mote_camera_flat(-999, 999, -999, 999);
    mote_draw_list *list = mote_draw_list_create(NULL);
    assert_ok(mote_draw_list_build(list, &effect, 1, &camera));
    size_t strips = 0;
    float longest = 0;
    const mote_batch *batch;
    for (size_t b = 0; (batch = mote_draw_list_batch(list, b)); b++) {
        for (size_t i = 0; batch->billboard->shape == MOTE_SHAPE_RIBBON && i < batch->count; i++) {
            if (batch->headings[i].along == 0)
                strips++;
            else
                longest = fmaxf(longest, fabsf(batch->instances[i].position[0] -
                                               batch->instances[i - 1].position[0]));
        }
    }
    mote_draw_list_destroy(list);
    assert_true(longest < 1);
    return strips;
}

static void teleport_to(mote_effect *effect, float x)
{
    assert_ok(mote_effect_teleport(effect, &(mote_transform){.position = {x, 0, 0}}));
}

static void a_teleport_breaks_the_ribbons_whose_source_jumps(void **state)
{
    (void)state;
    static const struct {
        const char *body;
        size_t strips;
    } cases[] = {
        {RIBBON STREAM(60), 2},
        {RIBBON "iteration_interval 0.04\n" STREAM(60), 2},
        {RIBBON "on spawn { strand = id % 3 }\n on update { frame = strand }\n" STREAM(180), 6},
        {RIBBON "local_space true\n" STREAM(60), 1},
        {"particle_system Child { " RIBBON STREAM(60) "}", 2},
        {"system on start { start Child }\n"
         "particle_system Child { autostart false\n" RIBBON STREAM(60) "}",
         2},
        {"system on update { emit Child 1 }\n"
         "particle_system Child { autostart false\n" RIBBON STREAM(60) "}",
         2},
        {HEAD TRAIL(""), 1},
        {HEAD "on update { emit Trail 1 }\n" TRAIL(""), 1},
        {HEAD "local_space true\n" TRAIL(""), 2},
        {HEAD "local_space true\n on update { emit Trail 1 }\n" TRAIL(""), 2},
        {HEAD "local_space true\n" TRAIL("local_space true\n"), 1},
        {HEAD "on update { position = origin }\n" TRAIL(""), 2},
        {"quota 99\n on spawn { lifetime = 0.04 }\n on death { emit Child 1 }\n"
         "particle_system Child { autostart false\n" RIBBON STREAM(60) "}\n" STREAM(60),
         2},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        mote_effect *effect = host_start(cases[i].body);
        teleport_to(effect, 7);
        host_step(effect, 10, TICK);
        teleport_to(effect, 7);
        host_step(effect, 10, TICK);
        teleport_to(effect, 50);
        host_step(effect, 10, TICK);
        assert_int_equal(strips_of(effect), cases[i].strips);
    }
}

static void a_reload_neither_mends_a_break_nor_makes_one(void **state)
{
    (void)state;
    mote_effect *effect = host_start(RIBBON STREAM(60));
    host_step(effect, 10, TICK);
    teleport_to(effect, 50);
    host_step(effect, 10, TICK);
    host_program("param edit = 1\n" RIBBON STREAM(60));
    host_step(effect, 10, TICK);
    assert_int_equal(strips_of(effect), 2);
    teleport_to(effect, 90);
    host_program("param edit = 2\n" RIBBON STREAM(60));
    host_step(effect, 10, TICK);
    assert_int_equal(strips_of(effect), 3);
    assert_true(mote_effect_statistic(effect, MOTE_STATISTIC_RELOADS) == 2);
}

static void a_ribbon_breaks_if_it_is_moved_while_it_sleeps(void **state)
{
    (void)state;
    const mote_camera away = mote_camera_flat(910, 990, -9, 9);
    mote_effect *effect = host_start("nonvisible_update_timeout 0.01\n" RIBBON STREAM(60));
    for (size_t is_moved = 0; is_moved < 2; is_moved++) {
        host_step(effect, 10, TICK);
        mote_draw_list *list = mote_draw_list_create(NULL);
        assert_ok(mote_draw_list_build(list, &effect, 1, &away));
        mote_draw_list_destroy(list);
        assert_ok(mote_effect_move(effect, &(mote_transform){.position = {is_moved ? 50 : 0}}));
        host_step(effect, 10, TICK);
        assert_int_equal(strips_of(effect), 1);
        host_step(effect, 10, TICK);
        assert_int_equal(strips_of(effect), 1 + is_moved);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_teleport_breaks_the_ribbons_whose_source_jumps),
        HOST_TEST(a_reload_neither_mends_a_break_nor_makes_one),
        HOST_TEST(a_ribbon_breaks_if_it_is_moved_while_it_sleeps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
