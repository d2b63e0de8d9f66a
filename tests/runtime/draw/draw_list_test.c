/* Bounds, culling and draw lists, as an engine with its own renderer sees them. */
#include "tests/support/host.h"

#include <math.h>
#include <string.h>

#define SMALL "particle_width 1\n particle_height 1\n"

static mote_draw_list *list;

static mote_camera camera_at(float x, float y, float z)
{
    return mote_camera_look_at((float[]){x, y, z}, (float[]){0, 0, 0}, 60, 1);
}

/* Builds the list, and counts its batches. */
static size_t look(mote_effect *const *effects, size_t count, mote_camera camera)
{
    assert_ok(mote_draw_list_build(list, effects, count, &camera));
    size_t batches = 0;
    while (mote_draw_list_batch(list, batches))
        batches++;
    return batches;
}

static const mote_batch *only_batch(mote_effect *effect, mote_camera camera)
{
    assert_int_equal(look(&effect, 1, camera), 1);
    return mote_draw_list_batch(list, 0);
}

static mote_effect *effect_at(mote_program *program, float x, float z)
{
    mote_effect *effect =
        host_effect(program, &(mote_effect_desc){.transform.position = {x, 0, z}});
    host_step(effect, 1, 0.1F);
    return effect;
}

static void an_instance_holds_its_particles_looks(void **state)
{
    (void)state;
    mote_effect *effect = host_start(
        "material Blended\n texture_sheet_size 2 2\n billboard_type oriented_self\n" BURST(
            1) "on spawn { position = vec3(1, 2, 3); colour = vec4(1, 0.2, -1, 7); size = vec2(4, "
               "5)\n"
               "rotation = 30; frame = 6.5; facing = vec3(0, 2, 0) }");
    host_step(effect, 1, 0.25F);
    const mote_batch *batch = only_batch(effect, camera_at(0, 0, 50));
    assert_int_equal(batch->count, 1);
    assert_string_equal(batch->material->name, "Blended");
    assert_int_equal(batch->billboard->shape, MOTE_SHAPE_ORIENTED_SELF);
    assert_true(batch->time == 0.25);
    assert_floats(batch->instances->position, 3, 1, 2, 3);
    assert_memory_equal(batch->instances->colour, ((uint8_t[]){255, 51, 0, 255}), 4);
    assert_floats(batch->instances->size, 2, 4, 5);
    assert_floats(&batch->instances->rotation, 1, 30);
    assert_int_equal(batch->instances->frame, 2);
    assert_floats(batch->headings->direction, 3, 0, 2, 0);
}

static void expect_quads_within_bounds(mote_effect *effect, const char *looks)
{
    enum { MOST = 60 };
    mote_box box;
    mote_vertex vertices[4 * MOST];
    assert_true(mote_effect_bounds(effect, &box));
    const mote_camera camera = camera_at(90, 200, 300);
    const mote_batch *batch = only_batch(effect, camera);
    assert_in_range(batch->count, 1, MOST);
    const size_t quads = mote_batch_quads(batch, &camera, 600, vertices);
    assert_true(quads > 0);
    for (size_t k = 0; k < 3; k++) {
        assert_true(box.max[k] - box.min[k] < 1000);
        for (size_t i = 0; i < 4 * quads; i++)
            if (!(vertices[i].position[k] >= box.min[k] && vertices[i].position[k] <= box.max[k]))
                fail_msg("a quad is out of bounds with: %s", looks);
    }
}

static void bounds_hold_every_quad(void **state)
{
    (void)state;
    static const char *const looks[] = {
        "billboard_origin top_left\n billboard_rotation_type vertex",
        "billboard_type oriented_self\n billboard_origin bottom_center",
        "billboard_type oriented_common\n common_direction 0 3 1",
        "billboard_type perpendicular_common\n common_direction 0 0 2\n common_up_vector 0 2 0",
        "local_space true\n billboard_rotation_type vertex",
        "renderer ribbon",
        "billboard_type perpendicular_common\n common_direction 0 2 0\n common_up_vector 0 3 0",
        "texture_sheet_size 2 2\n billboard_origin top_center\n on update { size = vec2(90) }",
        "on update { size = vec2(-30, 2) * life }",
    };
    const mote_effect_desc desc = {.transform = {{5, 6, 7}, {1, 2, 3, 4}, {1, 3, 2}}};
    for (size_t i = 0; i < sizeof looks / sizeof *looks; i++) {
        mote_program *program = host_program(scratch_format(
            "quota 60\n particle_width 3\n particle_height 9\n affector Scaler { rate 8 }\n"
            "affector Rotator { rotation_range_end 360 }\n"
            "emitter Point { angle 180\n velocity 9\n emission_rate 30\n time_to_live 1 }\n%s",
            looks[i]));
        mote_effect *effect = host_effect(program, &desc);
        assert_false(mote_effect_bounds(effect, &(mote_box){0}));
        for (int step = 0; step < 20; step++) {
            host_step(effect, 1, 0.1F);
            expect_quads_within_bounds(effect, looks[i]);
        }
    }
}

static void effects_out_of_view_are_left_out(void **state)
{
    (void)state;
    mote_program *program = host_program(SMALL BURST(1));
    mote_effect *effects[] = {effect_at(program, -20, 0), effect_at(program, 10.4F, 0),
                              effect_at(program, 20, 0), host_effect(program, NULL)};
    assert_int_equal(look(effects, 4, mote_camera_flat(-10, 10, -10, 10)), 1);
    assert_int_equal(mote_draw_list_batch(list, 0)->count, 1);
    assert_floats(mote_draw_list_batch(list, 0)->instances->position, 3, 10.4F, 0, 0);
    mote_effect *behind = effect_at(program, 0, 60);
    assert_int_equal(look(&behind, 1, camera_at(0, 0, 50)), 0);
}

static double play_before(mote_effect *effect, unsigned steps, mote_camera camera)
{
    const double start = mote_effect_statistic(effect, MOTE_STATISTIC_TIME);
    for (unsigned i = 0; i < steps; i++) {
        look(&effect, 1, camera);
        host_step(effect, 1, 0.125F);
    }
    return mote_effect_statistic(effect, MOTE_STATISTIC_TIME) - start;
}

static void an_unseen_effect_sleeps_after_its_timeout_and_wakes_when_seen(void **state)
{
    (void)state;
    const mote_camera at = mote_camera_flat(-9, 9, -9, 9), away = mote_camera_flat(91, 99, -9, 9);
    mote_effect *effect = host_start("nonvisible_update_timeout 1\n" SMALL STREAM(1));
    assert_true(play_before(effect, 24, at) == 3);
    assert_near(play_before(effect, 40, away), 1, 0.13);
    assert_true(play_before(effect, 8, at) == 1);
    assert_true(play_before(host_start(SMALL STREAM(1)), 40, away) == 5);
}

static void effects_that_look_alike_share_one_batch(void **state)
{
    (void)state;
    enum { COUNT = 90 };
    host_program("material Added\n" SMALL BURST(
        3) "}\n"
           "particle_system Alike { material Added\n" BURST(
               5) "}\n"
                  "particle_system Wall { material Solid\n" SMALL BURST(2));
    mote_effect *effects[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        const char *name = (const char *[]){"Test", "Alike", "Wall"}[i % 3];
        effects[i] = effect_at(mote_library_program(host_library(), name), 0, -(float)i);
    }
    assert_int_equal(look(effects, COUNT, camera_at(0, 0, 50)), 2);
    const mote_batch *opaque = mote_draw_list_batch(list, 0),
                     *added = mote_draw_list_batch(list, 1);
    assert_string_equal(opaque->material->name, "Solid");
    assert_int_equal(opaque->count, COUNT / 3 * 2);
    assert_int_equal(added->count, COUNT / 3 * (3 + 5));
    assert_null(added->headings);
}

static void expect_far_to_near(const mote_batch *batch, size_t count, float towards_the_eye)
{
    assert_int_equal(batch->count, count);
    for (size_t i = 1; i < count; i++)
        assert_true(towards_the_eye * batch->instances[i].position[2] >
                    towards_the_eye * batch->instances[i - 1].position[2]);
}

static void blended_effects_are_drawn_far_to_near(void **state)
{
    (void)state;
    mote_program *program = host_program("material Blended\n" BURST(1));
    mote_effect *effects[7];
    for (int i = 0; i < 7; i++)
        effects[i] = effect_at(program, 0, (float)(i * 3 % 7));
    for (int side = -1; side <= 1; side += 2) {
        assert_int_equal(look(effects, 7, camera_at(0, 0, 50.0F * side)), 1);
        expect_far_to_near(mote_draw_list_batch(list, 0), 7, side);
    }
}

static void effects_are_ordered_by_their_particles_not_their_origins(void **state)
{
    (void)state;
    const mote_conventions left = {.handedness = MOTE_HANDEDNESS_LEFT};
    const mote_camera cameras[] = {
        camera_at(0, 0, 50), mote_camera_flat(-9, 9, 9, -9),
        mote_camera_look_at_with((float[]){0, 0, 50}, NULL, 60, 1, &left)};
    for (int is_local = 0; is_local < 2; is_local++) {
        /* Those that start nearer throw their particle much further back. */
        mote_program *program = host_program(
            scratch_format("material Blended\n local_space %s\n param back = 0.0\n" SMALL BURST(
                               1) "on spawn { position.z -= back }",
                           is_local ? "true" : "false"));
        mote_effect *effects[5];
        for (int i = 0; i < 5; i++) {
            effects[i] =
                host_effect(program, &(mote_effect_desc){.transform.position[2] = (float)i});
            assert_ok(mote_effect_set_float(effects[i], "back", 3.0F * (float)i));
            host_step(effects[i], 1, 0.1F);
        }
        for (size_t i = 0; i < 3; i++) {
            const size_t batches = look(effects, 5, cameras[i]);
            mote_vertex vertices[4 * 5];
            for (size_t k = 0; k < batches; k++)
                mote_batch_quads(mote_draw_list_batch(list, k), &cameras[i], 1, vertices + 4 * k);
            for (size_t k = 0; k < 5; k++)
                assert_near(vertices[4 * k].position[2], -8 + 2 * (double)k, 1e-4);
        }
    }
}

static void effects_in_one_plane_and_an_effects_layers_keep_their_order(void **state)
{
    (void)state;
    for (int variant = 0; variant < 4; variant++) {
        const float z = variant & 1 ? 0.3F : 0;
        mote_program *program = host_program(
            scratch_format("material Blended\n local_space %s\n param side = 1.0\n" BURST(
                               1) "on spawn { size = vec2(side); rotation = side }",
                           variant & 2 ? "true" : "false"));
        mote_effect *effects[9];
        for (int i = 0; i < 9; i++) {
            effects[i] = host_effect(
                program, &(mote_effect_desc){.transform.position = {i % 2 ? 1 : -1, 1, z}});
            assert_ok(mote_effect_set_float(effects[i], "side", 77.7F * (float)(i + 1)));
            host_step(effects[i], 1, 0.1F);
        }
        float last = 0;
        for (size_t i = 0, batches = look(effects, 9, mote_camera_flat(-9, 9, -9, 9)); i < batches;
             i++) {
            const mote_batch *batch = mote_draw_list_batch(list, i);
            for (size_t k = 0; k < batch->count; k++) {
                assert_true(batch->instances[k].rotation > last);
                last = batch->instances[k].rotation;
            }
        }
        assert_near(last, 9 * 77.7, 1e-3);
    }
    mote_effect *effect = host_start("material Blended\n" BURST(
        1) "particle_system Behind { material Blended\n" BURST(1) "on spawn { position.z = -5 } }");
    host_step(effect, 1, 0.1F);
    expect_far_to_near(only_batch(effect, camera_at(0, 0, 50)), 2, -1);
}

static void an_orthographic_camera_sorts_by_depth_alone(void **state)
{
    (void)state;
    mote_effect *effect =
        host_start("material Blended\n sorted true\n accurate_facing true\n" BURST(
            9) "on spawn { position = vec3(mod(id * 7, 9) * 50, 0, mod(id * 4, 9) / 100 - 0.04) }");
    host_step(effect, 1, 0.1F);
    expect_far_to_near(only_batch(effect, mote_camera_flat(0, 640, 480, 0)), 9, 1);
}

static void culling_keeps_to_the_near_and_far_planes_of_reversed_depth(void **state)
{
    (void)state;
    static const struct {
        float far, distance;
        bool is_seen;
    } cases[] = {{1e5F, -2, false},     {1e5F, 2, true},       {1e5F, 99000, true},
                 {1e5F, 101000, false}, {INFINITY, -2, false}, {INFINITY, 1e12F, true}};
    mote_program *program = host_program(SMALL BURST(1));
    mote_draw_list *reversed = mote_draw_list_create(NULL);
    assert_ok(mote_draw_list_set_conventions(
        reversed, &(mote_conventions){.depth_range = MOTE_DEPTH_RANGE_ZERO_TO_ONE}));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const float near = 0.01F;
        mote_camera camera = camera_at(3, 0, 4);
        camera.projection[10] = near / (cases[i].far - near);
        camera.projection[14] = near + near * camera.projection[10];
        mote_effect *effect =
            effect_at(program, 3 - 0.6F * cases[i].distance, 4 - 0.8F * cases[i].distance);
        assert_ok(mote_draw_list_build(reversed, &effect, 1, &camera));
        assert_int_equal(mote_draw_list_batch(reversed, 0) != NULL, cases[i].is_seen);
    }
    mote_draw_list_destroy(reversed);
}

static void sorted_particles_are_drawn_far_to_near(void **state)
{
    (void)state;
#define SHUFFLED                                           \
    "material Blended\n sorted true\n quota 3001\n" BURST( \
        3001) "on spawn { position.z = mod(id * 1237, 3001) / 100 }\n"
    mote_effect *effect = host_start(SHUFFLED);
    host_step(effect, 1, 0.1F);
    expect_far_to_near(only_batch(effect, camera_at(0, 0, 90)), 3001, 1);
    expect_far_to_near(only_batch(effect, camera_at(0, 0, -90)), 3001, -1);

    effect = host_start(SHUFFLED "local_space true");
    assert_ok(mote_effect_teleport(effect, &(mote_transform){.rotation = {0, 1, 0, 0}}));
    host_step(effect, 1, 0.1F);
    expect_far_to_near(only_batch(effect, camera_at(0, 0, 90)), 3001, -1);
}

static void unsorted_particles_keep_their_order_as_others_die(void **state)
{
    (void)state;
    mote_effect *effect = host_start(
        "material Blended\n quota 5000\n on spawn { rotation = id }\n"
        "emitter Box { emission_rate 4000\n time_to_live_min 0.05\n time_to_live_max 1.5 }");
    for (int step = 0; step < 60; step++) {
        host_step(effect, 1, 0.05F);
        const mote_batch *batch = only_batch(effect, camera_at(0, 0, 500));
        assert_int_equal(batch->count, mote_effect_count(effect));
        for (size_t i = 1; i < batch->count; i++)
            assert_true(batch->instances[i].rotation > batch->instances[i - 1].rotation);
    }
}

static void a_local_space_system_is_turned_once_and_follows_its_node(void **state)
{
    (void)state;
    mote_effect *effect = host_start(
        "local_space true\n particle_width 0\n particle_height 0\n"
        "emitter Point { duration -1\n emission_rate 1\n position 1 0 0\n direction 1 0 0 }");
    const mote_camera camera = camera_at(0, 0, 50);
    assert_ok(mote_effect_teleport(effect, &(mote_transform){.rotation = {0, 0, 1, 1}}));
    host_step(effect, 2, 1);
    const float reach = host_read(effect, "position").values[0];
    assert_true(reach >= 2);
    mote_vertex corners[4];
    assert_int_equal(mote_batch_quads(only_batch(effect, camera), &camera, 600, corners), 1);
    assert_floats(corners->position, 3, 0, reach, 0);

    assert_ok(mote_effect_move(effect, &(mote_transform){.position = {5, 6, 7}}));
    assert_int_equal(mote_batch_quads(only_batch(effect, camera), &camera, 600, corners), 1);
    assert_floats(corners->position, 3, 5 + reach, 6, 7);
}

static void ribbons_join_each_strand_and_never_two_effects(void **state)
{
    (void)state;
    mote_program *program = host_program("material Added\n renderer ribbon\n" SMALL BURST(
        6) "on spawn { strand = mod(id, 2); position = vec3(id, strand, 0) }");
    mote_effect *effects[] = {effect_at(program, 0, 0), effect_at(program, 0, 0)};
    const mote_camera camera = camera_at(0, 0, 50);
    assert_int_equal(look(effects, 2, camera), 1);
    const mote_batch *batch = mote_draw_list_batch(list, 0);
    assert_int_equal(batch->count, 12);
    for (size_t i = 0; i < 12; i++) {
        const float strand = batch->instances[i - i % 3].position[1];
        assert_floats(batch->instances[i].position, 3, strand + 2 * (i % 3), strand, 0);
        assert_floats(&batch->headings[i].along, 1, 0.5F * (i % 3));
        assert_true(batch->headings[i].direction[0] > 0);
    }
    mote_vertex vertices[4 * 12];
    assert_int_equal(mote_batch_quads(batch, &camera, 600, vertices), 8);
}

static void a_list_outlives_its_effect_and_library(void **state)
{
    (void)state;
    static const char script[] = "image Red { size 2 2\n pixel = vec4(1, 0, 0, 1) }\n"
                                 "particle_system A { material Red\n" BURST(2) "}";
    mote_library *library = mote_library_create(NULL);
    assert_ok(mote_library_load_text(library, "a", script, strlen(script)));
    mote_effect *effect = mote_effect_create(mote_library_program(library, "A"),
                                             &(mote_effect_desc){.transform.position = {1, 2, 3}});
    host_step(effect, 1, 0.1F);
    const mote_batch *batch = only_batch(effect, camera_at(0, 0, 50));
    mote_effect_destroy(effect);
    mote_library_destroy(library);

    float matrix[2][3];
    const mote_image *image = mote_texture_unit_at(batch->material->passes[0]->units[0], 0, matrix);
    assert_memory_equal(image->pixels, ((uint8_t[]){255, 0, 0, 255}), 4);
    assert_int_equal(batch->billboard->shape, MOTE_SHAPE_FACING);
    assert_floats(batch->instances[1].position, 3, 1, 2, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(an_instance_holds_its_particles_looks),
        HOST_TEST(bounds_hold_every_quad),
        HOST_TEST(effects_out_of_view_are_left_out),
        HOST_TEST(an_unseen_effect_sleeps_after_its_timeout_and_wakes_when_seen),
        HOST_TEST(effects_that_look_alike_share_one_batch),
        HOST_TEST(blended_effects_are_drawn_far_to_near),
        HOST_TEST(effects_are_ordered_by_their_particles_not_their_origins),
        HOST_TEST(effects_in_one_plane_and_an_effects_layers_keep_their_order),
        HOST_TEST(an_orthographic_camera_sorts_by_depth_alone),
        HOST_TEST(culling_keeps_to_the_near_and_far_planes_of_reversed_depth),
        HOST_TEST(sorted_particles_are_drawn_far_to_near),
        HOST_TEST(unsorted_particles_keep_their_order_as_others_die),
        HOST_TEST(a_local_space_system_is_turned_once_and_follows_its_node),
        HOST_TEST(ribbons_join_each_strand_and_never_two_effects),
        HOST_TEST(a_list_outlives_its_effect_and_library),
    };
    list = mote_draw_list_create(NULL);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    mote_draw_list_destroy(list);
    return failures;
}
