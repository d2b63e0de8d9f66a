/* What a host sees of children's switches, bursts and prewarms. Their effect on births is in
 * tests/language. */
#include "tests/support/host.h"

static void edit(mote_effect *effect, const char *body)
{
    host_program(body);
    host_step(effect, 1, 0);
}

static size_t count_in(mote_effect *effect, const char *child)
{
    return host_read(effect, scratch_format("%s/age", child)).count;
}

static const char *listed_switches(const mote_effect *effect)
{
    const char *names = "";
    const mote_member *member;
    for (size_t i = 0; (member = mote_effect_member(effect, i)); i++)
        if (member->kind == MOTE_MEMBER_SWITCH)
            names = scratch_format("%s %s", names, member->name);
    return names;
}

#define SMOKE "particle_system Smoke {\n" STREAM(1) "}\n"
#define LAYERED(glow)                                                            \
    "particle_system Fire {\n" SMOKE "}\n particle_system Blast {\n" SMOKE "}\n" \
    "particle_system Glow {\n enabled " glow                                     \
    "\n" STREAM(1) "}\n"                                                         \
                   "particle_system Dust {\n enabled true\n" STREAM(             \
                       1) "}\n group Dust { }\n"                                 \
                          "system on signal dim { disable Glow }\n"

static void a_child_answers_to_its_name_and_its_path_unless_a_part_does(void **state)
{
    (void)state;
    mote_effect *effect = host_start(LAYERED("true"));
    assert_string_equal(listed_switches(effect), " Dust Glow");
    assert_ok(mote_effect_enable(effect, "Dust", false));
    assert_ok(mote_effect_enable(effect, "Smoke", false));
    host_step(effect, 1, 1);
    assert_int_equal(count_in(effect, "Dust"), 1);
    assert_int_equal(count_in(effect, "Fire/Smoke") + count_in(effect, "Blast/Smoke"), 0);
    assert_ok(mote_effect_enable(effect, "Blast/Smoke", true));
    host_step(effect, 1, 1);
    assert_int_equal(count_in(effect, "Fire/Smoke"), 0);
    assert_int_equal(count_in(effect, "Blast/Smoke"), 1);
    assert_true(host_get(effect, "Fire") == 1 && host_get(effect, "Fire/Smoke") == 0);
    assert_int_equal(mote_effect_enable(effect, "moke", true), MOTE_ERROR_NOT_FOUND);
}

static void a_childs_switch_outlasts_a_reload_and_the_hosts_a_restart(void **state)
{
    (void)state;
    mote_effect *effect = host_start(LAYERED("true"));
    assert_ok(mote_effect_enable(effect, "Blast/Smoke", false));
    assert_ok(mote_effect_signal(effect, "dim", NULL, 0));
    host_step(effect, 1, 1);
    edit(effect, "particle_system New { }\n" LAYERED("true"));
    host_step(effect, 1, 1);
    assert_int_equal(count_in(effect, "Fire/Smoke"), 2);
    assert_int_equal(count_in(effect, "Blast/Smoke") + count_in(effect, "Glow"), 0);
    assert_ok(mote_effect_restart(effect));
    assert_true(host_get(effect, "Blast/Smoke") == 0 && host_get(effect, "Glow") == 1);
    edit(effect, LAYERED("false"));
    assert_true(host_get(effect, "Glow") == 0);
}

static void a_prewarm_is_not_repeated_after_a_reload(void **state)
{
    (void)state;
    mote_effect *effect = host_start("prewarm 2\n" STREAM(1));
    host_step(effect, 1, 1);
    edit(effect, "prewarm 3\n" STREAM(1));
    host_step(effect, 1, 1);
    assert_int_equal(mote_effect_count(effect), 4);
}

static void a_burst_can_be_exposed(void **state)
{
    (void)state;
    host_load("particle_system Puff { emitter Point { burst 3 } }");
    assert_ok(mote_library_expose(host_library(), "Puff", "Point.burst"));
    mote_effect *effect = host_effect(mote_library_program(host_library(), "Puff"), NULL);
    assert_true(host_get(effect, "Point.burst") == 3);
    assert_ok(mote_effect_set_float(effect, "Point.burst", 7));
    host_step(effect, 4, 0.25F);
    assert_int_equal(mote_effect_count(effect), 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_child_answers_to_its_name_and_its_path_unless_a_part_does),
        HOST_TEST(a_childs_switch_outlasts_a_reload_and_the_hosts_a_restart),
        HOST_TEST(a_prewarm_is_not_repeated_after_a_reload),
        HOST_TEST(a_burst_can_be_exposed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
