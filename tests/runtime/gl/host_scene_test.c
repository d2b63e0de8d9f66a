/* The host's depth, picture and lights, as pixel code sees them. */
#include "tests/support/gl_spy.h"
#include "tests/support/host.h"
#include "tests/support/materials.h"
#include "tests/support/probe.h"

#include <math.h>

static struct probe probe;

static int leave(void **state)
{
    GL(Viewport)(0, 0, CANVAS_SIDE, CANVAS_SIDE);
    GL(Disable)(GL_SCISSOR_TEST);
    if (*(const enum canvas_kind *)*state != CANVAS_ES)
        GL(ClipControl)(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    return host_leave(state);
}

static void set_scene(struct canvas *canvas, mote_scene scene)
{
    assert_ok(mote_renderer_set_scene(canvas->renderer, &scene));
}

/* The window's coordinates start at its lower left. */
static void fill_region(int x, int y, int width, int height, const float colour[4])
{
    GL(Enable)(GL_SCISSOR_TEST);
    GL(Scissor)(x, y, width, height);
    GL(ClearColor)(colour[0], colour[1], colour[2], colour[3]);
    GL(Clear)(GL_COLOR_BUFFER_BIT);
    GL(Disable)(GL_SCISSOR_TEST);
}

static GLuint make_texture(GLenum format, GLenum channels, float value)
{
    static float texels[CANVAS_SIDE * CANVAS_SIDE];
    for (size_t i = 0; i < COUNT_OF(texels); i++)
        texels[i] = value;
    GLuint name;
    GL(GenTextures)(1, &name);
    GL(BindTexture)(GL_TEXTURE_2D, name);
    GL(TexImage2D)(GL_TEXTURE_2D, 0, (GLint)format, CANVAS_SIDE, CANVAS_SIDE, 0, channels, GL_FLOAT,
                   texels);
    return name;
}

/* ---- Copies ---------------------------------------------------------------------------------- */

struct target {
    GLenum colour, depth; /* 0 for the window's own */
    GLsizei samples;
};

static GLuint bind_target(const struct target *target)
{
    GLuint framebuffer = 0, storage[2];
    if (target->colour)
        GL(GenFramebuffers)(1, &framebuffer);
    GL(BindFramebuffer)(GL_FRAMEBUFFER, framebuffer);
    GL(GenRenderbuffers)(2, storage);
    for (size_t i = 0; framebuffer && i < 2; i++) {
        GL(BindRenderbuffer)(GL_RENDERBUFFER, storage[i]);
        GL(RenderbufferStorageMultisample)(GL_RENDERBUFFER, target->samples,
                                           i ? target->depth : target->colour, CANVAS_SIDE,
                                           CANVAS_SIDE);
        GL(FramebufferRenderbuffer)(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                    GL_RENDERBUFFER, storage[i]);
    }
    return framebuffer;
}

static void read_resolved(struct canvas *canvas, const struct target *target, GLuint framebuffer)
{
    if (target->samples) {
        canvas_bind_target(target->colour);
        GL(BindFramebuffer)(GL_READ_FRAMEBUFFER, framebuffer);
        GL(BlitFramebuffer)(0, 0, CANVAS_SIDE, CANVAS_SIDE, 0, 0, CANVAS_SIDE, CANVAS_SIDE,
                            GL_COLOR_BUFFER_BIT, GL_NEAREST);
        GLint resolved;
        GL(GetIntegerv)(GL_DRAW_FRAMEBUFFER_BINDING, &resolved);
        GL(BindFramebuffer)(GL_READ_FRAMEBUFFER, resolved);
    }
    canvas_read(canvas);
}

/* Over a picture of 0x2080ff, it gives 0x802040. The flat camera sees 6400 units each way, so a
 * depth of 0.75 is 3200 behind the origin. */
static void draw_what_is_copied(struct canvas *canvas)
{
    probe_start(&probe, unlit("depth_write off"), MOTE_SHAPE_FACING);
    probe_pixel_code(&probe,
                     "pixel = vec4(mote_scene_colour(vec2(0)).gr, mote_scene().w / 12800.0, 1);"
                     "return true;");
    canvas_clear(canvas, 0x2080ff);
    GL(ClearBufferfv)(GL_DEPTH, 0, &(float){0.75F});
    assert_ok(canvas_submit(canvas, &probe.scene.batch));
}

static void a_multisampled_window_is_copied(void **state)
{
    struct canvas *canvas = canvas_for(state);
    SDL_Window *usual_window = SDL_GL_GetCurrentWindow();
    SDL_GLContext usual = SDL_GL_GetCurrentContext();
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, 4);
    SDL_Window *window = SDL_CreateWindow("", 0, 0, CANVAS_SIDE, CANVAS_SIDE, SDL_WINDOW_OPENGL);
    SDL_GLContext context = SDL_GL_CreateContext(window);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, 0);
    assert_true(context && canvas_renew(canvas, NULL));
    GLint samples = 0;
    GL(GetIntegerv)(GL_SAMPLES, &samples);
    draw_what_is_copied(canvas);
    canvas_read(canvas);
    mote_renderer_destroy(canvas->renderer);
    canvas->renderer = NULL;
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    assert_int_equal(SDL_GL_MakeCurrent(usual_window, usual), 0);
    assert_true(samples > 1);
    assert_colour(canvas, 0, 0, 0x802040);
}

static bool is_in_es(const struct target *target)
{
    return target->colour != GL_RGBA16 && target->depth != GL_DEPTH_COMPONENT32;
}

static void any_framebuffer_is_copied(void **state)
{
    static const struct target targets[] = {
        {0, 0, 0},
        {GL_RGBA8, GL_DEPTH_COMPONENT16, 0},
        {GL_RGB8, GL_DEPTH_COMPONENT24, 4},
        {GL_RGB10_A2, GL_DEPTH_COMPONENT32, 0},
        {GL_RGB10_A2, GL_DEPTH24_STENCIL8, 0},
        {GL_SRGB8_ALPHA8, GL_DEPTH24_STENCIL8, 4},
        {GL_RGBA16, GL_DEPTH_COMPONENT32F, 0},
        {GL_RGBA16F, GL_DEPTH32F_STENCIL8, 4},
        {GL_R11F_G11F_B10F, GL_DEPTH_COMPONENT32F, 4},
    };
    struct canvas *canvas = canvas_for(state);
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        if (canvas->kind == CANVAS_ES && !is_in_es(&targets[i]))
            continue;
        const GLuint framebuffer = bind_target(&targets[i]);
        draw_what_is_copied(canvas);
        read_resolved(canvas, &targets[i], framebuffer);
        /* In ES, even clearing encodes. */
        const bool was_encoded = canvas->kind == CANVAS_ES && targets[i].colour == GL_SRGB8_ALPHA8;
        check_colour(canvas, 0, 0, was_encoded ? 0xbc6340 : 0x802040, "target", (int)i);
    }
}

static void where_nothing_was_drawn_or_there_is_no_depth_there_is_no_scene(void **state)
{
    struct canvas *canvas = float_canvas_for(state);
    probe_start(&probe, unlit("depth_write off"), MOTE_SHAPE_FACING);
    for (int has_depth = 1; has_depth >= 0; has_depth--) {
        probe_show(canvas, &probe, "isinf(mote_scene().w), mote_scene().z / 1e18, mote_scene().x");
        assert_shown(2, 0, 1, -1, 2.5F);
        canvas_bind_target(GL_RGBA32F);
    }
}

static void the_hosts_textures_are_read_in_place_of_copies(void **state)
{
    struct canvas *canvas = float_canvas_for(state);
    set_scene(canvas, (mote_scene){.depth_texture = make_texture(
                                       GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, 0.5F - 0x1p-9F),
                                   .colour_texture = make_texture(GL_R16F, GL_RED, 3)});
    const struct gl_counts *counts = spy_on(canvas);
    probe_start(&probe, unlit(" "), MOTE_SHAPE_FACING);
    probe_show(canvas, &probe, "mote_scene().zw, mote_scene_colour(vec2(0)).r");
    assert_shown(0, 0, 25, -25, 3);
    assert_int_equal(counts->depth_copies + counts->colour_copies, 0);
}

static void in_es_a_texture_that_is_attached_is_copied(void **state)
{
    struct canvas *canvas = float_canvas_for(state);
    const GLuint depth = make_texture(GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, 0.5F - 0x1p-9F);
    GL(FramebufferTexture2D)(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth, 0);
    set_scene(canvas, (mote_scene){.depth_texture = depth});
    const struct gl_counts *counts = spy_on(canvas);
    probe_start(&probe, unlit("depth_check off"), MOTE_SHAPE_FACING);
    probe_pixel_code(&probe, "pixel = vec4(mote_scene().zzz, 1); return true;");
    assert_ok(canvas_submit(canvas, &probe.scene.batch));
    assert_float_equal(canvas_float_pixel(0, 0).channels[0], 25, 0.01);
    assert_int_equal(counts->depth_copies, 1);
}

static void a_texture_that_cannot_serve_is_reported(void **state)
{
    struct canvas *canvas = float_canvas_for(state);
    probe_start(&probe, unlit(" "), MOTE_SHAPE_FACING);
    probe_pixel_code(&probe, "pixel = mote_scene() + mote_scene_colour(vec2(0)).r; return true;");
    set_scene(canvas, (mote_scene){.depth_texture = 9999});
    assert_int_equal(canvas_submit(canvas, &probe.scene.batch), MOTE_ERROR_GRAPHICS);
    assert_contains(SDL_GetError(), "depth_texture");
    /* OpenGL ES 3.0 cannot tell a texture's size. */
    set_scene(canvas, (mote_scene){.colour_texture = canvas->kind == CANVAS_ES
                                                         ? 9999
                                                         : make_texture(GL_R16F, GL_RED, 3)});
    GL(Viewport)(1, 0, CANVAS_SIDE, CANVAS_SIDE);
    assert_int_equal(canvas_submit(canvas, &probe.scene.batch), MOTE_ERROR_GRAPHICS);
    assert_contains(SDL_GetError(), "colour_texture");
    assert_int_equal(GL(GetError)(), GL_NO_ERROR);
}

static void offsets_are_in_viewport_heights_and_stay_in_the_viewport(void **state)
{
    static const struct {
        float offset[2];
        GLenum origin;
        uint32_t colour;
    } cases[] = {
        {{0.3F, 0}, GL_LOWER_LEFT, BLUE},   {{0.6F, 0}, GL_LOWER_LEFT, RED},
        {{9, 0}, GL_LOWER_LEFT, RED},       {{0, 0.4F}, GL_LOWER_LEFT, GREEN},
        {{0, -9}, GL_LOWER_LEFT, BLUE},     {{-9, 9}, GL_LOWER_LEFT, GREEN},
        {{0, -0.4F}, GL_UPPER_LEFT, GREEN},
    };
    struct canvas *canvas = canvas_for(state);
    probe_start(&probe, unlit(" "), MOTE_SHAPE_FACING);
    probe.shader.uniform_count = 4;
    probe_pixel_code(&probe,
                     "pixel = vec4(mote_scene_colour(mote_uniforms[0].xy), 1); return true;");
    GL(Viewport)(12, 22, 40, 20);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (canvas->kind == CANVAS_ES && cases[i].origin != GL_LOWER_LEFT)
            continue;
        canvas_clear(canvas, WHITE);
        fill_region(12, 22, 40, 20, (float[]){0, 0, 1, 1});
        fill_region(42, 22, 10, 20, (float[]){1, 0, 0, 1});
        fill_region(12, 22, 30, 5, (float[]){0, 1, 0, 1});
        GL(Enable)(GL_SCISSOR_TEST);
        GL(Scissor)(32, 32, 1, 1);
        if (canvas->kind != CANVAS_ES)
            GL(ClipControl)(cases[i].origin, GL_NEGATIVE_ONE_TO_ONE);
        memcpy(probe.uniforms, cases[i].offset, sizeof cases[i].offset);
        canvas_draw(canvas, &probe.scene.batch);
        GL(Disable)(GL_SCISSOR_TEST);
        check_colour(canvas, 0, 0, cases[i].colour, "case", (int)i);
        assert_colour(canvas, 1, 0, BLUE);
    }
}

static void a_linear_picture_comes_back_unchanged(void **state)
{
    struct canvas *canvas = float_canvas_for(state);
    assert_ok(mote_renderer_set_conventions(canvas->renderer,
                                            &(mote_conventions){.colours = MOTE_COLOURS_LINEAR}));
    fill_region(0, 0, CANVAS_SIDE, CANVAS_SIDE, (float[]){6, 1.5F, 0.001F, 1});
    probe_start(&probe, unlit(" "), MOTE_SHAPE_FACING);
    probe_pixel_code(&probe, "pixel = vec4(mote_scene_colour(vec2(0)).gbr, 1); return true;");
    assert_ok(canvas_submit(canvas, &probe.scene.batch));
    const struct float_pixel pixel = canvas_float_pixel(0, 0);
    assert_floats(pixel.channels, 3, 1.5F, 0.001F, 6);
}

#define LAYER(name, lines) "particle_system " name " {\n" lines "\n" BURST(1) "}\n"
#define SOFT "blend alpha\non pixel { pixel.a = saturate(scene_distance) }"

static void buffers_are_copied_only_when_they_are_needed(void **state)
{
    static const struct {
        const char *body;
        int depth_copies, colour_copies;
    } cases[] = {
        {LAYER("A", "blend add\non pixel { pixel.rgb = lighting(normal) }"), 0, 0},
        {LAYER("A", SOFT) LAYER("B", SOFT "\nbillboard_type free"), 1, 0},
        {LAYER("A", SOFT) LAYER("B", "blend opaque\non pixel { pixel.r = scene_distance }"), 2, 0},
        {LAYER("A", "blend alpha\non pixel { pixel = scene_colour(uv) }")
             LAYER("B", "blend alpha\non pixel { pixel = scene_colour(-uv) }"),
         0, 2},
    };
    struct canvas *canvas = canvas_for(state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        mote_effect *effect = host_start(cases[i].body);
        host_step(effect, 1, 0.1F);
        for (int frame = 0; frame < 2; frame++) {
            const struct gl_counts *counts = spy_on(canvas);
            assert_ok(mote_renderer_draw(canvas->renderer, effect, &canvas->camera));
            assert_true(counts->draws > 0);
            assert_int_equal(counts->depth_copies, cases[i].depth_copies);
            assert_int_equal(counts->colour_copies, cases[i].colour_copies);
        }
    }
}

/* ---- Lights ---------------------------------------------------------------------------------- */

/* Of the light on surfaces that face up, face down, and have no normal. */
#define UP_DOWN_AND_ALL                                                                     \
    "mote_lighting(vec3(0, 9, 0), mote_world_position()).r, mote_lighting(vec3(0, -1, 0), " \
    "mote_world_position()).r, mote_lighting(vec3(0), mote_world_position()).r"

static void daylight_looks_the_same_on_any_target(void **state)
{
    struct canvas *canvas = canvas_for(state);
    probe_start(&probe, unlit(" "), MOTE_SHAPE_FACING);
    probe_pixel_code(&probe, "pixel = vec4(vec3(" UP_DOWN_AND_ALL ") / 2.0, 1); return true;");
    canvas_draw(canvas, &probe.scene.batch);
    assert_colour(canvas, 0, 0, 0x802d80);
    canvas_bind_target(GL_SRGB8_ALPHA8);
    assert_ok(mote_renderer_set_conventions(canvas->renderer,
                                            &(mote_conventions){.colours = MOTE_COLOURS_LINEAR}));
    canvas_draw(canvas, &probe.scene.batch);
    assert_colour(canvas, 0, 0, 0x802d80);
}

static void ambient_sun_and_point_lights_add_up(void **state)
{
    struct canvas *canvas = float_canvas_for(state);
    mote_light lights[] = {{{0.5F, -2.5F, 4}, 10, {16}, 0}, {{0.5F, 20, 0}, 19, {50}, 0}};
    set_scene(canvas, (mote_scene){.ambient = {0.125F},
                                   .sun_direction = {3, 4, 0},
                                   .sun_colour = {2},
                                   .lights = lights,
                                   .light_count = COUNT_OF(lights)});
    lights[0].radius = 0;
    probe_start(&probe, unlit(" "), MOTE_SHAPE_FACING);
    probe_show(canvas, &probe, UP_DOWN_AND_ALL);
    assert_shown(0, 0, 0.125F + 2 * 0.8F, 0.125F + 9 * 0.6F, 0.125F + 2 + 9);
}

static void a_lists_lights_shine_on_its_particles_and_on_no_others(void **state)
{
    struct canvas *canvas = canvas_for(state);
    set_scene(canvas, (mote_scene){.ambient = {0, 0, 1}});
    mote_effect *effect = host_start("blend alpha\nparticle_width 60\nparticle_height 60\n" BURST(
        1) "on pixel { pixel = lighting(vec3(0)) }\n"
           "particle_system Lamp {\nrenderer light\nparticle_width 20\n" BURST(
               1) "on spawn { colour = vec4(1, 0, 0, 1) } }");
    host_step(effect, 1, 0.1F);
    assert_ok(mote_renderer_draw(canvas->renderer, effect, &canvas->camera));
    canvas_read(canvas);
    assert_colour(canvas, 0, 0, RED | BLUE);
    assert_colour(canvas, 25, 0, BLUE);

    probe_start(&probe, unlit(" "), MOTE_SHAPE_FACING);
    probe_pixel_code(
        &probe, "pixel = vec4(mote_lighting(vec3(0), mote_world_position()), 1); return true;");
    canvas_draw(canvas, &probe.scene.batch);
    assert_colour(canvas, 0, 0, BLUE);
}

/* The bright red ones miss the batch, and the bright green ones are out of view. */
static void a_batch_gets_the_strongest_of_the_lights_that_reach_it(void **state)
{
    static mote_light lights[5][MAX_BATCH_LIGHTS];
    struct canvas *canvas = float_canvas_for(state);
    for (size_t i = 0; i < MAX_BATCH_LIGHTS; i++) {
        lights[0][i] = (mote_light){{0, 0, 500}, 9, {1e6F}, 0};
        lights[1][i] = (mote_light){{45, 0, 0}, 9, {0, 1e6F}, 0};
        lights[2][i] = lights[4][i] = (mote_light){{30.5F, 0.5F, 0}, 9, {0, 0.001F}, 0};
        lights[3][i] = (mote_light){{30.5F, 0.5F, 0}, 9, {0, 0, 1.0F / 256}, 0};
    }
    set_scene(canvas, (mote_scene){.sun_direction = {1},
                                   .lights = lights[0],
                                   .light_count = sizeof lights / sizeof **lights});
    probe_start(&probe, unlit(" "), MOTE_SHAPE_FACING);
    probe.scene.instances[0].position[0] = 40;
    probe_show(canvas, &probe, "mote_lighting(vec3(0), mote_world_position())");
    assert_shown(30, 0, 0, 0, MAX_BATCH_LIGHTS / 256.0F);
}

static void a_bad_scene_is_refused_and_changes_nothing(void **state)
{
    const mote_scene bad[] = {
        {.light_count = 1},
        {.ambient = {0, NAN}},
        {.sun_direction = {INFINITY}},
        {.lights = &(mote_light){.radius = -1}, .light_count = 1},
        {.lights = &(mote_light){.position = {NAN}}, .light_count = 1},
    };
    struct canvas *canvas = float_canvas_for(state);
    set_scene(canvas, (mote_scene){.ambient = {7}});
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_int_equal(mote_renderer_set_scene(canvas->renderer, &bad[i]), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_renderer_set_scene(NULL, NULL), MOTE_ERROR_ARGUMENT);
    probe_start(&probe, unlit(" "), MOTE_SHAPE_FACING);
    probe_show(canvas, &probe, UP_DOWN_AND_ALL);
    assert_shown(0, 0, 7, 7, 7);
    assert_ok(mote_renderer_set_scene(canvas->renderer, NULL));
    probe_show(canvas, &probe, UP_DOWN_AND_ALL);
    assert_shown(0, 0, 1, 0.35F, 1);
}

#define SCENE_TEST(test) CANVAS_HOST_TEST(test, INSTANCED, leave), CANVAS_HOST_TEST(test, ES, leave)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(any_framebuffer_is_copied),
        SCENE_TEST(a_multisampled_window_is_copied),
        SCENE_TEST(where_nothing_was_drawn_or_there_is_no_depth_there_is_no_scene),
        SCENE_TEST(the_hosts_textures_are_read_in_place_of_copies),
        CANVAS_HOST_TEST(in_es_a_texture_that_is_attached_is_copied, ES, leave),
        SCENE_TEST(offsets_are_in_viewport_heights_and_stay_in_the_viewport),
        SCENE_TEST(a_texture_that_cannot_serve_is_reported),
        SCENE_TEST(a_linear_picture_comes_back_unchanged),
        SCENE_TEST(buffers_are_copied_only_when_they_are_needed),
        SCENE_TEST(daylight_looks_the_same_on_any_target),
        SCENE_TEST(ambient_sun_and_point_lights_add_up),
        SCENE_TEST(a_lists_lights_shine_on_its_particles_and_on_no_others),
        SCENE_TEST(a_batch_gets_the_strongest_of_the_lights_that_reach_it),
        SCENE_TEST(a_bad_scene_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, start_graphics, stop_graphics);
}
