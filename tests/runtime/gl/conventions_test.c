/* Each of a host's conventions, stated or found out, gives the picture that the defaults give. */
#include "tests/support/canvas.h"
#include "tests/support/host.h"
#include "tests/support/materials.h"
#include "tests/support/probe.h"

#include <math.h>

/* ---- Cameras as other libraries make them -------------------------------------------------- */

enum lens { LENS_PERSPECTIVE, LENS_INFINITE, LENS_ORTHOGRAPHIC, LENS_COUNT };
enum { DISTANCE = 32, NEAR = 1, FAR = 101, KINDS = 8 * LENS_COUNT };

static mote_conventions conventions_for(unsigned kind)
{
    return (mote_conventions){
        .handedness = kind & 1 ? MOTE_HANDEDNESS_LEFT : MOTE_HANDEDNESS_RIGHT,
        .depth_order = kind & 2 ? MOTE_DEPTH_ORDER_REVERSED : MOTE_DEPTH_ORDER_STANDARD,
        .depth_range = kind & 4 ? MOTE_DEPTH_RANGE_ZERO_TO_ONE : MOTE_DEPTH_RANGE_MINUS_ONE_TO_ONE};
}

/* The z of the world in which the eye is. */
static float near_side(const mote_conventions *conventions)
{
    return conventions->handedness == MOTE_HANDEDNESS_LEFT ? -1 : 1;
}

/* It is on the Z axis, with +X to its right. At the origin, a unit is a pixel. */
static mote_camera camera_for(unsigned kind)
{
    const mote_conventions conventions = conventions_for(kind);
    const float side = near_side(&conventions), low = kind & 4 ? 0 : -1;
    const float at_near = kind & 2 ? 1 : low, at_far = kind & 2 ? low : 1;
    mote_camera camera = {.view = {[0] = 1, [5] = 1, [10] = 1, [14] = -side * DISTANCE, [15] = 1}};
    float *projection = camera.projection;
    if (kind / 8 == LENS_ORTHOGRAPHIC) {
        const float slope = (at_far - at_near) / (FAR - NEAR);
        projection[0] = projection[5] = 1.0F / DISTANCE;
        projection[10] = -side * slope;
        projection[14] = at_near - slope * NEAR;
        projection[15] = 1;
        return camera;
    }
    projection[0] = projection[5] = 1;
    projection[11] = -side;
    projection[14] =
        (at_near - at_far) / (1.0F / NEAR - (kind / 8 == LENS_INFINITE ? 0 : 1.0F / FAR));
    projection[10] = -side * (at_near - projection[14] / NEAR);
    return camera;
}

/* ---- The host ------------------------------------------------------------------------------ */

static void need_extension(const char *extension)
{
    if (!SDL_GL_ExtensionSupported(extension))
        skip();
}

static void set_up_depth(struct canvas *canvas, const mote_conventions *conventions)
{
    const bool is_reversed = conventions->depth_order == MOTE_DEPTH_ORDER_REVERSED;
    if (canvas->kind == CANVAS_ES) {
        GL(ClearDepthf)(is_reversed ? 0 : 1);
        GL(DepthFunc)(is_reversed ? GL_GREATER : GL_LESS);
    } else if (!canvas->target) {
        need_extension("GL_ARB_clip_control");
        GL(ClipControl)(GL_LOWER_LEFT, conventions->depth_range == MOTE_DEPTH_RANGE_ZERO_TO_ONE
                                           ? GL_ZERO_TO_ONE
                                           : GL_NEGATIVE_ONE_TO_ONE);
        GL(ClearDepth)(is_reversed ? 0 : 1);
        GL(DepthFunc)(is_reversed ? GL_GREATER : GL_LESS);
    }
    canvas_clear(canvas, BLACK);
}

/* Fills the depth buffer as a wall through the origin would, and leaves the clear value alone. */
static void put_up_wall(const mote_camera *camera, const mote_conventions *conventions)
{
    const float *projection = camera->projection, z = camera->view[14];
    const float depth =
        (projection[10] * z + projection[14]) / (projection[11] * z + projection[15]);
    const bool is_from_zero = conventions->depth_range == MOTE_DEPTH_RANGE_ZERO_TO_ONE;
    GL(ClearBufferfv)(GL_DEPTH, 0, &(float){is_from_zero ? depth : (depth + 1) / 2});
}

static int leave(void **state)
{
    const enum canvas_kind kind = *(const enum canvas_kind *)*state;
    if (kind < CANVAS_ES && SDL_GL_GetCurrentContext()) {
        if (SDL_GL_ExtensionSupported("GL_ARB_clip_control"))
            GL(ClipControl)(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
        GL(ClearDepth)(1);
        GL(DepthFunc)(GL_LESS);
        GL(DepthRange)(0, 1);
        GL(Disable)(GL_FRAMEBUFFER_SRGB);
        GL(BindFramebuffer)(GL_FRAMEBUFFER, 0);
    } else if (kind == CANVAS_ES && SDL_GL_GetCurrentContext()) {
        GL(ClearDepthf)(1);
        GL(DepthFunc)(GL_LESS);
    }
    return host_leave(state);
}

static void state_conventions(struct canvas *canvas, const mote_conventions *conventions)
{
    assert_ok(mote_renderer_set_conventions(canvas->renderer, conventions));
}

/* ---- Depth --------------------------------------------------------------------------------- */

/* Of a wall at the origin, with the eye on that side of it. */
static void expect_wall_to_hide(struct canvas *canvas, const mote_camera *wall,
                                const mote_conventions *conventions)
{
    static const struct {
        const char *lines;
        float nearer;
        bool is_seen;
    } cases[] = {
        {"", 2, true},
        {"", -2, false},
        {"depth_func less", 2, true},
        {"depth_func greater", -2, true},
        {"depth_func greater_equal", 2, false},
        {"depth_bias 1000000", -2, true},
        {"depth_bias -1000000", 2, false},
    };
    static const mote_material *materials[COUNT_OF(cases)];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct scene scene;
        materials[i] = materials[i] ? materials[i] : unlit("%s", cases[i].lines);
        scene_start(&scene, materials[i]);
        scene.instances[0].position[2] = near_side(conventions) * cases[i].nearer;
        canvas_clear(canvas, BLACK);
        put_up_wall(wall, conventions);
        canvas_draw(canvas, &scene.batch);
        check_colour(canvas, 0, 0, cases[i].is_seen ? WHITE : BLACK, cases[i].lines, (int)i);
    }
}

/* The wall is drawn, so that OpenGL itself gives its depths. It is 4 behind the particle. */
static void expect_to_find_the_wall(struct canvas *canvas, unsigned kind)
{
    static const mote_material *solid, *clear;
    static struct probe probe;
    solid = solid ? solid : unlit(" ");
    clear = clear ? clear : unlit("depth_write off");
    const mote_conventions conventions = conventions_for(kind);
    const float side = near_side(&conventions);
    probe_start(&probe, solid, MOTE_SHAPE_FACING);
    probe.scene.instances[0].position[0] = 16;
    canvas_draw(canvas, &probe.scene.batch);
    probe_start(&probe, clear, MOTE_SHAPE_FACING);
    probe.scene.instances[0].position[2] = 4 * side;
    probe_show(canvas, &probe, "isinf(mote_scene().w) ? vec3(7) : vec3(mote_scene().xzw)");
    const float slant =
        kind / 8 == LENS_ORTHOGRAPHIC ? 1 : hypotf(hypotf(12.5F, 0.5F), DISTANCE) / DISTANCE;
    assert_shown(12, 0, 12.5F, 0, 4 * slant);
    assert_shown(-12, 0, 7, 7, 7);
}

static void the_scene_is_found_under_each_convention(void **state)
{
    static const float ranges[][2] = {{0, 1}, {0.25F, 0.75F}, {1, 0}};
    struct canvas *canvas = float_canvas_for(state);
    for (unsigned i = 0; i < KINDS * COUNT_OF(ranges); i++) {
        const float *range = ranges[i / KINDS];
        const mote_conventions conventions = conventions_for(i % KINDS);
        const bool is_reversed = conventions.depth_order == MOTE_DEPTH_ORDER_REVERSED;
        canvas->camera = camera_for(i % KINDS);
        state_conventions(canvas, &conventions);
        set_up_depth(canvas, &conventions);
        GLint mode;
        GL(GetIntegerv)(GL_CLIP_DEPTH_MODE, &mode);
        GL(ClipControl)(i / KINDS == 1 ? GL_UPPER_LEFT : GL_LOWER_LEFT, mode);
        GL(DepthRange)(range[0], range[1]);
        GL(ClearBufferfv)(GL_DEPTH, 0, &(float){is_reversed != (range[0] > range[1]) ? 0 : 1});
        expect_to_find_the_wall(canvas, i % KINDS);
    }
}

/* A reversed float buffer knows a far wall to a few parts in ten million. */
static void a_far_scene_loses_no_more_than_its_depth_has(void **state)
{
    enum { REVERSED_INFINITE = 2 | 4 | 8 * LENS_INFINITE, WALL = 1000000 };
    static struct probe probe;
    struct canvas *canvas = float_canvas_for(state);
    const mote_conventions conventions = conventions_for(REVERSED_INFINITE);
    canvas->camera = camera_for(REVERSED_INFINITE);
    canvas->camera.view[12] = -5000;
    set_up_depth(canvas, &conventions);
    GL(ClearBufferfv)(GL_DEPTH, 0, &(float){(float)NEAR / (WALL + DISTANCE)});
    probe_start(&probe, unlit(" "), MOTE_SHAPE_FACING);
    probe.scene.instances[0].position[0] = 5000;
    probe_show(canvas, &probe, "(mote_scene().z + 1e6) / 1e3");
    assert_shown(9, 9, 0, 0, 0);
}

static void depth_is_right_for_a_host_that_states_nothing(void **state)
{
    struct canvas *canvas = canvas_for(state);
    for (unsigned kind = 0; kind < KINDS; kind++) {
        const mote_conventions conventions = conventions_for(kind);
        canvas->camera = camera_for(kind);
        set_up_depth(canvas, &conventions);
        expect_wall_to_hide(canvas, &canvas->camera, &conventions);
    }
}

static void stated_depth_is_right_whatever_the_state(void **state)
{
    struct canvas *canvas = canvas_for(state);
    for (unsigned kind = 0; kind < KINDS; kind++) {
        const mote_conventions conventions = conventions_for(kind), other = conventions_for(~kind);
        canvas->camera = camera_for(kind);
        state_conventions(canvas, &conventions);
        set_up_depth(canvas, &other);
        expect_wall_to_hide(canvas, &canvas->camera, &conventions);
    }
}

static void ready_made_cameras_suit_any_conventions(void **state)
{
    struct canvas *canvas = canvas_for(state);
    for (unsigned kind = 0; kind < 8; kind++) {
        const mote_conventions conventions = conventions_for(kind);
        const float eye[] = {0, 0, near_side(&conventions) * DISTANCE};
        const mote_camera flat = mote_camera_flat_with(-32, 32, -32, 32, &conventions);
        state_conventions(canvas, &conventions);
        set_up_depth(canvas, &conventions);
        canvas->camera = mote_camera_look_at_with(eye, NULL, 90, 1, &conventions);
        assert_near(canvas->camera.view[0], 1, 1e-6);
        expect_wall_to_hide(canvas, &canvas->camera, &conventions);
        canvas->camera = flat;
        expect_wall_to_hide(canvas, &flat, &conventions);
        canvas->camera = mote_camera_flat(-32, 32, -32, 32);
        expect_wall_to_hide(canvas, &flat, &conventions);
    }
}

static void default_cameras_are_converted_for_a_host_that_states_nothing(void **state)
{
    struct canvas *canvas = canvas_for(state);
    const float eye[] = {0, 0, DISTANCE};
    for (unsigned kind = 2; kind < 8; kind += 2) {
        const mote_conventions conventions = conventions_for(kind);
        set_up_depth(canvas, &conventions);
        mote_camera wall = mote_camera_flat_with(-32, 32, -32, 32, &conventions);
        canvas->camera = mote_camera_flat(-32, 32, -32, 32);
        expect_wall_to_hide(canvas, &wall, &conventions);
        /* With standard depth, a host may well draw its scene with these very matrices. */
        canvas->camera = mote_camera_look_at(eye, NULL, 90, 1);
        wall = kind & 2 ? mote_camera_look_at_with(eye, NULL, 90, 1, &conventions) : canvas->camera;
        expect_wall_to_hide(canvas, &wall, &conventions);
    }
}

static void a_depth_range_may_run_backwards(void **state)
{
    struct canvas *canvas = canvas_for(state);
    const mote_conventions reversed = conventions_for(2);
    const mote_camera wall = camera_for(2);
    canvas->camera = camera_for(0);
    set_up_depth(canvas, &reversed);
    GL(DepthRange)(1, 0);
    expect_wall_to_hide(canvas, &wall, &reversed);
}

static void a_reversed_camera_with_standard_state_is_drawn_and_reported(void **state)
{
    struct canvas *canvas = canvas_for(state);
    struct scene scene;
    scene_start(&scene, unlit(" "));
    canvas->camera = camera_for(2);
    for (int cleared_to = 0; cleared_to < 2; cleared_to++) {
        canvas_clear(canvas, BLACK);
        GL(ClearBufferfv)(GL_DEPTH, 0, &(float){(float)cleared_to});
        assert_int_equal(canvas_try(canvas, &scene.batch), MOTE_ERROR_GRAPHICS);
        assert_contains(SDL_GetError(), "mote_conventions");
        assert_colour(canvas, 0, 0, WHITE);
    }
    /* The function settles it, and so does having no depth buffer. */
    GL(DepthFunc)(GL_GEQUAL);
    expect_wall_to_hide(canvas, &canvas->camera, &(mote_conventions){0});
    GL(DepthFunc)(GL_LESS);
    canvas_bind_target(GL_RGBA8);
    canvas_draw(canvas, &scene.batch);
    assert_colour(canvas, 0, 0, WHITE);
}

static void an_upper_left_origin_flips_the_picture_and_culls_nothing_more(void **state)
{
    struct canvas *canvas = canvas_for(state);
    need_extension("GL_ARB_clip_control");
    GL(ClipControl)(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    struct scene scene;
    scene_start(&scene, quarters(""));
    canvas_draw(canvas, &scene.batch);
    assert_colour(canvas, -8, -8, RED);
    assert_colour(canvas, 8, 8, YELLOW);
}

/* ---- Quads and order ----------------------------------------------------------------------- */

static void each_shape_is_upright_and_seen_from_its_front(void **state)
{
    struct canvas *canvas = canvas_for(state);
    const mote_material *material = unlit(
        "point_size 16\npoint_size_attenuation on 0 1 0\npoint_sprites on\npoint_size_max 0.5\n"
        "texture_unit { texture quarters.png\nfiltering none }");
    for (unsigned i = 0; i < 2 * KINDS * MOTE_SHAPE_RIBBON; i++) {
        const unsigned kind = i / 2 % KINDS;
        const mote_conventions conventions = conventions_for(kind);
        const mote_shape shape = i / 2 / KINDS;
        const bool lies_across =
            shape == MOTE_SHAPE_PERPENDICULAR_COMMON || shape == MOTE_SHAPE_PERPENDICULAR_SELF;
        const float direction[] = {0, !lies_across, lies_across ? near_side(&conventions) : 0};
        struct scene scene;
        scene_start(&scene, material);
        scene.billboard.shape = shape;
        scene.billboard.accurate_facing = true;
        memcpy(scene.billboard.common_direction, direction, sizeof direction);
        memcpy(scene.headings[0].direction, direction, sizeof direction);
        canvas->camera = camera_for(kind);
        state_conventions(canvas, i % 2 ? &conventions : NULL);
        set_up_depth(canvas, &conventions);
        canvas_draw(canvas, &scene.batch);
        check_colour(canvas, -8, 8, RED, "shape and kind", (int)(100 * shape + kind));
        assert_colour(canvas, 8, -8, YELLOW);
        assert_int_equal(canvas_ink(canvas), 32 * 32);
    }
}

static void a_point_sprite_shrinks_with_its_distance(void **state)
{
    struct canvas *canvas = canvas_for(state);
    struct scene scene;
    scene_start(&scene, unlit("point_size 4\npoint_size_attenuation on 0 0 1"));
    scene.billboard.shape = MOTE_SHAPE_POINT_SPRITE;
    for (unsigned kind = 0; kind < KINDS; kind++) {
        const mote_conventions conventions = conventions_for(kind);
        canvas->camera = camera_for(kind);
        scene.instances[0].position[2] = near_side(&conventions) * DISTANCE / 2;
        set_up_depth(canvas, &conventions);
        canvas_draw(canvas, &scene.batch);
        assert_int_equal(canvas_ink(canvas), 16 * 16);
    }
}

/* The red particle is the older, and at the greater z. */
static mote_effect *start_pair(const char *lines)
{
    host_load(scratch_format("image Square { size 2 2\n pixel = vec4(1) }\n"
                             "particle_system Pair { material Square\n sorted true\n%s\n%s"
                             "on spawn { size = vec2(16); position = vec3(0, 0, id == 0 ? 9 : -2)\n"
                             "colour = id == 0 ? vec4(1, 0, 0, 1) : vec4(0, 1, 0, 1) } }",
                             lines, BURST(2)));
    mote_effect *effect = host_effect(mote_library_program(host_library(), "Pair"), NULL);
    host_step(effect, 1, 0.1F);
    return effect;
}

static void the_nearer_particle_covers_the_other(void **state)
{
    struct canvas *canvas = canvas_for(state);
    for (int by_distance = 0; by_distance < 2; by_distance++) {
        mote_effect *effect = start_pair(by_distance ? "accurate_facing true" : "");
        for (unsigned kind = 0; kind < KINDS; kind++) {
            const mote_conventions conventions = conventions_for(kind);
            canvas->camera = camera_for(kind);
            set_up_depth(canvas, &conventions);
            assert_ok(mote_renderer_draw(canvas->renderer, effect, &canvas->camera));
            canvas_read(canvas);
            check_colour(canvas, 0, 0, kind & 1 ? GREEN : RED, "kind", (int)kind);
        }
    }
}

/* A flat camera's matrices are the same when it is left-handed and reversed as when it is neither.
 */
static void a_renderer_shares_the_conventions_of_its_list(void **state)
{
    struct canvas *canvas = canvas_for(state);
    mote_effect *effect =
        start_pair("billboard_type perpendicular_common\n common_direction 0 0 -1");
    const mote_conventions conventions = conventions_for(3);
    mote_draw_list *list = mote_draw_list_create(NULL);
    mote_vertex quads[8];
    assert_ok(mote_draw_list_set_conventions(list, &conventions));
    assert_ok(mote_draw_list_build(list, &effect, 1, &canvas->camera));
    set_up_depth(canvas, &conventions);
    assert_ok(mote_renderer_draw_list(canvas->renderer, list, &canvas->camera));
    mote_batch_quads_with(mote_draw_list_batch(list, 0), &canvas->camera, 64, quads, &conventions);
    mote_draw_list_destroy(list);
    canvas_read(canvas);
    assert_colour(canvas, 0, 0, GREEN);
    assert_floats(quads[0].position, 3, -8, 8, 9);
}

/* ---- Colours ------------------------------------------------------------------------------- */

/* Two particles of grey 0x80, the second added to the first on the right. */
static void draw_greys(struct canvas *canvas, const char *unit)
{
    struct scene scene;
    scene_start(&scene, unlit("scene_blend add\n%s", unit));
    scene.batch.count = 2;
    scene.instances[1].position[0] = 16;
    paint(&scene.instances[0], 0x808080, 255);
    paint(&scene.instances[1], 0x808080, 255);
    canvas_clear(canvas, BLACK);
    canvas_draw(canvas, &scene.batch);
}

static const char gamma_unit[] = "texture_unit { texture tan.png gamma\ncolour_op replace }";

static void srgb_encoding_that_is_not_stated_changes_no_colour(void **state)
{
    struct canvas *canvas = canvas_for(state);
    canvas_bind_target(GL_SRGB8_ALPHA8);
    GL(Enable)(GL_FRAMEBUFFER_SRGB);
    draw_greys(canvas, "");
    assert_colour(canvas, -8, 0, 0x808080);
    assert_colour(canvas, 8, 0, WHITE);
    draw_greys(canvas, gamma_unit);
    assert_colour(canvas, -8, 0, 0xc08040);
    assert_true(GL(IsEnabled)(GL_FRAMEBUFFER_SRGB));
}

static void a_linear_target_shows_the_same_colours_and_adds_light(void **state)
{
    struct canvas *canvas = canvas_for(state);
    state_conventions(canvas, &(mote_conventions){.colours = MOTE_COLOURS_LINEAR});
    canvas_bind_target(GL_SRGB8_ALPHA8);
    draw_greys(canvas, "");
    assert_colour(canvas, -8, 0, 0x808080);
    assert_colour(canvas, 8, 0, 0xb0b0b0);
    draw_greys(canvas, gamma_unit);
    assert_colour(canvas, -8, 0, 0xc08040);
    assert_true(canvas->kind == CANVAS_ES || !GL(IsEnabled)(GL_FRAMEBUFFER_SRGB));

    /* Grey 0x80 is 0.216 of white's light. */
    canvas_bind_target(GL_RGBA16F);
    draw_greys(canvas, "");
    assert_colour(canvas, -8, 0, 0x373737);
    assert_colour(canvas, 8, 0, 0x6e6e6e);
}

static void a_target_that_must_encode_is_taken_for_linear(void **state)
{
    struct canvas *canvas = canvas_for(state);
    canvas_bind_target(GL_SRGB8_ALPHA8);
    draw_greys(canvas, "");
    assert_colour(canvas, -8, 0, 0x808080);
    assert_colour(canvas, 8, 0, 0xb0b0b0);
}

/* ---- The calls ----------------------------------------------------------------------------- */

static void conventions_may_be_shorter_or_longer_but_not_unknown(void **state)
{
    struct canvas *canvas = canvas_for(state);
    const mote_conventions later[2] = {conventions_for(7), {.handedness = 99}};
    mote_draw_list *list = mote_draw_list_create(NULL);
    const mote_conventions *kept = mote_draw_list_conventions(list);
    assert_ok(mote_draw_list_set_conventions_sized(list, later, sizeof later));
    assert_int_equal(mote_draw_list_set_conventions(list, &later[1]), MOTE_ERROR_ARGUMENT);
    assert_memory_equal(kept, later, sizeof *kept);
    assert_ok(mote_draw_list_set_conventions_sized(list, later, sizeof later->handedness));
    assert_memory_equal(kept, &(mote_conventions){.handedness = MOTE_HANDEDNESS_LEFT},
                        sizeof *kept);
    mote_draw_list_destroy(list);

    struct scene scene;
    mote_vertex quad[4];
    scene_start(&scene, unlit(" "));
    assert_int_equal(mote_batch_quads_with(&scene.batch, &canvas->camera, 1, quad, &later[1]), 0);
    assert_int_equal(mote_renderer_set_conventions(canvas->renderer, &later[1]),
                     MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_renderer_set_conventions(NULL, later), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_draw_list_set_conventions(NULL, later), MOTE_ERROR_ARGUMENT);
    assert_null(mote_draw_list_conventions(NULL));
}

int main(void)
{
    struct CMUnitTest tests[] = {
        DESKTOP_TESTS(depth_is_right_for_a_host_that_states_nothing),
        DESKTOP_TESTS(stated_depth_is_right_whatever_the_state),
        DESKTOP_TESTS(ready_made_cameras_suit_any_conventions),
        DESKTOP_TESTS(default_cameras_are_converted_for_a_host_that_states_nothing),
        DESKTOP_TESTS(a_depth_range_may_run_backwards),
        CANVAS_TEST(the_scene_is_found_under_each_convention, QUADS),
        CANVAS_TEST(a_far_scene_loses_no_more_than_its_depth_has, INSTANCED),
        DESKTOP_TESTS(a_reversed_camera_with_standard_state_is_drawn_and_reported),
        DESKTOP_TESTS(an_upper_left_origin_flips_the_picture_and_culls_nothing_more),
        ALL_TESTS(each_shape_is_upright_and_seen_from_its_front),
        ALL_TESTS(a_point_sprite_shrinks_with_its_distance),
        ALL_TESTS(the_nearer_particle_covers_the_other),
        ALL_TESTS(a_renderer_shares_the_conventions_of_its_list),
        DESKTOP_TESTS(srgb_encoding_that_is_not_stated_changes_no_colour),
        GL_TESTS(a_linear_target_shows_the_same_colours_and_adds_light),
        CANVAS_TEST(a_target_that_must_encode_is_taken_for_linear, ES),
        CANVAS_TEST(conventions_may_be_shorter_or_longer_but_not_unknown, SOFTWARE),
    };
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        tests[i].setup_func = host_enter;
        tests[i].teardown_func = leave;
    }
    return cmocka_run_group_tests(tests, start_graphics, stop_graphics);
}
