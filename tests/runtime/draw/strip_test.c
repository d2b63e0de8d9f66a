/* Ribbons that lie across their particles' facing, or whose u follows their length. */
#include "tests/runtime/draw/looking.h"

#include <math.h>

#define RIBBON "renderer ribbon\n particle_width 2\n quota 100\n"
#define UNEVEN BURST(3) "on spawn { position.x = id * id }\n"

/* Two strands, of which each gains a particle in each step of 0.1 s, and soon loses one too. A
 * particle is `pace` along X from the one before. */
#define TRAILS                                                                                 \
    RIBBON "ribbon_uv tile 2\n param pace = 0.75\n"                                            \
           "emitter Point { velocity 0\n time_to_live 0.45\n emission_rate 20 }\n"             \
           "on spawn { strand = id % 2; position = vec3(floor(id / 2) * pace * (1 + strand), " \
           "strand, 0) }\n"

static void expect_u(const mote_batch *batch, float first, float second, float third)
{
    assert_int_equal(batch->billboard->shape, MOTE_SHAPE_STRIP);
    assert_floats(((float[]){batch->strip[0].u, batch->strip[1].u, batch->strip[2].u}), 3, first,
                  second, third);
}

static void u_runs_by_points_by_length_or_by_tiles(void **state)
{
    (void)state;
    const mote_batch *plain =
        only_batch(start_stepped(RIBBON "ribbon_uv points\n ribbon_facing camera\n" UNEVEN));
    assert_int_equal(plain->billboard->shape, MOTE_SHAPE_RIBBON);
    assert_null(plain->strip);
    expect_u(only_batch(start_stepped(RIBBON "ribbon_facing self\n" UNEVEN)), 0, 0.5F, 1);
    expect_u(only_batch(start_stepped("ribbon_uv length\n" RIBBON UNEVEN)), 0, 0.25F, 1);
    expect_u(only_batch(start_stepped(RIBBON "ribbon_uv length\n" BURST(3))), 0, 0.5F, 1);
    expect_u(only_batch(start_stepped(RIBBON "ribbon_uv tile 0.5\n" UNEVEN)), 0, 2, 8);
    mote_vertex vertices[4 * 3];
    assert_int_equal(quads_of(batch_number(0), vertices), 2);
    assert_floats(vertices[5].uv, 2, 8, 0);
    assert_floats(vertices[5].position, 3, 4, 1, 0);
}

static void tiles_keep_their_length_as_the_strip_stretches(void **state)
{
    (void)state;
    mote_effect *effect =
        start_stepped(RIBBON "ribbon_uv tile 2\n" BURST(3) "on update { position.x = id * age }");
    host_step(effect, 1, 4);
    expect_u(only_batch(effect), 0, 2, 4);
}

static void a_strip_lies_across_the_facing_unless_that_is_zero_or_along_it(void **state)
{
    (void)state;
    const mote_batch *batch = only_batch(start_stepped(
        RIBBON
        "ribbon_facing self\n" UNEVEN
        "on spawn { facing = id == 0 ? vec3(0, 5, 0) : id == 1 ? vec3(0) : vec3(1, 0, 0) }"));
    mote_vertex vertices[4 * 3];
    assert_int_equal(quads_of(batch, vertices), 2);
    assert_floats(vertices[0].position, 3, 0, 0, -1);
    assert_floats(vertices[2].position, 3, 0, 0, 1);
    assert_floats(vertices[1].position, 3, 1, 1, 0);
    assert_floats(vertices[5].position, 3, 4, 1, 0);
}

static void tiles_stay_within_their_cell_of_a_sheet(void **state)
{
    (void)state;
    const mote_batch *batch =
        only_batch(start_stepped(RIBBON "texture_sheet_size 1 4\n ribbon_uv tile 2\n" BURST(
            5) "on spawn { position.x = id; frame = 1 }"));
    mote_vertex vertices[4 * 5];
    assert_int_equal(quads_of(batch, vertices), 4);
    for (size_t i = 0; i < 4; i++) {
        assert_float_equal(vertices[4 * i].uv[0], 0.25F + 0.125F * (float)(i % 2), 1e-5);
        assert_float_equal(vertices[4 * i + 1].uv[0], 0.375F + 0.125F * (float)(i % 2), 1e-5);
    }
}

static void expect_u_at_half_of_x(mote_effect *effect)
{
    const mote_batch *batch = only_batch(effect);
    assert_in_range(batch->count, 8, 10);
    assert_true(batch->instances[0].position[0] > 0);
    for (size_t i = 0; i < batch->count; i++)
        assert_float_equal(batch->strip[i].u, batch->instances[i].position[0] / 2, 1e-4);
}

static void tiles_stay_put_as_particles_come_and_go_unseen_and_across_a_reload(void **state)
{
    (void)state;
    mote_effect *effect = host_start(TRAILS);
    host_step(effect, 12, 0.1F);
    expect_u_at_half_of_x(effect);
    reload(effect, "attribute added = 1\n" TRAILS);
    expect_u_at_half_of_x(effect);
    host_step(effect, 9, 0.1F);
    expect_u_at_half_of_x(effect);
}

static void tiles_stay_precise_after_a_long_way(void **state)
{
    (void)state;
    /* To and fro, by 12.375 tiles at each step: 250,000 tiles in all. */
    mote_effect *effect =
        host_start(RIBBON "ribbon_uv tile 2\n on spawn { position.x = id % 2 * 24.75 }\n"
                          "emitter Point { velocity 0\n time_to_live 0.5\n emission_rate 8 }");
    host_step(effect, 20001, 0.125F);
    const mote_batch *batch = only_batch(effect);
    const struct floats ids = host_read(effect, "id");
    assert_true(ids.values[0] > 19000);
    for (size_t i = 0; i < batch->count; i++) {
        assert_true(batch->strip[i].u < 400);
        assert_float_equal(fmod(batch->strip[i].u, 1), fmod(ids.values[i] * 12.375, 1), 1e-4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(u_runs_by_points_by_length_or_by_tiles),
        HOST_TEST(tiles_keep_their_length_as_the_strip_stretches),
        HOST_TEST(a_strip_lies_across_the_facing_unless_that_is_zero_or_along_it),
        HOST_TEST(tiles_stay_within_their_cell_of_a_sheet),
        HOST_TEST(tiles_stay_put_as_particles_come_and_go_unseen_and_across_a_reload),
        HOST_TEST(tiles_stay_precise_after_a_long_way),
    };
    return cmocka_run_group_tests(tests, start_looking, stop_looking);
}
