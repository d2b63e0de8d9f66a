/* What vectors must not change. The shapes themselves are tested in draw/ and gl/, and other
 * platforms' bits in ahead_of_time_test. */
#include "runtime/quads/plan.h"
#include "tests/runtime/quads/awkward_batches.h"
#include "tests/support/support.h"

#include <string.h>

enum { BATCHES = 3000, VERTICES = 4 * AWKWARD_PARTICLES };

static size_t quads_of(const struct awkward_batch *made, mote_vertex *vertices)
{
    return mote_batch_quads(&made->batch, &made->camera, 500, vertices);
}

static void the_width_of_the_vectors_changes_no_bit(void **state)
{
    (void)state;
    for (uint32_t number = 0; number < BATCHES; number++) {
        struct awkward_batch made;
        mote_vertex widest[VERTICES], narrow[VERTICES];
        make_awkward_batch(&made, number);
        const struct quad_plan plan = plan_quads(&made.batch, &made.camera, 500);
        const size_t count = write_quads_baseline(&plan, narrow);
        assert_int_equal(quads_of(&made, widest), count);
        assert_memory_equal(widest, narrow, 4 * count * sizeof *narrow);
    }
}

/* A ribbon's quad needs two particles. */
static void a_quad_does_not_depend_on_the_other_particles(void **state)
{
    (void)state;
    for (uint32_t number = 0; number < BATCHES; number++) {
        struct awkward_batch made;
        mote_vertex together[VERTICES], alone[VERTICES];
        make_awkward_batch(&made, number);
        const size_t count = quads_of(&made, together), particles = made.batch.count;
        const mote_shape shape = made.billboard.shape;
        made.batch.count = shape == MOTE_SHAPE_RIBBON || shape == MOTE_SHAPE_STRIP ? 2 : 1;
        size_t written = 0;
        for (size_t i = 0; i + made.batch.count <= particles; i++) {
            made.batch.instances = made.instances + i;
            made.batch.headings = made.headings + i;
            made.batch.orientations = made.orientations + i;
            made.batch.strip = made.strip + i;
            written += quads_of(&made, alone + 4 * written);
        }
        assert_int_equal(written, count);
        assert_memory_equal(together, alone, 4 * count * sizeof *alone);
    }
}

static void only_the_quads_are_written_and_all_are_finite(void **state)
{
    (void)state;
    for (uint32_t number = 0; number < BATCHES; number++) {
        struct awkward_batch made;
        mote_vertex vertices[VERTICES + 32] = {0};
        make_awkward_batch(&made, number);
        const size_t end = 4 * quads_of(&made, vertices);
        for (const mote_vertex *one = vertices; one < vertices + end; one++)
            assert_true(isfinite(one->position[0] + one->position[1] + one->position[2] +
                                 one->uv[0] + one->uv[1]));
        assert_memory_equal(vertices + end, (mote_vertex[32]){0}, sizeof(mote_vertex[32]));
    }
}

/* One particle of size 2 at the origin, which faces the camera. */
static void make_plain_batch(struct awkward_batch *made)
{
    make_awkward_batch(made, 0);
    made->billboard = (mote_billboard){.shape = MOTE_SHAPE_FACING, .rotate_vertices = true};
    made->instances[0] = (mote_instance){.size = {2, 2}};
    made->batch.count = 1;
    for (size_t i = 0; i < 16; i++)
        made->batch.model[i] = i % 5 == 0;
}

static void a_rotation_is_right_to_a_millionth_after_any_number_of_turns(void **state)
{
    (void)state;
    struct awkward_batch made;
    mote_vertex quad[4];
    make_plain_batch(&made);
    for (int i = -3000; i <= 3000; i++) {
        const float degrees = made.instances[0].rotation = (float)i * (i % 2 ? 0.25F : 333.3F);
        const double angle = fmod(degrees, 360) * RADIANS_IN_A_TURN / 360;
        quads_of(&made, quad);
        assert_true(fabs(quad[1].position[0] - (cos(angle) + sin(angle))) < 1e-6);
        assert_true(fabs(quad[1].position[1] - (cos(angle) - sin(angle))) < 1e-6);
    }
    static const float wild[] = {3e9F, -7e20F, 3e38F, INFINITY, NAN};
    for (size_t i = 0; i < sizeof wild / sizeof *wild; i++) {
        made.instances[0].rotation = wild[i];
        quads_of(&made, quad);
        assert_true(fabsf(hypotf(quad[1].position[0], quad[1].position[1]) - sqrtf(2)) < 1e-5F);
    }
}

static void each_frame_finds_its_cell_in_a_large_sheet(void **state)
{
    (void)state;
    enum { COLUMNS = 255, ROWS = 253 };
    struct awkward_batch made;
    mote_vertex quad[4];
    make_plain_batch(&made);
    made.billboard.sheet_columns = COLUMNS;
    made.billboard.sheet_rows = ROWS;
    for (uint32_t frame = 0; frame < 2 * COLUMNS * ROWS; frame++) {
        made.instances[0].frame = frame;
        quads_of(&made, quad);
        assert_int_equal(lroundf(quad[0].uv[0] * COLUMNS), frame % COLUMNS);
        assert_int_equal(lroundf(quad[0].uv[1] * ROWS), frame / COLUMNS % ROWS);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_width_of_the_vectors_changes_no_bit),
        cmocka_unit_test(a_quad_does_not_depend_on_the_other_particles),
        cmocka_unit_test(only_the_quads_are_written_and_all_are_finite),
        cmocka_unit_test(a_rotation_is_right_to_a_millionth_after_any_number_of_turns),
        cmocka_unit_test(each_frame_finds_its_cell_in_a_large_sheet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
