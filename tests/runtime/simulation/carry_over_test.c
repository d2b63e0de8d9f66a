/* What a running effect keeps when its script is replaced. */
#include "tests/support/host.h"

#include <string.h>

/* The effect switches without any time passing. */
static void edit(mote_effect *effect, const char *body)
{
    const double reloads = mote_effect_statistic(effect, MOTE_STATISTIC_RELOADS);
    host_program(body);
    host_step(effect, 1, 0);
    assert_true(mote_effect_statistic(effect, MOTE_STATISTIC_RELOADS) == reloads + 1);
}

static void an_unrelated_edit_changes_no_particle(void **state)
{
    (void)state;
#define FOUNTAIN                                                                             \
    "quota 9000\n affector LinearForce {}\n on age 50% { velocity += random_direction() }\n" \
    "emitter Box { emission_rate 9001\n duration 0.4\n repeat_delay 0.1\n angle 30\n"        \
    "time_to_live_min 0.2\n time_to_live_max 0.9 }\n"
    mote_program *program = host_program(FOUNTAIN);
    mote_effect *edited = host_effect(program, NULL), *plain = host_effect(program, NULL);
    host_step(edited, 35, 0.02F);
    host_step(plain, 60, 0.02F);
    const struct floats expected = host_read(plain, "position");
    edit(edited, "param unused = 1\n attribute heat = 0\n on update { heat += dt }\n" FOUNTAIN);
    host_step(edited, 25, 0.02F);
    const struct floats actual = host_read(edited, "position");
    assert_int_equal(actual.count, expected.count);
    assert_memory_equal(actual.values, expected.values, expected.count * sizeof(float));
}

static void attributes_carry_over_by_name_and_new_ones_are_initialised(void **state)
{
    (void)state;
    mote_effect *effect =
        host_start("attribute float a = id\n attribute gone = 4\n attribute changed = 3\n"
                   "on update { a += 10; gone += 1; changed += 1 }\n" BURST(2));
    host_step(effect, 3, 1);
    edit(effect, "attribute a = -1\n attribute fresh = a * 2\n attribute changed = vec2(8, 9)\n"
                 "on update { a += 100; fresh += 1 }\n" BURST(2));
    assert_attribute(effect, "a", 20, 21);
    assert_attribute(effect, "fresh", 40, 42);
    assert_attribute(effect, "changed", 8, 9, 8, 9);
    assert_null(mote_effect_find(effect, MOTE_MEMBER_ATTRIBUTE, "gone"));
    host_step(effect, 1, 1);
    assert_attribute(effect, "a", 120, 121);
    assert_attribute(effect, "age", 3, 3);
}

static void what_the_host_set_is_kept_and_other_defaults_follow_the_edit(void **state)
{
    (void)state;
#define STEERED                                                        \
    "system attribute total = 0\n group idle { on update { kill } }\n" \
    "system on update { for item in items { total += item } }\n"       \
    "system on signal bonus(float points) { total += points }\n"
    mote_effect *effect =
        host_start("param mine = 1\n param theirs = 2\n param items = list(float, 3)\n" STEERED);
    assert_ok(mote_effect_set_float(effect, "mine", 5));
    assert_ok(mote_effect_set(effect, "items", (float[]){1, 2, 4}, 3));
    assert_ok(mote_effect_enable(effect, "idle", false));
    host_step(effect, 1, 1);
    assert_ok(mote_effect_signal(effect, "bonus", (float[]){100}, 1));
    edit(effect, "param items = list(float, 2)\n param theirs = 20\n param mine = 10\n" STEERED);
    host_step(effect, 1, 1);
    assert_true(host_get(effect, "mine") == 5);
    assert_true(host_get(effect, "theirs") == 20);
    assert_true(host_get(effect, "idle") == 0);
    assert_true(host_get(effect, "total") == 7 + 3 + 100);
}

static void timers_go_on_and_what_has_happened_does_not_happen_again(void **state)
{
    (void)state;
#define TIMED                                                                                    \
    "system attribute log = 0\n system on start { log += 1 }\n system on time 1 { log += 10 }\n" \
    "system on time 3 { log += 100 }\n system when time > 0.5 { log += 1000 }\n"                 \
    "attribute marks = 0\n when age > 0.2 { marks += 1 }\n on age 2.5 { marks += 10 }\n"         \
    "emitter Point { delay 3\n duration -1\n emission_rate 1\n" STILL "}\n" BURST(2)
    mote_effect *effect = host_start(TIMED);
    host_step(effect, 8, 0.25F);
    edit(effect, "param unused = 1\n" TIMED);
    host_step(effect, 2, 0.25F);
    assert_int_equal(mote_effect_count(effect), 2);
    host_step(effect, 6, 0.25F);
    assert_attribute(effect, "marks", 11, 11, 1);
    assert_true(host_get(effect, "log") == 1111);
}

static void children_and_attached_emitters_carry_over(void **state)
{
    (void)state;
#define ROCKET                                                           \
    "emitter Point { duration -1\n emission_rate 1\n time_to_live 4 }\n" \
    "on spawn { start Trail attached }\n"                                \
    "particle_system Trail { quota 100\n autostart false\n" STREAM(4) "}\n"
    mote_effect *effect = host_start(ROCKET "particle_system Old { " BURST(2) "}");
    host_step(effect, 8, 0.25F);
    const size_t trail = host_read(effect, "Trail/id").count;
    assert_true(trail > 0);
    edit(effect, "particle_system New { " BURST(3) "}\n" ROCKET);
    assert_int_equal(mote_effect_count(effect), 1 + trail);
    host_step(effect, 4, 0.25F);
    assert_int_equal(host_read(effect, "Trail/id").count, trail + 4);
    assert_int_equal(host_read(effect, "New/id").count, 3);
    host_step(effect, 40, 0.25F);
    assert_in_range(host_read(effect, "Trail/id").count, 15, 17);
}

static void a_smaller_quota_keeps_the_youngest(void **state)
{
    (void)state;
    mote_effect *effect = host_start("quota 3000\n" BURST(3000));
    host_step(effect, 1, 1);
    edit(effect, "quota 2\n" BURST(3000));
    assert_attribute(effect, "id", 2998, 2999);
}

static void a_broken_edit_leaves_the_effect_running(void **state)
{
    (void)state;
    static const char broken[] = "particle_system Test { on update { size = nonsense } }";
    mote_effect *effect = host_start(STREAM(1));
    assert_int_equal(
        mote_library_load_text(host_library(), "test.particle", broken, strlen(broken)),
        MOTE_ERROR_SCRIPT);
    host_step(effect, 3, 1);
    assert_int_equal(mote_effect_count(effect), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(an_unrelated_edit_changes_no_particle),
        HOST_TEST(attributes_carry_over_by_name_and_new_ones_are_initialised),
        HOST_TEST(what_the_host_set_is_kept_and_other_defaults_follow_the_edit),
        HOST_TEST(timers_go_on_and_what_has_happened_does_not_happen_again),
        HOST_TEST(children_and_attached_emitters_carry_over),
        HOST_TEST(a_smaller_quota_keeps_the_youngest),
        HOST_TEST(a_broken_edit_leaves_the_effect_running),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
