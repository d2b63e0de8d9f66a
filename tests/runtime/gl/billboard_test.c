/* Where particles are drawn, and which way round. */
#include "tests/support/canvas.h"
#include "tests/support/materials.h"

#include <math.h>

/* Of a picture of quarters.png that is centred at x, y. */
#define assert_quarters(canvas, x, y, top_left, top_right, bottom_left, bottom_right) \
    (assert_colour(canvas, (x) - 6, (y) + 5, top_left),                               \
     assert_colour(canvas, (x) + 5, (y) + 5, top_right),                              \
     assert_colour(canvas, (x) - 6, (y) - 6, bottom_left),                            \
     assert_colour(canvas, (x) + 5, (y) - 6, bottom_right))

#define assert_upright(canvas, x, y) assert_quarters(canvas, x, y, RED, GREEN, BLUE, YELLOW)

static void set_vector(float vector[3], float x, float y, float z)
{
    memcpy(vector, (float[]){x, y, z}, sizeof(float[3]));
}

static void redraw(struct canvas *canvas, const struct scene *scene)
{
    canvas_clear(canvas, BLACK);
    canvas_draw(canvas, &scene->batch);
}

/* At the origin, a unit is still a pixel. */
static mote_camera camera_at(float x, float y, float z)
{
    return mote_camera_look_at((float[]){32 * x, 32 * y, 32 * z}, (float[]){0, 0, 0}, 90, 1);
}

static void a_billboard_faces_any_camera(void **state)
{
    struct canvas *canvas = canvas_for(state);
    struct scene scene;
    scene_start(&scene, quarters(""));
    const mote_camera cameras[] = {canvas->camera,
                                   camera_at(0, 0, 1),
                                   camera_at(-1, 0, 0),
                                   camera_at(0, 1, 0),
                                   camera_at(0, -1, 0),
                                   mote_camera_flat(-32, 32, 32, -32),
                                   mote_camera_flat(32, -32, -32, 32)};
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        canvas->camera = cameras[i];
        redraw(canvas, &scene);
        assert_upright(canvas, 0, 0);
        assert_int_equal(canvas_ink(canvas), 32 * 32);
    }
}

static void a_flat_camera_may_have_y_downwards(void **state)
{
    struct canvas *canvas = canvas_for(state);
    struct scene scene;
    scene_start(&scene, quarters(""));
    canvas->camera = mote_camera_flat(0, 64, 64, 0);
    set_vector(scene.instances[0].position, 16, 16, 0);
    redraw(canvas, &scene);
    assert_upright(canvas, -16, 16);

    scene.billboard.shape = MOTE_SHAPE_ORIENTED_SELF;
    set_vector(scene.headings[0].direction, 0, -1, 0);
    redraw(canvas, &scene);
    assert_upright(canvas, -16, 16);
}

static void a_flipped_projection_culls_nothing_more(void **state)
{
    struct canvas *canvas = canvas_for(state);
    struct scene scene;
    scene_start(&scene, quarters(""));
    canvas->camera.projection[5] *= -1;
    redraw(canvas, &scene);
    assert_quarters(canvas, 0, 0, BLUE, YELLOW, RED, GREEN);
}

static void the_origin_moves_the_quad_and_is_its_pivot(void **state)
{
    struct canvas *canvas = canvas_for(state);
    struct scene scene;
    scene_start(&scene, quarters(""));
    scene.billboard.centre[0] = scene.billboard.centre[1] = 0.5F;
    redraw(canvas, &scene);
    assert_upright(canvas, 16, 16);

    scene.billboard.rotate_vertices = true;
    scene.instances[0].rotation = 90;
    redraw(canvas, &scene);
    assert_quarters(canvas, 16, -16, BLUE, RED, YELLOW, GREEN);
}

static void the_texture_turns_anticlockwise_in_a_still_quad(void **state)
{
    struct canvas *canvas = canvas_for(state);
    struct scene scene;
    scene_start(&scene, quarters(""));
    scene.instances[0].rotation = 90;
    redraw(canvas, &scene);
    assert_quarters(canvas, 0, 0, GREEN, YELLOW, RED, BLUE);

    /* The corners now reach into the next repeat. */
    scene.instances[0].rotation = 45;
    redraw(canvas, &scene);
    assert_int_equal(canvas_ink(canvas), 32 * 32);
    assert_colour(canvas, 0, 10, GREEN);
    assert_colour(canvas, 11, 15, RED);
}

static void an_oriented_quad_stands_along_its_direction(void **state)
{
    struct canvas *canvas = canvas_for(state);
    struct scene scene;
    scene_start(&scene, quarters(""));
    scene.billboard.shape = MOTE_SHAPE_ORIENTED_SELF;
    set_vector(scene.headings[0].direction, 7, 0, 0);
    redraw(canvas, &scene);
    assert_quarters(canvas, 0, 0, BLUE, RED, YELLOW, GREEN);
    assert_int_equal(canvas_ink(canvas), 32 * 32);

    /* Unlike a particle's own, a common direction's length counts. */
    scene.billboard.shape = MOTE_SHAPE_ORIENTED_COMMON;
    scene.batch.headings = NULL;
    set_vector(scene.billboard.common_direction, 0, 0.5F, 0);
    redraw(canvas, &scene);
    assert_upright(canvas, 0, 0);
    assert_int_equal(canvas_ink(canvas), 32 * 16);
}

static void a_perpendicular_quad_is_seen_from_one_side(void **state)
{
    static const struct {
        const char *cull;
        bool shows_front, shows_back;
    } cases[] = {{"clockwise", true, false}, {"anticlockwise", false, true}, {"none", true, true}};
    struct canvas *canvas = canvas_for(state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct scene scene;
        scene_start(&scene, unlit("cull_hardware %s", cases[i].cull));
        scene.billboard.shape = MOTE_SHAPE_PERPENDICULAR_COMMON;
        redraw(canvas, &scene);
        assert_int_equal(canvas_ink(canvas), cases[i].shows_front ? 32 * 32 : 0);

        scene.billboard.shape = MOTE_SHAPE_PERPENDICULAR_SELF;
        set_vector(scene.headings[0].direction, 0, 0, -3);
        redraw(canvas, &scene);
        assert_int_equal(canvas_ink(canvas), cases[i].shows_back ? 32 * 32 : 0);
    }
}

static void a_heading_of_any_length_gives_the_same_quad(void **state)
{
    static const float lengths[] = {1e-44F, 1e-38F, 1e-30F, 1e-21F, 1e19F, 3e38F};
    struct canvas *canvas = canvas_for(state);
    struct scene scene;
    scene_start(&scene, quarters(""));
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        scene.billboard.shape = MOTE_SHAPE_ORIENTED_SELF;
        set_vector(scene.headings[0].direction, -lengths[i], 0, 0);
        redraw(canvas, &scene);
        assert_quarters(canvas, 0, 0, GREEN, YELLOW, RED, BLUE);
        assert_int_equal(canvas_ink(canvas), 32 * 32);

        /* Turned by 45 degrees, it is 22.6 pixels wide. */
        scene.billboard.shape = MOTE_SHAPE_PERPENDICULAR_SELF;
        set_vector(scene.headings[0].direction, lengths[i], 0, lengths[i]);
        redraw(canvas, &scene);
        assert_upright(canvas, 0, 0);
        assert_int_equal(canvas_ink(canvas), 22 * 32);
    }
}

static void a_particle_with_no_heading_faces_the_camera(void **state)
{
    static const float none[] = {0, NAN, INFINITY};
    struct canvas *canvas = canvas_for(state);
    struct scene scene;
    scene_start(&scene, quarters(""));
    canvas->camera = camera_at(-1, 0, 0);
    for (size_t i = 0; i < 2 * COUNT_OF(none); i++) {
        scene.billboard.shape = i % 2 ? MOTE_SHAPE_ORIENTED_SELF : MOTE_SHAPE_PERPENDICULAR_SELF;
        set_vector(scene.headings[0].direction, none[i / 2], 0, 0);
        redraw(canvas, &scene);
        assert_upright(canvas, 0, 0);
        assert_int_equal(canvas_ink(canvas), 32 * 32);
    }
}

static void a_quad_may_face_along_its_up_vector(void **state)
{
    /* The last two are parallel only to within rounding. */
    static const float directions[][3] = {{0, 1, 0},  {0, -1, 0},           {1, 0, 0},
                                          {0, 0, -1}, {0.48F, 0.6F, 0.64F}, {1e-7F, 1, 0}};
    struct canvas *canvas = canvas_for(state);
    struct scene scene;
    scene_start(&scene, quarters(""));
    for (size_t i = 0; i < 4 * COUNT_OF(directions); i++) {
        const float *direction = directions[i / 4];
        const float up = i & 2 ? -1 : 1;
        scene.billboard.shape =
            i & 1 ? MOTE_SHAPE_PERPENDICULAR_SELF : MOTE_SHAPE_PERPENDICULAR_COMMON;
        set_vector(scene.billboard.common_up, up * direction[0], up * direction[1],
                   up * direction[2]);
        set_vector(scene.billboard.common_direction, direction[0], direction[1], direction[2]);
        set_vector(scene.headings[0].direction, 7 * direction[0], 7 * direction[1],
                   7 * direction[2]);
        canvas->camera = camera_at(direction[0], direction[1], direction[2]);
        redraw(canvas, &scene);
        assert_in_range(canvas_ink(canvas), 31 * 31, 33 * 33);
        if (i < 4)
            assert_upright(canvas, 0, 0);
    }
}

static void a_streak_along_the_view_shows_its_side(void **state)
{
    struct canvas *canvas = canvas_for(state);
    struct scene scene;
    scene_start(&scene, unlit(" "));
    canvas->camera = camera_at(0, 0, 1);
    scene.batch.count = 3;
    for (size_t i = 0; i < 3; i++) {
        scene.instances[i] = (mote_instance){.colour = {255, 255, 255, 255}, .size = {8, 16}};
        set_vector(scene.headings[i].direction, 0, 0, 5);
    }
    scene.instances[1].position[0] = 16;
    scene.instances[2].position[1] = -16;
    for (int is_own = 0; is_own < 2; is_own++) {
        scene.billboard.shape = is_own ? MOTE_SHAPE_ORIENTED_SELF : MOTE_SHAPE_ORIENTED_COMMON;
        redraw(canvas, &scene);
        assert_colour(canvas, 17, 2, WHITE);
        assert_colour(canvas, 2, -18, WHITE);
        /* The one that points at the eye is seen edge on. */
        assert_colour(canvas, 0, 0, BLACK);
    }
}

static void accurate_facing_holds_straight_above_the_eye(void **state)
{
    struct canvas *canvas = canvas_for(state);
    struct scene scene;
    scene_start(&scene, unlit(" "));
    canvas->camera = camera_at(0, 0, 1);
    scene.billboard.accurate_facing = true;
    scene.instances[0] = (mote_instance){{0, 8, 32}, {255, 255, 255, 255}, .size = {64, 64}};
    /* It is a ceiling, whose far edge is 8 pixels above the horizon. */
    redraw(canvas, &scene);
    assert_colour(canvas, 0, 12, WHITE);
    assert_colour(canvas, 0, 4, BLACK);
}

static void a_camera_may_look_all_but_straight_down(void **state)
{
    struct canvas *canvas = canvas_for(state);
    struct scene scene;
    scene_start(&scene, quarters(""));
    set_vector(scene.instances[0].position, 12, 0, 0);
    for (int exponent = -40; exponent < -4; exponent++) {
        canvas->camera = camera_at(0, 1, powf(10, (float)exponent));
        redraw(canvas, &scene);
        assert_near(canvas->camera.view[0], 1, 1e-6);
        assert_upright(canvas, 12, 0);
    }
}

static void a_model_that_flattens_z_still_shows_streaks(void **state)
{
    struct canvas *canvas = canvas_for(state);
    struct scene scene;
    scene_start(&scene, quarters(""));
    scene.batch.model[10] = 0;
    scene.billboard.shape = MOTE_SHAPE_ORIENTED_SELF;
    set_vector(scene.headings[0].direction, 7, 0, 0);
    redraw(canvas, &scene);
    assert_quarters(canvas, 0, 0, BLUE, RED, YELLOW, GREEN);
}

static void a_floor_through_the_camera_keeps_its_perspective(void **state)
{
    struct canvas *canvas = canvas_for(state);
    struct scene scene;
    scene_start(&scene, quarters(""));
    canvas->camera = camera_at(0, 0, 1);
    scene.billboard.shape = MOTE_SHAPE_PERPENDICULAR_COMMON;
    set_vector(scene.billboard.common_direction, 0, 1, 0);
    set_vector(scene.billboard.common_up, 0, 0, -1);
    scene.instances[0] = (mote_instance){{0, -16, 0}, {255, 255, 255, 255}, .size = {96, 96}};
    redraw(canvas, &scene);
    /* Its middle is 16 pixels below the horizon. */
    assert_quarters(canvas, 0, -16, RED, GREEN, BLUE, YELLOW);
    assert_colour(canvas, -6, -14, RED);
    assert_colour(canvas, -6, -19, BLUE);
    assert_colour(canvas, 0, -4, BLACK);
}

static void accurate_facing_turns_to_the_eye(void **state)
{
    struct canvas *canvas = canvas_for(state);
    struct scene scene;
    scene_start(&scene, unlit(" "));
    canvas->camera = camera_at(0, 0, 1);
    scene.instances[0] = (mote_instance){{20, 0, 0}, {255, 255, 255, 255}, .size = {16, 16}};
    redraw(canvas, &scene);
    assert_colour(canvas, 29, 0, BLACK);
    scene.billboard.accurate_facing = true;
    redraw(canvas, &scene);
    assert_colour(canvas, 29, 0, WHITE);
}

static void a_frame_picks_a_cell_of_the_sheet(void **state)
{
    static const uint32_t cells[] = {RED, GREEN, BLUE, YELLOW};
    struct canvas *canvas = canvas_for(state);
    struct scene scene;
    scene_start(&scene, quarters(""));
    scene.billboard.sheet_rows = scene.billboard.sheet_columns = 2;
    for (uint32_t i = 0; i < COUNT_OF(cells); i++) {
        scene.instances[0].frame = i;
        redraw(canvas, &scene);
        assert_quarters(canvas, 0, 0, cells[i], cells[i], cells[i], cells[i]);
    }
    scene.billboard.sheet_rows = 1;
    scene.instances[0].frame = 1;
    redraw(canvas, &scene);
    assert_quarters(canvas, 0, 0, GREEN, GREEN, YELLOW, YELLOW);
}

static void a_model_moves_and_stretches_quads_but_leaves_them_facing(void **state)
{
    static const float quarter_turn_and_stretch[] = {0, 0, -1, 0, 0, 0.5F, 0, 0,
                                                     1, 0, 0,  0, 0, 8,    0, 1};
    struct canvas *canvas = canvas_for(state);
    struct scene scene;
    scene_start(&scene, quarters(""));
    memcpy(scene.batch.model, quarter_turn_and_stretch, sizeof scene.batch.model);
    set_vector(scene.instances[0].position, 0, 0, 10);
    redraw(canvas, &scene);
    assert_upright(canvas, 10, 8);
    assert_int_equal(canvas_ink(canvas), 32 * 16);
}

static void the_pass_sizes_a_point_sprite(void **state)
{
    static const struct {
        const char *lines;
        size_t side;
    } cases[] = {
        {"point_size 10", 10},
        {"point_size 10\npoint_size_max 6", 6},
        {"point_size 2\npoint_size_min 4", 4},
        {"point_size 8\npoint_size_attenuation on 0 0 1", 8},
        {"point_size 2\npoint_size_attenuation on", 16},
    };
    struct canvas *canvas = canvas_for(state);
    canvas->camera = camera_at(0, 0, 2);
    struct scene scene;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scene_start(&scene, unlit("%s", cases[i].lines));
        scene.billboard.shape = MOTE_SHAPE_POINT_SPRITE;
        redraw(canvas, &scene);
        assert_int_equal(canvas_ink(canvas), cases[i].side * cases[i].side);
    }
    const char *format =
        "point_size 24\npoint_sprites %s\ntexture_unit { texture quarters.png\nfiltering none }";
    scene.batch.material = unlit(format, "on");
    redraw(canvas, &scene);
    assert_upright(canvas, 0, 0);
    scene.batch.material = unlit(format, "off");
    redraw(canvas, &scene);
    assert_quarters(canvas, 0, 0, RED, RED, RED, RED);
}

static void a_ribbon_joins_the_particles_of_each_strand(void **state)
{
    struct canvas *canvas = canvas_for(state);
    struct scene scene;
    scene_start(&scene, quarters(""));
    scene.billboard.shape = MOTE_SHAPE_RIBBON;
    scene.batch.count = 4;
    for (size_t i = 0; i < 4; i++) {
        set_vector(scene.instances[i].position, i % 2 ? 20 : -20, i < 2 ? 16 : -16, 0);
        scene.instances[i].size[0] = 16;
        scene.headings[i] = (mote_heading){{1, 0, 0}, (float)(i % 2)};
    }
    redraw(canvas, &scene);
    assert_upright(canvas, 0, 16);
    assert_upright(canvas, 0, -16);
    assert_int_equal(canvas_ink(canvas), 2 * 40 * 16);
}

static void a_ribbon_keeps_its_width_whatever_its_tangent(void **state)
{
    static const float tangents[][3] = {{0, 0, 0}, {0, 0, 4}, {1e-30F, 0, 0}, {1e30F, 0, 0}};
    struct canvas *canvas = canvas_for(state);
    struct scene scene;
    scene_start(&scene, unlit(" "));
    scene.billboard.shape = MOTE_SHAPE_RIBBON;
    scene.batch.count = 2;
    scene.instances[0].position[0] = -20;
    scene.headings[0] = (mote_heading){{1, 0, 0}, 0};
    for (size_t i = 0; i < COUNT_OF(tangents); i++) {
        scene.headings[1] = (mote_heading){{tangents[i][0], tangents[i][1], tangents[i][2]}, 1};
        redraw(canvas, &scene);
        assert_int_equal(canvas_ink(canvas), 20 * 32);
    }
    /* One that has not moved has no length to show. */
    scene.instances[0].position[0] = 0;
    scene.headings[1] = (mote_heading){.along = 1};
    redraw(canvas, &scene);
    assert_int_equal(canvas_ink(canvas), 0);
}

static void a_long_batch_has_no_gap_between_chunks(void **state)
{
    enum { COUNT = QUADS_PER_CHUNK + 2 };
    static mote_instance instances[COUNT];
    static mote_heading headings[COUNT];
    struct canvas *canvas = canvas_for(state);
    struct scene scene;
    scene_start(&scene, unlit("scene_blend add\ndepth_write off"));
    /* All but the last three are out of sight. */
    for (size_t i = 0; i < COUNT; i++) {
        float x = 16 - 16 * (float)(COUNT - 1 - i);
        instances[i] = (mote_instance){{x, 0, 0}, {64, 64, 64, 255}, .size = {8, 8}};
        headings[i] = (mote_heading){{1, 0, 0}, i > 0};
    }
    scene.batch.instances = instances;
    scene.batch.headings = headings;
    scene.batch.count = COUNT;
    redraw(canvas, &scene);
    for (int x = -16; x <= 16; x += 16)
        assert_colour(canvas, x, 0, 0x404040);

    scene.billboard.shape = MOTE_SHAPE_RIBBON;
    redraw(canvas, &scene);
    for (int x = -24; x < 16; x += 16)
        assert_colour(canvas, x, 2, 0x404040);
}

static void wild_numbers_spoil_no_other_particle(void **state)
{
    static const float wild[] = {NAN, INFINITY, -INFINITY, 3e38F, 1e-42F};
    struct canvas *canvas = canvas_for(state);
    canvas->camera = camera_at(0, 0, 1);
    for (size_t i = 0; i < COUNT_OF(wild); i++) {
        struct scene scene;
        scene_start(&scene, quarters(""));
        scene.batch.count = 4;
        scene.instances[0].position[0] = wild[i];
        scene.instances[1].size[0] = wild[i];
        scene.instances[2].rotation = wild[i];
        scene.instances[3].position[2] = 1;
        redraw(canvas, &scene);
        assert_upright(canvas, 0, 0);
    }
}

static void draw_awkward_scene(enum canvas_kind kind, unsigned variant, struct canvas *result)
{
    static const float model[] = {0.8F, 0.6F, 0, 0, -0.9F, 1.2F, 0, 0, 0, 0, 1, 0, 2, -3, 1, 1};
    struct canvas *canvas = canvas_open(kind, NULL);
    struct scene scene;
    scene_start(&scene, quarters(""));
    canvas->camera = camera_at(0.4F, 0.5F, 1);
    memcpy(scene.batch.model, model, sizeof model);
    scene.billboard = (mote_billboard){.shape = variant / 4,
                                       .rotate_vertices = variant & 1,
                                       .accurate_facing = variant & 2,
                                       .centre = {0.5F, -0.25F},
                                       .common_direction = {0.3F, 0.6F, 1},
                                       .common_up = {0.2F, 1, 0},
                                       .sheet_rows = 1,
                                       .sheet_columns = 2};
    scene.instances[0] = (mote_instance){{-6, 4, 2}, {255, 255, 255, 255}, {24, 18}, -395, 1};
    set_vector(scene.headings[0].direction, -2, 3, 3);
    canvas_draw(canvas, &scene.batch);
    *result = *canvas;
}

static void quads_agree_with_instances(void **state)
{
    (void)state;
    for (unsigned variant = 0; variant < 4 * MOTE_SHAPE_POINT_SPRITE; variant++) {
        static struct canvas instanced, quads;
        draw_awkward_scene(CANVAS_INSTANCED, variant, &instanced);
        draw_awkward_scene(CANVAS_QUADS, variant, &quads);
        size_t differences = 0;
        for (size_t y = 0; y < CANVAS_SIDE; y++)
            for (size_t x = 0; x < CANVAS_SIDE; x++)
                differences += memcmp(instanced.pixels[y][x], quads.pixels[y][x], 3) != 0;
        assert_true(canvas_ink(&quads) > 100);
        assert_in_range(differences, 0, 2);
    }
}

static void bad_cameras_and_batches_give_something_harmless(void **state)
{
    (void)state;
    const float origin[3] = {0};
    const mote_camera cameras[] = {mote_camera_look_at(origin, origin, NAN, 0),
                                   mote_camera_look_at(NULL, NULL, 180, -1),
                                   mote_camera_flat(0, 0, 0, 0)};
    for (size_t i = 0; i < COUNT_OF(cameras); i++)
        for (size_t k = 0; k < 16; k++)
            assert_true(isfinite(cameras[i].view[k]) && isfinite(cameras[i].projection[k]));

    struct scene scene;
    mote_vertex vertices[4];
    scene_start(&scene, quarters(""));
    assert_int_equal(mote_batch_quads(&scene.batch, cameras, 1, vertices), 1);
    assert_int_equal(mote_batch_quads(NULL, cameras, 1, vertices), 0);
    assert_int_equal(mote_batch_quads(&scene.batch, NULL, 1, vertices), 0);
    assert_int_equal(mote_batch_quads(&scene.batch, cameras, 1, NULL), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ALL_TESTS(a_billboard_faces_any_camera),
        ALL_TESTS(a_flat_camera_may_have_y_downwards),
        ALL_TESTS(a_flipped_projection_culls_nothing_more),
        ALL_TESTS(the_origin_moves_the_quad_and_is_its_pivot),
        ALL_TESTS(the_texture_turns_anticlockwise_in_a_still_quad),
        ALL_TESTS(an_oriented_quad_stands_along_its_direction),
        ALL_TESTS(a_perpendicular_quad_is_seen_from_one_side),
        ALL_TESTS(a_heading_of_any_length_gives_the_same_quad),
        ALL_TESTS(a_particle_with_no_heading_faces_the_camera),
        ALL_TESTS(a_quad_may_face_along_its_up_vector),
        ALL_TESTS(a_streak_along_the_view_shows_its_side),
        ALL_TESTS(accurate_facing_holds_straight_above_the_eye),
        ALL_TESTS(a_camera_may_look_all_but_straight_down),
        ALL_TESTS(a_model_that_flattens_z_still_shows_streaks),
        ALL_TESTS(a_floor_through_the_camera_keeps_its_perspective),
        ALL_TESTS(accurate_facing_turns_to_the_eye),
        ALL_TESTS(a_frame_picks_a_cell_of_the_sheet),
        ALL_TESTS(a_model_moves_and_stretches_quads_but_leaves_them_facing),
        ALL_TESTS(the_pass_sizes_a_point_sprite),
        ALL_TESTS(a_ribbon_joins_the_particles_of_each_strand),
        ALL_TESTS(a_ribbon_keeps_its_width_whatever_its_tangent),
        ALL_TESTS(a_long_batch_has_no_gap_between_chunks),
        ALL_TESTS(wild_numbers_spoil_no_other_particle),
        cmocka_unit_test(quads_agree_with_instances),
        cmocka_unit_test(bad_cameras_and_batches_give_something_harmless),
    };
    return cmocka_run_group_tests(tests, start_graphics, stop_graphics);
}
