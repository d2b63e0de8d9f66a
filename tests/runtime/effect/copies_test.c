/* Played copies as a host sees them: counted, bounded, stopped, reloaded and reused. */
#include "tests/support/host.h"

#include <string.h>

static struct heap heap;

/* "Test" with that body, after "Puff" with its own. */
static mote_program *program_playing(const char *puff, const char *body)
{
    host_load(scratch_format("particle_system Puff\n{\n%s\n}\nparticle_system Test\n{\n%s\n}\n",
                             puff, body));
    mote_program *program = mote_library_program(host_library(), "Test");
    assert_non_null(program);
    return program;
}

#define TWO_PLAYS "system on start { play Puff at vec3(-5, 0, 0); play Puff at vec3(5, 0, 0) }"

static void copies_are_counted_bounded_and_listed_with_their_owner(void **state)
{
    (void)state;
    mote_effect *effect = host_effect(
        program_playing("quota 7\n particle_width 0\n particle_height 0\n writable velocity\n"
                        "local_space true\n" BURST(3),
                        "quota 1\n play_quota 2\n" TWO_PLAYS),
        NULL);
    host_step(effect, 1, 0.1F);
    mote_box box;
    assert_int_equal(mote_effect_count(effect), 6);
    assert_true(mote_effect_bounds(effect, &box));
    assert_floats(box.min, 3, -5, 0, 0);
    assert_floats(box.max, 3, 5, 0, 0);
    assert_near(mote_effect_statistic(effect, MOTE_STATISTIC_QUOTA), 15, 0);
    assert_non_null(mote_effect_find(effect, MOTE_MEMBER_CHILD, "Puff"));

    float places[13] = {0};
    size_t count = 0;
    assert_ok(mote_effect_read(effect, "Puff/position", places, 13, &count));
    assert_int_equal(count, 6);
    assert_floats(places, 13, -5, 0, 0, -5, 0, 0, -5, 0, 0, 5, 0, 0, 0);
    assert_int_equal(mote_effect_write(effect, "Puff/velocity", places, 9), MOTE_ERROR_TYPE);
    assert_int_equal(mote_effect_read(effect, "Puff/x", NULL, 0, &count), MOTE_ERROR_NOT_FOUND);

    assert_ok(mote_effect_restart(effect));
    assert_int_equal(mote_effect_count(effect), 0);
}

static void stopping_an_owner_ends_its_endless_copies_and_no_others(void **state)
{
    (void)state;
    const char *puff = "param endless = false\n"
                       "emitter Point { burst 1\n delay 1\n time_to_live 1 }\n"
                       "emitter Point { enabled = endless\n time_to_live 1 }";
    mote_effect *endless =
        host_effect(program_playing(puff, "system on start { play Puff(endless = true) }"), NULL);
    host_step(endless, 5, 0.1F);
    assert_ok(mote_effect_set_emitting(endless, false));
    host_step(endless, 12, 0.1F);
    assert_true(mote_effect_finished(endless));

    mote_effect *late = host_effect(
        program_playing("emitter Point { burst 1\n delay 1 }", "system on start { play Puff }"),
        NULL);
    host_step(late, 5, 0.1F);
    assert_ok(mote_effect_set_emitting(late, false));
    host_step(late, 7, 0.1F);
    assert_int_equal(mote_effect_count(late), 1);
}

static void a_reload_carries_copies_with_their_params_and_leaders(void **state)
{
    (void)state;
    const char *puff = "param push = 0\n quota 99\n" STREAM(10);
    const char *rocket = "emitter Point { burst 1\n velocity 10 }\n"
                         "on spawn { play Puff(push = 2) attached }\n";
    mote_effect *effect = host_effect(program_playing(puff, rocket), NULL);
    host_step(effect, 3, 0.1F);
    assert_attribute(effect, "Puff/position", 1, 0, 0, 2, 0, 0);

    program_playing(scratch_format("%s on update { position.y = push }", puff), rocket);
    host_step(effect, 1, 0.1F);
    assert_attribute(effect, "Puff/position", 1, 2, 0, 2, 2, 0, 3, 0, 0);
    assert_near(mote_effect_statistic(effect, MOTE_STATISTIC_RELOADS), 1, 0);

    program_playing(puff, "emitter Point { burst 1\n velocity 10 }");
    host_step(effect, 1, 0.1F);
    assert_int_equal(mote_effect_count(effect), 1);
}

static void an_edit_to_an_imported_system_reaches_its_copies(void **state)
{
    (void)state;
    scratch_write("puff.particle", "particle_system Puff { " BURST(1) "}");
    scratch_write("main.particle", "import Puff from \"puff.particle\"\n"
                                   "particle_system Test { system on start { play Puff } }");
    assert_ok(mote_library_load(host_library(), "main.particle"));
    mote_effect *effect = host_effect(mote_library_program(host_library(), "Test"), NULL);
    host_step(effect, 1, 0.1F);
    scratch_write("puff.particle", "particle_system Puff { " BURST(1) "on update { size = 3 } }");
    assert_ok(mote_library_load(host_library(), "main.particle"));
    host_step(effect, 1, 0.1F);
    assert_attribute(effect, "Puff/size", 3, 3);
}

static void copies_are_reused_and_keep_to_their_owners_budget(void **state)
{
    (void)state;
    mote_program *program = program_playing("emitter Point { burst 8\n time_to_live 0.5 }",
                                            "play_quota 9999\n system on every 0.01 { play Puff }");
    mote_effect *effect =
        host_effect(program, &(mote_effect_desc){.allocator = heap_allocator(&heap)});
    host_step(effect, 64, 1.0F / 32);
    const size_t requests = heap.requests;
    host_step(effect, 256, 1.0F / 32);
    assert_int_equal(heap.requests, requests);
    assert_in_range(mote_effect_count(effect), 8 * 48, 8 * 56);
    assert_near(mote_effect_statistic(effect, MOTE_STATISTIC_BYTES), (double)heap.bytes, 0);

    enum { BUDGET = 30000 };
    mote_effect *poor = host_effect(program, &(mote_effect_desc){.memory_budget = BUDGET});
    host_step(poor, 64, 1.0F / 32);
    assert_in_range(mote_effect_statistic(poor, MOTE_STATISTIC_BYTES), BUDGET / 2, BUDGET * 1.1);
    assert_true(mote_effect_statistic(poor, MOTE_STATISTIC_DROPPED) > 0);

    heap.is_full = true;
    assert_ok(mote_effect_set_speed(effect, 16));
    assert_int_equal(mote_effect_step(effect, 1.0F / 16), MOTE_ERROR_MEMORY);
    heap.is_full = false;
}

static void expect_refusal(const char *script, const char *words)
{
    mote_library_load_text(host_library(), "deep.particle", script, strlen(script));
    assert_int_equal(mote_library_check(host_library(), "S0"), MOTE_ERROR_SCRIPT);
    assert_contains(mote_library_next_diagnostic(host_library())->text, words);
    while (mote_library_next_diagnostic(host_library()))
        continue;
}

/* Each of `depth` systems plays the next, and the last plays `leaves` others. */
static const char *nest(int depth, int leaves)
{
    const char *script = "", *plays = "";
    for (int i = 0; i < leaves; i++) {
        script = scratch_format("%sparticle_system L%d { }\n", script, i);
        plays = scratch_format("%splay L%d\n", plays, i);
    }
    for (int i = 0; i < depth; i++)
        script = scratch_format("%sparticle_system S%d { system on start { %s } }\n", script, i,
                                i + 1 < depth ? scratch_format("play S%d", i + 1) : plays);
    return script;
}

static void nesting_has_stated_limits(void **state)
{
    (void)state;
    expect_refusal(nest(9, 1), "nested too deep: the limit is 8");
    expect_refusal(nest(1, 65), "the limit is 64");
    mote_library_load_text(host_library(), "deep.particle", nest(8, 1), strlen(nest(8, 1)));
    assert_ok(mote_library_check(host_library(), "S0"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(copies_are_counted_bounded_and_listed_with_their_owner),
        HOST_TEST(stopping_an_owner_ends_its_endless_copies_and_no_others),
        HOST_TEST(a_reload_carries_copies_with_their_params_and_leaders),
        HOST_TEST(an_edit_to_an_imported_system_reaches_its_copies),
        HOST_TEST(copies_are_reused_and_keep_to_their_owners_budget),
        HOST_TEST(nesting_has_stated_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
