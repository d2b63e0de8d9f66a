/* What passes between a host and an effect: params, switches, signals, events and attributes. */
#include "tests/support/host.h"

#include <string.h>

static void members_list_what_a_script_offers(void **state)
{
    (void)state;
    const mote_effect *effect =
        host_start("param gravity = 9.8 range -1 30\n param balls = list(vec4, 32)\n"
                   "attribute heat = vec2(1)\n writable heat\n system attribute int hits = 0\n"
                   "on signal gust(vec3 push, float share) { velocity += push * share }\n"
                   "emitter Point { name jet }\n particle_system Sparks { emitter Point {} }");
    static const mote_member expected[] = {
        {"gravity", MOTE_MEMBER_PARAM, MOTE_TYPE_FLOAT, .values = 1},
        {"balls", MOTE_MEMBER_PARAM, MOTE_TYPE_VEC4, .values = 4, .capacity = 32},
        {"heat", MOTE_MEMBER_ATTRIBUTE, MOTE_TYPE_VEC2, .values = 2, .writable = true},
        {"Sparks/position", MOTE_MEMBER_ATTRIBUTE, MOTE_TYPE_VEC3, .values = 3},
        {"hits", MOTE_MEMBER_SYSTEM_ATTRIBUTE, MOTE_TYPE_INT, .values = 1},
        {"gust", MOTE_MEMBER_SIGNAL, MOTE_TYPE_NONE, .values = 4},
        {"jet", MOTE_MEMBER_SWITCH, MOTE_TYPE_BOOL, .values = 1},
        {"Sparks", MOTE_MEMBER_CHILD, MOTE_TYPE_NONE, .values = 0},
    };
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        const mote_member *member = mote_effect_find(effect, expected[i].kind, expected[i].name);
        assert_non_null(member);
        assert_int_equal(member->type, expected[i].type);
        assert_int_equal(member->values, expected[i].values);
        assert_int_equal(member->capacity, expected[i].capacity);
        assert_int_equal(member->writable, expected[i].writable);
        assert_int_equal(member->has_range, i == 0);
    }
    const mote_member *member = mote_effect_find(effect, MOTE_MEMBER_PARAM, "gravity");
    assert_true(member->low == -1 && member->high == 30);
    assert_null(mote_effect_find(effect, MOTE_MEMBER_SIGNAL, "gravity"));
    size_t count = 0;
    for (; (member = mote_effect_member(effect, count)); count++)
        assert_ptr_equal(mote_effect_find(effect, member->kind, member->name), member);
    assert_true(count > sizeof expected / sizeof *expected);
}

static void live_particles_and_children_see_a_param_at_the_next_step(void **state)
{
    (void)state;
#define SEER "attribute seen = vec2(0)\n on update { seen = wind }\n" BURST(1)
    mote_effect *effect =
        host_start("param wind = vec2(1, 2)\n" SEER "particle_system Child {" SEER "}");
    float wind[2];
    assert_ok(mote_effect_get(effect, "wind", wind, 2));
    assert_floats(wind, 2, 1, 2);
    host_step(effect, 2, 0.1F);
    assert_ok(mote_effect_set(effect, "wind", (float[]){3, 4}, 2));
    assert_attribute(effect, "seen", 1, 2);
    host_step(effect, 1, 0.1F);
    assert_attribute(effect, "seen", 3, 4);
    assert_attribute(effect, "Child/seen", 3, 4);
}

static void a_param_is_each_effects_own_and_takes_its_type(void **state)
{
    (void)state;
    mote_program *program = host_program("param lit = false\n param level = 1 range 0 2\n"
                                         "system attribute first = lit ? level : -1");
    mote_effect *effect = host_effect(program, NULL), *other = host_effect(program, NULL);
    assert_ok(mote_effect_set_float(effect, "lit", 0.5F));
    assert_ok(mote_effect_set_float(effect, "level", 50));
    host_step(effect, 1, 0.1F);
    host_step(other, 1, 0.1F);
    assert_true(host_get(effect, "lit") == 1);
    assert_true(host_get(effect, "first") == 50);
    assert_true(host_get(other, "first") == -1);
}

static void a_list_has_the_length_that_it_was_last_given(void **state)
{
    (void)state;
    mote_effect *effect =
        host_start("param items = list(vec2, 3)\n attribute seen = vec3(0)\n" BURST(
            1) "on update { seen = vec3(0, len(items), items[9].y)\n"
               "for item in items { seen.x += item.x } }");
    const float items[] = {1, 2, 10, 20, 100, 200, 1000, 2000};
    host_step(effect, 2, 0.1F);
    assert_attribute(effect, "seen", 0, 0, 0);
    assert_ok(mote_effect_set(effect, "items", items, 6));
    assert_int_equal(mote_effect_set(effect, "items", items, 8), MOTE_ERROR_TYPE);
    assert_int_equal(mote_effect_set(effect, "items", items, 3), MOTE_ERROR_TYPE);
    host_step(effect, 1, 0.1F);
    assert_attribute(effect, "seen", 111, 3, 200);
    assert_ok(mote_effect_set(effect, "items", items + 2, 2));
    host_step(effect, 1, 0.1F);
    assert_attribute(effect, "seen", 10, 1, 20);
    assert_ok(mote_effect_set(effect, "items", NULL, 0));
    host_step(effect, 1, 0.1F);
    assert_attribute(effect, "seen", 0, 0, 0);
}

static void an_image_param_takes_a_copy_of_the_hosts_pixels(void **state)
{
    (void)state;
    host_load("image Blue { size 1 1\n pixel = vec4(0, 0, 1, 1) }\n"
              "particle_system Test { param map = image(\"Blue\")\n" BURST(
                  2) "on update { colour = sample(map, vec2(0.5, 0.25 + id / 2)) } }");
    mote_effect *effect = host_effect(mote_library_program(host_library(), "Test"), NULL);
    host_step(effect, 2, 0.1F);
    assert_attribute(effect, "colour", 0, 0, 1, 1, 0, 0, 1, 1);
    uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 51};
    assert_ok(mote_effect_set_image(effect, "map", pixels, 1, 2));
    memset(pixels, 0, sizeof pixels);
    assert_ok(mote_effect_restart(effect));
    host_step(effect, 2, 0.1F);
    assert_attribute(effect, "colour", 1, 0, 0, 1, 0, 1, 0, 0.2F);
    assert_int_equal(mote_effect_set_float(effect, "map", 1), MOTE_ERROR_TYPE);
}

static void an_image_reaches_each_param_of_its_name(void **state)
{
    (void)state;
#define PAINTED \
    "param map = image(\"Blue\")\n" BURST(1) "on spawn { colour = texel(map, vec2(0)) }\n"
    host_load("image Blue { size 1 1\n pixel = vec4(0, 0, 1, 1) }\n"
              "particle_system Test { " PAINTED "particle_system Child { " PAINTED "} }");
    mote_effect *effect = host_effect(mote_library_program(host_library(), "Test"), NULL);
    assert_ok(mote_effect_set_image(effect, "map", (uint8_t[]){255, 0, 0, 255}, 1, 1));
    host_step(effect, 1, 0.1F);
    assert_attribute(effect, "colour", 1, 0, 0, 1);
    assert_attribute(effect, "Child/colour", 1, 0, 0, 1);
}

static void emitters_affectors_and_groups_are_switched_by_name(void **state)
{
    (void)state;
    mote_effect *effect = host_start(
        "particle_width 0\n particle_height 0\n"
        "emitter Point { name jet\n enabled false\n emission_rate 1\n" STILL "}\n"
        "affector Scaler { name grow\n rate 1 }\n group spin { on update { rotation += 1 } }");
    host_step(effect, 2, 1);
    assert_int_equal(mote_effect_count(effect), 0);
    assert_true(host_get(effect, "jet") == 0 && host_get(effect, "grow") == 1);
    assert_ok(mote_effect_enable(effect, "jet", true));
    host_step(effect, 1, 1);
    assert_ok(mote_effect_enable(effect, "jet", false));
    host_step(effect, 2, 1);
    assert_ok(mote_effect_enable(effect, "grow", false));
    host_step(effect, 3, 1);
    assert_ok(mote_effect_enable(effect, "spin", false));
    host_step(effect, 4, 1);
    assert_attribute(effect, "size", 2, 2);
    assert_attribute(effect, "rotation", 5);
}

static void enabling_a_spent_burst_fires_it_again(void **state)
{
    (void)state;
    mote_effect *effect =
        host_start("emitter Point { name pop\n duration -1\n emission_rate 3\n" STILL "}");
    host_step(effect, 5, 0.1F);
    assert_int_equal(mote_effect_count(effect), 3);
    assert_ok(mote_effect_enable(effect, "pop", true));
    host_step(effect, 5, 0.1F);
    assert_int_equal(mote_effect_count(effect), 6);
}

static void each_signal_is_handled_once_and_in_order(void **state)
{
    (void)state;
    mote_effect *effect = host_start("attribute digits = 0\n system attribute heard = 0\n" BURST(
        2) "on signal digit(vec2 d) { digits = digits * 10 + d.x + d.y * id }\n"
           "system on signal digit(vec2 d) { heard += 1 }");
    host_step(effect, 1, 0.1F);
    assert_ok(mote_effect_signal(effect, "digit", (float[]){1, 2}, 2));
    assert_ok(mote_effect_signal(effect, "digit", (float[]){4, 3}, 2));
    host_step(effect, 1, 0);
    assert_attribute(effect, "digits", 0, 0);
    host_step(effect, 3, 0.1F);
    assert_attribute(effect, "digits", 14, 37);
    assert_true(host_get(effect, "heard") == 2);
}

static void events_come_in_order_and_last_for_one_step(void **state)
{
    (void)state;
    mote_effect *effect = host_start(
        BURST(3) "system on start { notify begun() }\n on update { notify tick(id, vec2(7, 8)) }");
    assert_null(mote_effect_next_event(effect));
    host_step(effect, 1, 0.1F);
    const mote_event *event = mote_effect_next_event(effect);
    assert_string_equal(event->name, "begun");
    assert_int_equal(event->count, 0);
    assert_null(mote_effect_next_event(effect));

    host_step(effect, 1, 0.1F);
    assert_non_null(mote_effect_next_event(effect));
    host_step(effect, 1, 0.1F);
    for (int id = 0; id < 3; id++) {
        assert_non_null(event = mote_effect_next_event(effect));
        assert_string_equal(event->name, "tick");
        assert_floats(event->arguments, event->count, id, 7, 8);
    }
    assert_null(mote_effect_next_event(effect));
}

static void a_step_keeps_the_events_of_all_its_substeps(void **state)
{
    (void)state;
    mote_effect *effect =
        host_start("iteration_interval 0.25\n system on update { notify at(time) }");
    host_step(effect, 1, 1);
    for (int i = 1; i <= 4; i++) {
        const mote_event *event = mote_effect_next_event(effect);
        assert_non_null(event);
        assert_floats(event->arguments, event->count, 0.25F * i);
    }
}

static void reading_stays_within_the_capacity(void **state)
{
    (void)state;
    mote_effect *effect = host_start("quota 5000\n attribute pair = vec2(id, -id)\n" BURST(5000));
    host_step(effect, 1, 0.1F);
    float values[] = {9, 9, 9, 9, 9, 9};
    size_t particles = 0;
    assert_ok(mote_effect_read(effect, "pair", values, 5, &particles));
    assert_int_equal(particles, 5000);
    assert_floats(values, 6, 0, 0, 1, -1, 9, 9);
    const struct floats all = host_read(effect, "pair");
    for (size_t i = 0; i < particles; i++)
        assert_floats(all.values + 2 * i, 2, i, -(float)i);
}

static void what_the_host_writes_is_read_and_simulated(void **state)
{
    (void)state;
    mote_effect *effect = host_start("attribute int team = 0\n writable velocity team\n"
                                     "when team == 2 { kill }\n" BURST(3));
    host_step(effect, 1, 1);
    assert_ok(mote_effect_write(effect, "team", (float[]){2, 1, 3}, 3));
    assert_attribute(effect, "team", 2, 1, 3);
    host_step(effect, 1, 1);
    assert_ok(mote_effect_write(effect, "velocity", (float[]){1, 2, 3, 4, 5, 6}, 6));
    host_step(effect, 2, 1);
    assert_attribute(effect, "position", 2, 4, 6, 8, 10, 12);
    assert_int_equal(mote_effect_write(effect, "position", (float[6]){0}, 6), MOTE_ERROR_TYPE);
    assert_int_equal(mote_effect_write(effect, "team", (float[3]){0}, 3), MOTE_ERROR_TYPE);
}

static void exposed_settings_steer_an_unchanged_ogre_script(void **state)
{
    (void)state;
    host_load("particle_system Old\n{\n quota 100\n emitter Point\n {\n name jet\n velocity 0\n"
              " emission_rate 2\n }\n affector LinearForce\n {\n force_vector 0 0 0\n }\n}\n");
    static const char *const settings[] = {"emitter0.emission_rate", "jet.time_to_live",
                                           "LinearForce.force_vector"};
    for (size_t i = 0; i < 3; i++)
        assert_ok(mote_library_expose(host_library(), "Old", settings[i]));
    mote_effect *effect = host_effect(mote_library_program(host_library(), "Old"), NULL);
    assert_true(host_get(effect, settings[0]) == 2);
    assert_true(host_get(effect, settings[1]) == 5);
    host_step(effect, 1, 1);
    assert_ok(mote_effect_set_float(effect, settings[0], 1));
    assert_ok(mote_effect_set_float(effect, settings[1], 9));
    assert_ok(mote_effect_set(effect, settings[2], (float[]){0, 3, 0}, 3));
    host_step(effect, 1, 1);
    assert_attribute(effect, "lifetime", 5, 5, 9);
    assert_attribute(effect, "velocity", 0, 3, 0, 0, 3, 0, 0, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(members_list_what_a_script_offers),
        HOST_TEST(live_particles_and_children_see_a_param_at_the_next_step),
        HOST_TEST(a_param_is_each_effects_own_and_takes_its_type),
        HOST_TEST(a_list_has_the_length_that_it_was_last_given),
        HOST_TEST(an_image_param_takes_a_copy_of_the_hosts_pixels),
        HOST_TEST(an_image_reaches_each_param_of_its_name),
        HOST_TEST(emitters_affectors_and_groups_are_switched_by_name),
        HOST_TEST(enabling_a_spent_burst_fires_it_again),
        HOST_TEST(each_signal_is_handled_once_and_in_order),
        HOST_TEST(events_come_in_order_and_last_for_one_step),
        HOST_TEST(a_step_keeps_the_events_of_all_its_substeps),
        HOST_TEST(reading_stays_within_the_capacity),
        HOST_TEST(what_the_host_writes_is_read_and_simulated),
        HOST_TEST(exposed_settings_steer_an_unchanged_ogre_script),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
