/* Blends, free quads, meshes and lights, as an engine with its own renderer sees them. */
#include "tests/runtime/draw/looking.h"

#include <math.h>
#include <string.h>

#define CUBES "renderer mesh\n mesh Cube\n"

static const mote_pass *pass_of(const char *settings)
{
    return only_batch(start_stepped(scratch_format("%s\n" BURST(1), settings)))
        ->material->passes[0];
}

static void a_blend_replaces_the_materials_and_only_opaque_writes_depth(void **state)
{
    (void)state;
    static const struct {
        const char *settings;
        mote_blend_factor source, destination;
        bool is_opaque, is_commutative;
    } cases[] = {
        {"blend add\n material Solid", MOTE_FACTOR_SRC_ALPHA, MOTE_FACTOR_ONE, false, true},
        {"material Added\n blend alpha", MOTE_FACTOR_SRC_ALPHA, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA,
         false, false},
        {"blend premultiplied", MOTE_FACTOR_ONE, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA, false, false},
        {"blend multiply\n renderer billboard", MOTE_FACTOR_DEST_COLOUR, MOTE_FACTOR_ZERO, false,
         true},
        {"blend opaque\n material Blended", MOTE_FACTOR_ONE, MOTE_FACTOR_ZERO, true, false},
        {CUBES, MOTE_FACTOR_ONE, MOTE_FACTOR_ZERO, true, false}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const mote_pass *pass = pass_of(cases[i].settings);
        assert_int_equal(pass->colour_blend.source, cases[i].source);
        assert_int_equal(pass->colour_blend.destination, cases[i].destination);
        assert_int_equal(pass->depth_write, cases[i].is_opaque);
        assert_int_equal(batch_number(0)->material->transparent, !cases[i].is_opaque);
        assert_int_equal(batch_number(0)->material->commutative, cases[i].is_commutative);
    }
    assert_floats(pass_of("blend add")->tint, 4, 1, 1, 1, 1);
    assert_floats(pass_of(CUBES)->tint, 4, 1, 1, 1, 1);
}

static void only_a_material_that_says_so_culls_meshes_and_free_quads(void **state)
{
    (void)state;
    assert_int_equal(pass_of("material Solid")->cull, MOTE_CULL_BACK);
    assert_int_equal(pass_of("material Solid\n billboard_type free")->cull, MOTE_CULL_NONE);
    assert_int_equal(pass_of("material Solid\n" CUBES)->cull, MOTE_CULL_NONE);
    assert_int_equal(
        pass_of(CUBES "material Front\n" BURST(
                    1) "}\n"
                       "material Front { technique { pass { cull_hardware clockwise } } }\n"
                       "abstract particle_system Rest {")
            ->cull,
        MOTE_CULL_BACK);
}

static void a_free_quad_lies_in_the_plane_of_its_orientation(void **state)
{
    (void)state;
    const mote_batch *batch =
        only_batch(start_stepped("billboard_type free\n renderer billboard\n" BURST(
            1) "on spawn { size = vec2(4, 2); orientation = quaternion(vec3(0, 1, 0), 90) * 3 }"));
    assert_int_equal(batch->billboard->shape, MOTE_SHAPE_FREE);
    assert_null(batch->headings);
    mote_vertex quad[4];
    assert_int_equal(quads_of(batch, quad), 1);
    assert_floats(quad[0].position, 3, 0, 1, 2);
    assert_floats(quad[3].position, 3, 0, -1, -2);
    assert_floats(quad[0].uv, 2, 0, 0);
}

static void a_mesh_instance_has_its_scale_and_a_unit_orientation(void **state)
{
    (void)state;
    const mote_batch *batch = only_batch(start_stepped(CUBES "sorted true\n" BURST(
        4) "on spawn { position.z = -id; scale = vec3(id, 5, 6); size = 9\n"
           "orientation = id == 0 ? vec4(0) : id == 1 ? vec4(0 / 0, 0, 0, 1) : id == 2 ? "
           "vec4(infinity) : vec4(0, 3, 0, 4) }"));
    assert_int_equal(batch->mesh->index_count, 36);
    assert_floats(batch->instances[0].size, 2, 3, 5);
    assert_floats(&batch->instances[0].rotation, 1, 6);
    assert_floats(batch->orientations[0].quaternion, 4, 0, 0.6F, 0, 0.8F);
    for (size_t i = 1; i < 4; i++)
        assert_floats(batch->orientations[i].quaternion, 4, 0, 0, 0, 1);
    mote_vertex vertices[4 * 4];
    assert_int_equal(quads_of(batch, vertices), 0);
}

static void meshes_join_only_if_they_are_the_same(void **state)
{
    (void)state;
    mote_effect *cube = start_stepped(CUBES BURST(2));
    mote_effect *sphere = start_stepped("renderer mesh\n mesh Sphere\n" BURST(1));
    mote_effect *turned =
        start_stepped(CUBES BURST(1) "on spawn { orientation = vec4(1, 0, 0, 0) }");
    assert_int_equal(look_at((mote_effect *[]){cube, sphere, turned}, 3), 2);
    const mote_batch *cubes = batch_number(batch_number(0)->count == 1);
    assert_int_equal(cubes->count, 3);
    assert_floats(cubes->orientations[1].quaternion, 4, 0, 0, 0, 1);
    assert_floats(cubes->orientations[2].quaternion, 4, 1, 0, 0, 0);
}

static float reach_of(const mote_effect *effect)
{
    mote_box box;
    assert_true(mote_effect_bounds(effect, &box));
    assert_float_equal(box.min[1], -box.max[1], 1e-4);
    return box.max[1];
}

static void bounds_follow_the_scale_the_radius_and_the_margin(void **state)
{
    (void)state;
    const float corner = sqrtf(0.75F);
    mote_effect *growing = start_stepped(CUBES BURST(1) "on update { scale.z -= 5 * dt }");
    assert_float_equal(reach_of(growing), corner, 1e-4);
    host_step(growing, 2, 0.5F);
    assert_float_equal(reach_of(growing), 4 * corner, 1e-4);

    mote_effect *written = start_stepped(CUBES "writable scale\n bounds_margin 2\n" BURST(1));
    assert_ok(mote_effect_write(written, "scale", (float[]){1, 10, 1}, 3));
    assert_float_equal(reach_of(written), 10 * corner + 2, 1e-4);

    assert_float_equal(reach_of(start_stepped("renderer light\n particle_width 3\n" BURST(1))), 3,
                       1e-4);
}

static void lights_are_in_the_world_and_in_no_batch(void **state)
{
    (void)state;
    mote_effect *effect =
        host_effect(host_program("renderer light\n local_space true\n" BURST(
                        2) "on spawn { position.x = 1; size = vec2(3, 7); colour = vec4(8, 1, id "
                           "== 0 ? 0 : 0 / 0, 0.5) }\n"
                           "particle_system Flame { material Added\n" BURST(5) "}"),
                    &(mote_effect_desc){.transform = {.position = {0, 5, 0}, .scale = {2, 1, 1}}});
    host_step(effect, 1, 0.1F);
    assert_int_equal(only_batch(effect)->count, 5);
    size_t count = 0;
    const mote_light *light = mote_draw_list_lights(looking_list(), &count);
    assert_int_equal(count, 1);
    assert_floats(light->position, 3, 2, 5, 0);
    assert_floats(light->colour, 3, 4, 0.5F, 0);
    assert_floats(&light->radius, 1, 6);

    look_at(NULL, 0);
    assert_null(mote_draw_list_lights(looking_list(), &count));
    assert_int_equal(count, 0);
}

static void a_light_out_of_view_counts_if_it_reaches_into_it(void **state)
{
    (void)state;
    mote_effect *effects[] = {start_stepped("renderer light\n particle_width 60\n" BURST(
                                  1) "on spawn { position.x = 90 }"),
                              start_stepped("renderer light\n particle_width 10\n" BURST(
                                  1) "on spawn { position.x = 90 }")};
    assert_int_equal(look_at(effects, 2), 0);
    size_t count = 0;
    assert_floats(&mote_draw_list_lights(looking_list(), &count)->radius, 1, 60);
    assert_int_equal(count, 1);
}

static void an_old_hosts_shorter_batch_still_makes_quads(void **state)
{
    (void)state;
    static const char *const shapes[] = {"renderer ribbon", "billboard_type oriented_self"};
    for (size_t i = 0; i < 2; i++) {
        mote_batch copy = *only_batch(start_stepped(
            scratch_format("%s\n" BURST(2) "on spawn { position.x = id }", shapes[i])));
        const size_t old_size = offsetof(mote_batch, orientations);
        memset((char *)&copy + old_size, 0xff, sizeof copy - old_size);
        mote_vertex vertices[4 * 2];
        assert_int_equal(quads_of(&copy, vertices), 1 + i);
    }
}

static void unused_attributes_are_no_members_and_take_no_memory_after_a_reload(void **state)
{
    (void)state;
    mote_effect *effect = start_stepped("quota 4000\n" BURST(4000));
    assert_null(mote_effect_find(effect, MOTE_MEMBER_ATTRIBUTE, "scale"));
    assert_null(mote_effect_find(effect, MOTE_MEMBER_ATTRIBUTE, "orientation"));
    reload(effect, "quota 4000\n param other = 1\n" BURST(4000));
    const double plain = mote_effect_statistic(effect, MOTE_STATISTIC_BYTES);
    reload(effect, "quota 4000\n" CUBES BURST(4000));
    assert_true(mote_effect_statistic(effect, MOTE_STATISTIC_BYTES) >= plain + 7 * 4000 * 4);
    assert_floats(host_read(effect, "scale").values, 3, 1, 1, 1);
    assert_floats(host_read(effect, "orientation").values, 4, 0, 0, 0, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_blend_replaces_the_materials_and_only_opaque_writes_depth),
        HOST_TEST(only_a_material_that_says_so_culls_meshes_and_free_quads),
        HOST_TEST(a_free_quad_lies_in_the_plane_of_its_orientation),
        HOST_TEST(a_mesh_instance_has_its_scale_and_a_unit_orientation),
        HOST_TEST(meshes_join_only_if_they_are_the_same),
        HOST_TEST(bounds_follow_the_scale_the_radius_and_the_margin),
        HOST_TEST(lights_are_in_the_world_and_in_no_batch),
        HOST_TEST(a_light_out_of_view_counts_if_it_reaches_into_it),
        HOST_TEST(an_old_hosts_shorter_batch_still_makes_quads),
        HOST_TEST(unused_attributes_are_no_members_and_take_no_memory_after_a_reload),
    };
    return cmocka_run_group_tests(tests, start_looking, stop_looking);
}
