/* Reseeding, shifting, the viewer, scale and axes, as they show in particles and bounds. */
#include "tests/support/host.h"

#include <math.h>
#include <string.h>

#define AT(x, y, z) (&(mote_transform){.position = {x, y, z}})
#define POINTS "particle_width 0\n particle_height 0\n"

static const float OFFSET[3] = {64, -32, 16};

static void assert_offset(struct floats after, struct floats before, const float offset[3])
{
    assert_true(before.count > 0);
    assert_int_equal(after.count, before.count);
    for (size_t i = 0; i < before.count; i++)
        assert_near(after.values[i], before.values[i] + offset[i % 3], 1e-3);
}

static void reseeding_gives_what_a_new_effect_with_that_seed_does(void **state)
{
    (void)state;
    mote_program *program = host_program("emitter Box { }");
    mote_effect *used = host_effect(program, NULL);
    mote_effect *fresh = host_effect(program, &(mote_effect_desc){.seed = 9});
    host_step(used, 5, 0.1F);
    assert_ok(mote_effect_reseed(used, 9));
    host_step(used, 5, 0.1F);
    host_step(fresh, 5, 0.1F);
    assert_true(host_are_twins(used, fresh));
    assert_int_equal(mote_effect_reseed(NULL, 9), MOTE_ERROR_ARGUMENT);
}

static void a_shift_moves_particles_at_once_however_they_are_stored(void **state)
{
    (void)state;
    static const char *const motions[] = {
        "",
        "on spawn { velocity = vec3(1, 2, 3) }",
        "on update { velocity.y -= dt }",
        "on spawn { position = vec3(random()) }",
        "on spawn { position = vec3(1, 2, 3) }",
        "on update { position = vec3(sin(age), 0, age) }",
        "on spawn { position.y = 1 }\n on update { position.y = max(position.y - dt, 0) }",
    };
    for (size_t i = 0; i < sizeof motions / sizeof *motions; i++) {
        mote_library *library = mote_library_create(&(mote_library_desc){.cpu = "evaluator"});
        const char *script = scratch_format(
            "particle_system T { " POINTS BURST(3) "attribute home = position\n %s }", motions[i]);
        assert_ok(mote_library_load_text(library, "t.particle", script, strlen(script)));
        mote_effect *effect = host_effect(mote_library_program(library, "T"), NULL);
        mote_library_destroy(library);
        host_step(effect, 3, 0.1F);
        const struct floats places = host_read(effect, "position");
        const struct floats homes = host_read(effect, "home");
        mote_box before, after;
        assert_true(mote_effect_bounds(effect, &before));
        assert_ok(mote_effect_set_speed(effect, 0));
        assert_ok(mote_effect_shift(effect, OFFSET));
        assert_true(mote_effect_bounds(effect, &after));
        assert_offset(host_read(effect, "position"), places, OFFSET);
        assert_offset((struct floats){after.min, 3}, (struct floats){before.min, 3}, OFFSET);
        assert_offset(host_read(effect, "home"), homes, (float[3]){0});
    }
}

static void a_shifted_effect_goes_on_as_its_twin_does(void **state)
{
    (void)state;
    host_load("particle_system Exhaust { quota 999\n"
              "  emitter Point { emission_per_unit 2\n velocity 0 } }\n"
              "particle_system Test { quota 999\n iteration_interval 0.03\n"
              "  system attribute ground = vec3(0, -1, 0)\n"
              "  attribute away = viewer - position\n"
              "  system on signal shift(vec3 offset) { ground += offset }\n"
              "  system on start { play Exhaust attached }\n"
              "  emitter Point { emission_per_unit 3\n direction 0 -1 0\n velocity 3.1 }\n"
              "  affector DeflectorPlane { plane_point = ground }\n"
              "  on spawn { if id < 2 { start Trail attached; play Exhaust attached } }\n"
              "  particle_system Trail { quota 999\n autostart false\n"
              "    emitter Point { emission_per_unit 1.3\n velocity 0 } } }");
    mote_program *program = mote_library_program(host_library(), "Test");
    mote_effect *still = host_effect(program, NULL), *shifted = host_effect(program, NULL);
    float sum[3] = {0};
    for (int frame = 1; frame <= 20; frame++) {
        const float x = 0.37F * (float)frame;
        assert_ok(mote_effect_move(still, AT(x, 0, 0)));
        assert_ok(mote_effect_move(shifted, AT(x + sum[0], sum[1], sum[2])));
        if (frame % 8 == 0) {
            assert_ok(mote_effect_shift(shifted, OFFSET));
            for (size_t k = 0; k < 3; k++)
                sum[k] += OFFSET[k];
        }
        host_step(still, 1, 0.05F);
        host_step(shifted, 1, 0.05F);
    }
    static const char *const layers[] = {"position", "Trail/position", "Exhaust/position"};
    for (size_t i = 0; i < sizeof layers / sizeof *layers; i++)
        assert_offset(host_read(shifted, layers[i]), host_read(still, layers[i]), sum);
    assert_offset(host_read(shifted, "away"), host_read(still, "away"), (float[3]){0});
}

static void a_collider_that_moves_with_the_origin_keeps_its_speed_over_a_shift(void **state)
{
    (void)state;
    mote_effect *effect = host_start("emitter Point { burst 1\n direction 0 -1 0\n velocity 3 }\n"
                                     "affector PlaneCollider { centre = origin - vec3(0, 3, 0)\n"
                                     "  bounce 1\n friction 0 }");
    for (int frame = 1; frame <= 10; frame++) {
        assert_ok(mote_effect_shift(effect, (float[]){1, 0, 0}));
        assert_ok(mote_effect_move(effect, AT((float)frame, 0.2F * (float)frame, 0)));
        host_step(effect, 1, 0.1F);
    }
    assert_attribute(effect, "velocity", 0, 7, 0);
}

static void a_shift_before_the_first_step_moves_the_scripts_places_once(void **state)
{
    (void)state;
    for (int prewarm = 0; prewarm < 2; prewarm++) {
        mote_effect *effect = host_start(scratch_format(
            "prewarm %d\n system attribute home = origin.x\n system attribute wall = 1\n"
            "system on signal shift(vec3 by) { home += by.x; wall += by.x }",
            prewarm));
        assert_ok(mote_effect_shift(effect, OFFSET));
        host_step(effect, 1, 0.1F);
        assert_near(host_get(effect, "home"), 64, 0);
        assert_near(host_get(effect, "wall"), 65, 0);
    }
}

static void scale_enlarges_sizes_speeds_and_forces_about_the_position(void **state)
{
    (void)state;
    mote_effect *effect = host_effect(
        host_program("particle_width 1\n particle_height 1\n writable position\n"
                     "system attribute seen = vec3(0)\n system attribute place = vec3(0)\n"
                     "system on update { seen = viewer - origin; place = to_host(origin) }\n"
                     "emitter Point { burst 1\n position 0 0 1\n velocity 2 }\n"
                     "on update { velocity.y -= dt }"),
        &(mote_effect_desc){.transform = {.position = {10, 20, 30}, .scale = {1, 1, 2}}});
    assert_ok(mote_effect_set_scale(effect, 3));
    assert_ok(mote_effect_set_viewer(effect, (float[]){10, 20, 90}));
    host_step(effect, 2, 1);
    assert_attribute(effect, "position", 16, 17, 36);
    assert_attribute(effect, "velocity", 6, -3, 0);
    assert_attribute(effect, "size", 3, 3);
    float values[3];
    assert_ok(mote_effect_get(effect, "seen", values, 3));
    assert_floats(values, 3, 0, 0, 20);

    /* A particle in the world stays behind when the effect moves, and a new scale acts at once. */
    assert_ok(mote_effect_teleport(effect, AT(16, 20, 30)));
    assert_attribute(effect, "position", 16, 17, 36);
    assert_ok(mote_effect_set_scale(effect, 6));
    assert_attribute(effect, "position", 16, 14, 42);
    assert_ok(mote_effect_shift(effect, OFFSET));
    assert_attribute(effect, "position", 80, -18, 58);
    assert_ok(mote_effect_write(effect, "position", (float[]){1, 2, 3}, 3));
    assert_attribute(effect, "position", 1, 2, 3);
    mote_box box;
    assert_true(mote_effect_bounds(effect, &box));
    assert_near(box.max[0], 1 + 6 * sqrt(0.5), 1e-3);
    host_step(effect, 1, 1);
    assert_ok(mote_effect_get(effect, "place", values, 3));
    assert_floats(values, 3, 80, -12, 46);

    assert_ok(mote_effect_set_scale(effect, 0));
    assert_false(mote_effect_bounds(effect, &box));
    assert_ok(mote_effect_set_scale(effect, 6));
    assert_true(mote_effect_bounds(effect, &box));
}

static void a_script_keeps_its_up_and_its_hand_in_any_world(void **state)
{
    (void)state;
    static const struct {
        mote_conventions conventions;
        float velocity[3];
        float turned[3]; /* by a quarter turn of the host's X towards its Y */
    } worlds[] = {
        {{0}, {1, 2, 3}, {-2, 1, 3}},
        {{.handedness = MOTE_HANDEDNESS_LEFT}, {1, 2, -3}, {-2, 1, -3}},
        {{.up = MOTE_UP_Z}, {1, -3, 2}, {3, 1, 2}},
        {{.handedness = MOTE_HANDEDNESS_LEFT, .up = MOTE_UP_Z}, {1, 3, 2}, {-3, 1, 2}},
    };
    mote_program *program = host_program(
        POINTS "emitter Point { burst 1\n direction 1 2 3\n velocity = sqrt(14) }\n"
               "attribute seen = to_host(viewer)\n attribute back = from_host(seen) - viewer");
    for (size_t i = 0; i < sizeof worlds / sizeof *worlds; i++) {
        const float *v = worlds[i].velocity, *turned = worlds[i].turned;
        mote_effect *effect = host_effect(program, &(mote_effect_desc){.transform = *AT(4, 5, 6)});
        assert_ok(mote_effect_set_viewer(effect, (float[]){7, 8, 9}));
        assert_ok(mote_effect_set_conventions(effect, &worlds[i].conventions));
        host_step(effect, 2, 1);
        assert_attribute(effect, "position", 4 + v[0], 5 + v[1], 6 + v[2]);
        assert_attribute(effect, "seen", 7, 8, 9);
        assert_attribute(effect, "back", 0, 0, 0);
        mote_box box;
        assert_true(mote_effect_bounds(effect, &box));
        assert_floats(box.min, 3, 4 + v[0], 5 + v[1], 6 + v[2]);

        assert_ok(mote_effect_teleport(effect, &(mote_transform){.rotation = {0, 0, 1, 1}}));
        assert_ok(mote_effect_restart(effect));
        host_step(effect, 1, 1);
        assert_attribute(effect, "velocity", turned[0], turned[1], turned[2]);
    }
}

static void settings_outlast_a_reload_and_reach_copies(void **state)
{
    (void)state;
    static const char format[] = "particle_system Puff { quota 99\n attribute seen = viewer\n"
                                 "  emitter Point { burst 4\n velocity 0 } }\n"
                                 "particle_system Test { system on time %d { play Puff } }";
    host_load(scratch_format(format, 1));
    mote_effect *effect = host_effect(mote_library_program(host_library(), "Test"), NULL);
    assert_ok(mote_effect_set_density(effect, 0.25F));
    assert_ok(mote_effect_set_viewer(effect, (float[]){1, 2, 3}));
    host_load(scratch_format(format, 2));
    host_step(effect, 3, 1);
    assert_attribute(effect, "Puff/seen", 1, 2, 3);
}

static void an_exposed_burst_makes_a_burst_of_a_stream(void **state)
{
    (void)state;
    host_load("particle_system Test { " STREAM(1) "}");
    assert_ok(mote_library_expose(host_library(), "Test", "Point.burst"));
    mote_effect *effect = host_effect(mote_library_program(host_library(), "Test"), NULL);
    assert_ok(mote_effect_set_float(effect, "Point.burst", 4));
    host_step(effect, 2, 1);
    assert_int_equal(mote_effect_count(effect), 4);
}

static void bad_settings_are_refused(void **state)
{
    (void)state;
    mote_effect *effect = host_start(BURST(1));
    assert_ok(mote_effect_shift(effect, (float[]){3e38F, 0, 0}));
    const mote_status refusals[] = {
        mote_effect_shift(effect, (float[]){3e38F, 0, 0}),
        mote_effect_shift(effect, (float[]){0, NAN, 0}),
        mote_effect_shift(effect, NULL),
        mote_effect_set_viewer(effect, (float[]){0, 0, INFINITY}),
        mote_effect_set_viewer(effect, NULL),
        mote_effect_set_density(effect, -1),
        mote_effect_set_density(effect, NAN),
        mote_effect_set_scale(effect, -1),
        mote_effect_set_scale(effect, 1e-9F),
        mote_effect_set_tint(effect, (float[]){1, 1, -1, 1}),
        mote_effect_set_tint(NULL, (float[]){1, 1, 1, 1}),
        mote_effect_set_conventions(effect, &(mote_conventions){.up = MOTE_UP_Z + 1}),
    };
    for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++)
        assert_int_equal(refusals[i], MOTE_ERROR_ARGUMENT);
    host_step(effect, 1, 1);
    assert_attribute(effect, "position", 3e38F, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(reseeding_gives_what_a_new_effect_with_that_seed_does),
        HOST_TEST(a_shift_moves_particles_at_once_however_they_are_stored),
        HOST_TEST(a_shifted_effect_goes_on_as_its_twin_does),
        HOST_TEST(a_collider_that_moves_with_the_origin_keeps_its_speed_over_a_shift),
        HOST_TEST(a_shift_before_the_first_step_moves_the_scripts_places_once),
        HOST_TEST(scale_enlarges_sizes_speeds_and_forces_about_the_position),
        HOST_TEST(a_script_keeps_its_up_and_its_hand_in_any_world),
        HOST_TEST(settings_outlast_a_reload_and_reach_copies),
        HOST_TEST(an_exposed_burst_makes_a_burst_of_a_stream),
        HOST_TEST(bad_settings_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
