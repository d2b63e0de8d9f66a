/* Meshes and strips, as OpenGL draws them. */
#include "tests/support/gl_spy.h"
#include "tests/support/host.h"
#include "tests/support/materials.h"
#include "tests/support/probe.h"

#include <math.h>

static struct probe probe;

static void set_scale(mote_instance *instance, const float scale[3])
{
    instance->size[0] = scale[0];
    instance->size[1] = scale[1];
    instance->rotation = scale[2];
}

static void a_mesh_is_scaled_then_turned_then_put_through_the_model(void **state)
{
    struct canvas *canvas = canvas_for(state);
    probe_start(&probe, quarters(""), MOTE_SHAPE_MESH);
    set_scale(&probe.scene.instances[0], (float[]){40, 4, 1});
    probe.scene.instances[0].position[0] = 5;
    probe.orientations[0] = (mote_orientation){{0, 0, sqrtf(0.5F), sqrtf(0.5F)}};
    probe.scene.batch.model[0] = 2;
    probe.scene.batch.model[13] = 3;
    canvas_draw(canvas, &probe.scene.batch);
    assert_int_equal(canvas_ink(canvas), 8 * 40);
    assert_colour(canvas, 6, -17, RED);
    assert_colour(canvas, 6, 22, GREEN);
    assert_colour(canvas, 13, 22, YELLOW);
}

static void normals_follow_any_scale(void **state)
{
    /* The mesh's own normal is (0.6, 0, 0.8). */
    static const struct {
        float scale[3], normal[3];
    } cases[] = {
        {{9, 9, 9}, {0.6F, 0, 0.8F}},   {{9, 9, 16}, {0.8F, 0, 0.6F}},
        {{-9, 9, 9}, {-0.6F, 0, 0.8F}}, {{-9, -9, -9}, {-0.6F, 0, -0.8F}},
        {{9, 9, 0}, {0, 0, 1}},         {{-9, -9, 0}, {0, 0, 1}},
    };
    struct canvas *canvas = float_canvas_for(state);
    const mote_material *material = unlit("cull_hardware none");
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const float *scale = cases[i / 2].scale, *normal = cases[i / 2].normal;
        probe_start(&probe, material, MOTE_SHAPE_MESH);
        for (size_t corner = 0; corner < 4; corner++)
            memcpy(probe.corners[corner].normal, cases[0].normal, sizeof cases[0].normal);
        set_scale(&probe.scene.instances[0], i % 2 ? (float[]){1, 1, 1} : scale);
        for (size_t axis = 0; i % 2 && axis < 3; axis++)
            probe.scene.batch.model[5 * axis] = scale[axis];
        probe_show(canvas, &probe, "mote_normal()");
        assert_shown(0, 0, normal[0], normal[1], normal[2]);
    }
}

/* The mesh's front stays towards the eye in each of these mirrors. */
enum { LEFT_MESH = 1, RIGHT_MESH = 2, MODEL = 4, VIEW = 8, PROJECTION = 16, ALL_MIRRORS = 31 };

static void draw_in_mirrors(struct canvas *canvas, const mote_material *material, unsigned mirrors)
{
    probe_start(&probe, material, MOTE_SHAPE_MESH);
    probe.scene.batch.count = 2;
    for (size_t i = 0; i < 2; i++) {
        probe.scene.instances[i].position[0] = i ? 16 : -16;
        probe.scene.instances[i].size[0] = mirrors & (i ? RIGHT_MESH : LEFT_MESH) ? -8 : 8;
    }
    probe.scene.batch.model[0] = mirrors & MODEL ? -1 : 1;
    canvas->camera.view[5] = mirrors & VIEW ? -1 : 1;
    canvas->camera.projection[5] = (mirrors & PROJECTION ? -2.0F : 2.0F) / CANVAS_SIDE;
    canvas_clear(canvas, BLACK);
    canvas_draw(canvas, &probe.scene.batch);
}

static void a_mirrored_mesh_keeps_its_front(void **state)
{
    struct canvas *canvas = canvas_for(state);
    const mote_material *fronts = unlit(" "), *backs = unlit("cull_hardware anticlockwise");
    for (unsigned mirrors = 0; mirrors <= ALL_MIRRORS; mirrors++) {
        draw_in_mirrors(canvas, fronts, mirrors);
        assert_int_equal(canvas_ink(canvas), 2 * 8 * 32);
        draw_in_mirrors(canvas, backs, mirrors);
        assert_int_equal(canvas_ink(canvas), 0);
    }
}

static void a_mesh_shows_only_its_cell_even_where_its_uv_repeat(void **state)
{
    struct canvas *canvas = canvas_for(state);
    probe_start(&probe, quarters("filtering trilinear"), MOTE_SHAPE_MESH);
    probe.scene.billboard.sheet_columns = 2;
    probe.scene.instances[0].frame = 1;
    probe.corners[1].uv[0] = probe.corners[3].uv[0] = 2.5F;
    canvas_draw(canvas, &probe.scene.batch);
    for (int x = -16; x < 16; x++) {
        assert_colour(canvas, x, 8, GREEN);
        assert_colour(canvas, x, -8, YELLOW);
    }
}

static void ten_thousand_meshes_take_one_draw_call_and_one_upload(void **state)
{
    enum { SIDE = 100, COUNT = SIDE * SIDE };
    static mote_instance instances[SIDE][SIDE];
    static mote_orientation orientations[COUNT];
    struct canvas *canvas = canvas_for(state);
    probe_start(&probe, unlit(" "), MOTE_SHAPE_MESH);
    for (size_t y = 0; y < SIDE; y++) {
        for (size_t x = 0; x < SIDE; x++) {
            instances[y][x] = (mote_instance){{(float)x / 2 - 24.5F, (float)y / 2 - 24.5F},
                                              {255},
                                              {x % 2 ? -0.5F : 0.5F, 0.5F},
                                              1,
                                              0};
            orientations[y * SIDE + x] = probe.orientations[0];
        }
    }
    probe.scene.batch.instances = instances[0];
    probe.scene.batch.orientations = orientations;
    probe.scene.batch.count = COUNT;
    const struct gl_counts *counts = spy_on(canvas);
    canvas_draw(canvas, &probe.scene.batch);
    assert_int_equal(counts->draws, 1);
    assert_int_equal(canvas_ink(canvas), 50 * 50);
    canvas_draw(canvas, &probe.scene.batch);
    assert_int_equal(counts->meshes, 2);
}

static void shapes_may_follow_each_other_in_any_order(void **state)
{
    static const mote_shape shapes[] = {MOTE_SHAPE_MESH, MOTE_SHAPE_FACING, MOTE_SHAPE_STRIP,
                                        MOTE_SHAPE_RIBBON, MOTE_SHAPE_FREE};
    struct canvas *canvas = canvas_for(state);
    const mote_material *material = quarters("");
    for (size_t i = 0; i < 2 * COUNT_OF(shapes) * COUNT_OF(shapes); i++) {
        const size_t pair = i / 2;
        probe_start(&probe, material,
                    shapes[i % 2 ? pair % COUNT_OF(shapes) : pair / COUNT_OF(shapes)]);
        canvas_clear(canvas, BLACK);
        canvas_draw(canvas, &probe.scene.batch);
        assert_colour(canvas, -8, 8, RED);
        assert_colour(canvas, 8, -8, YELLOW);
    }
}

static void a_tiled_strip_repeats_its_image_or_its_cell(void **state)
{
    struct canvas *canvas = canvas_for(state);
    for (uint32_t rows = 1; rows <= 2; rows++) {
        probe_start(&probe, quarters(""), MOTE_SHAPE_STRIP);
        probe.scene.billboard.sheet_rows = rows;
        probe.strip[0].u = 5;
        probe.strip[1].u = 7;
        canvas_draw(canvas, &probe.scene.batch);
        for (int x = -12; x < 16; x += 8)
            assert_colour(canvas, x, 8, (x + 12) % 16 ? GREEN : RED);
        assert_colour(canvas, 4, -8, rows == 1 ? BLUE : RED);
    }
}

static void a_tiled_ribbon_repeats_a_bare_image(void **state)
{
    struct canvas *canvas = canvas_for(state);
    host_load("image Halves { pixel = uv.x < 0.5 ? vec4(1, 0, 0, 1) : vec4(0, 1, 0, 1) }\n"
              "particle_system Test {\n"
              "material Halves\n renderer ribbon\n ribbon_uv tile 16\n" BURST(
                  2) "on spawn { position.x = id % 2 * 64 - 32 } }");
    mote_effect *effect = host_effect(mote_library_program(host_library(), "Test"), NULL);
    host_step(effect, 1, 0.1F);
    assert_ok(mote_renderer_draw(canvas->renderer, effect, &canvas->camera));
    canvas_read(canvas);
    for (int x = -28; x < 32; x += 16) {
        assert_colour(canvas, x, 0, RED);
        assert_colour(canvas, x + 8, 0, GREEN);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(a_mesh_is_scaled_then_turned_then_put_through_the_model, QUADS),
        CANVAS_TEST(a_mesh_is_scaled_then_turned_then_put_through_the_model, BUFFERS),
        CANVAS_TEST(a_mesh_is_scaled_then_turned_then_put_through_the_model, ES),
        CANVAS_TEST(normals_follow_any_scale, QUADS),
        CANVAS_TEST(normals_follow_any_scale, ES),
        CANVAS_TEST(a_mirrored_mesh_keeps_its_front, QUADS),
        CANVAS_TEST(a_mirrored_mesh_keeps_its_front, BUFFERS),
        CANVAS_TEST(a_mirrored_mesh_keeps_its_front, ES),
        CANVAS_TEST(a_mesh_shows_only_its_cell_even_where_its_uv_repeat, QUADS),
        CANVAS_TEST(a_mesh_shows_only_its_cell_even_where_its_uv_repeat, ES),
        CANVAS_TEST(ten_thousand_meshes_take_one_draw_call_and_one_upload, QUADS),
        CANVAS_TEST(ten_thousand_meshes_take_one_draw_call_and_one_upload, BUFFERS),
        CANVAS_TEST(ten_thousand_meshes_take_one_draw_call_and_one_upload, ES),
        GL_TESTS(shapes_may_follow_each_other_in_any_order),
        CANVAS_TEST(a_tiled_strip_repeats_its_image_or_its_cell, QUADS),
        CANVAS_TEST(a_tiled_strip_repeats_its_image_or_its_cell, BUFFERS),
        CANVAS_TEST(a_tiled_strip_repeats_its_image_or_its_cell, ES),
        CANVAS_HOST_TEST(a_tiled_ribbon_repeats_a_bare_image, QUADS, host_leave),
    };
    return cmocka_run_group_tests(tests, start_graphics, stop_graphics);
}
