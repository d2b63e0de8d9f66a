/* The OpenGL renderer overcomes the host's state, and gives it back. */
#include "tests/support/gl_spy.h"
#include "tests/support/materials.h"
#include "tests/support/probe.h"

static const GLenum switches[] = {
    GL_BLEND,
    GL_DEPTH_TEST,
    GL_CULL_FACE,
    GL_POLYGON_OFFSET_FILL,
    GL_STENCIL_TEST,
    GL_RASTERIZER_DISCARD,
    GL_COLOR_LOGIC_OP,
    GL_PRIMITIVE_RESTART,
    GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_CLIP_DISTANCE0,
    GL_DEPTH_CLAMP,
    GL_POLYGON_SMOOTH,
    GL_FRAMEBUFFER_SRGB,
    GL_SAMPLE_MASK,
    GL_SAMPLE_COVERAGE,
};

static const GLenum settings[] = {
    GL_BLEND_SRC_RGB,
    GL_BLEND_DST_RGB,
    GL_BLEND_SRC_ALPHA,
    GL_BLEND_DST_ALPHA,
    GL_BLEND_EQUATION_RGB,
    GL_BLEND_EQUATION_ALPHA,
    GL_COLOR_WRITEMASK,
    GL_DEPTH_FUNC,
    GL_DEPTH_WRITEMASK,
    GL_CULL_FACE_MODE,
    GL_FRONT_FACE,
    GL_POLYGON_MODE,
    GL_POLYGON_OFFSET_FACTOR,
    GL_POLYGON_OFFSET_UNITS,
    GL_CURRENT_PROGRAM,
    GL_VERTEX_ARRAY_BINDING,
    GL_ARRAY_BUFFER_BINDING,
    GL_ELEMENT_ARRAY_BUFFER_BINDING,
    GL_PIXEL_UNPACK_BUFFER_BINDING,
    GL_ACTIVE_TEXTURE,
    GL_UNPACK_ALIGNMENT,
    GL_UNPACK_ROW_LENGTH,
    GL_UNPACK_SKIP_ROWS,
    GL_UNPACK_SKIP_PIXELS,
    GL_VIEWPORT,
    GL_DRAW_FRAMEBUFFER_BINDING,
    GL_READ_FRAMEBUFFER_BINDING,
    GL_READ_BUFFER,
};

enum { UNITS = 16 };

static bool is_es(void)
{
    return strstr((const char *)GL(GetString)(GL_VERSION), "OpenGL ES") != NULL;
}

static bool is_known(GLenum name)
{
    static const GLenum desktop_only[] = {
        GL_COLOR_LOGIC_OP, GL_PRIMITIVE_RESTART, GL_CLIP_DISTANCE0, GL_DEPTH_CLAMP,
        GL_POLYGON_SMOOTH, GL_FRAMEBUFFER_SRGB,  GL_SAMPLE_MASK,    GL_POLYGON_MODE};
    for (size_t i = 0; i < COUNT_OF(desktop_only); i++)
        if (name == desktop_only[i])
            return !is_es();
    return true;
}

struct snapshot {
    GLint switches[COUNT_OF(switches)], settings[COUNT_OF(settings)][4];
    GLint textures[UNITS], samplers[UNITS];
};

static struct snapshot take_snapshot(void)
{
    struct snapshot snapshot = {0};
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        snapshot.switches[i] = is_known(switches[i]) && GL(IsEnabled)(switches[i]);
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        if (is_known(settings[i]))
            GL(GetIntegerv)(settings[i], snapshot.settings[i]);
    GLint active;
    GL(GetIntegerv)(GL_ACTIVE_TEXTURE, &active);
    for (size_t i = 0; i < UNITS; i++) {
        GL(ActiveTexture)(GL_TEXTURE0 + i);
        GL(GetIntegerv)(GL_TEXTURE_BINDING_2D, &snapshot.textures[i]);
        GL(GetIntegerv)(GL_SAMPLER_BINDING, &snapshot.samplers[i]);
    }
    GL(ActiveTexture)(active);
    return snapshot;
}

static void bind_odd_objects(void)
{
    static const GLenum targets[] = {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER,
                                     GL_PIXEL_UNPACK_BUFFER};
    GLuint name;
    GL(GenVertexArrays)(1, &name);
    GL(BindVertexArray)(name);
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        GL(GenBuffers)(1, &name);
        GL(BindBuffer)(targets[i], name);
    }
    for (GLuint i = 0; i < UNITS; i++) {
        GL(ActiveTexture)(GL_TEXTURE0 + i);
        GL(GenTextures)(1, &name);
        GL(BindTexture)(GL_TEXTURE_2D, name);
        GL(GenSamplers)(1, &name);
        GL(BindSampler)(i, name);
    }
}

static void use_a_program(void)
{
    const struct gl_api gl = {
#define X(name) .name = GL(name),
        GL_FUNCTIONS(X)
#undef X
    };
    char log[SHADER_LOG_SIZE];
    const GLuint program =
        gl_build_program(&gl, "#version 300 es\nvoid main() { gl_Position = vec4(0); }",
                         "#version 300 es\nvoid main() {}", log);
    assert_int_not_equal(program, 0);
    GL(UseProgram)(program);
}

static void set_odd_unpacking(void)
{
    GL(PixelStorei)(GL_UNPACK_ALIGNMENT, 8);
    GL(PixelStorei)(GL_UNPACK_ROW_LENGTH, 3);
    GL(PixelStorei)(GL_UNPACK_SKIP_ROWS, 5);
    GL(PixelStorei)(GL_UNPACK_SKIP_PIXELS, 7);
}

static void set_odd_state(void)
{
    bind_odd_objects();
    use_a_program();
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (is_known(switches[i]))
            GL(Enable)(switches[i]);
    GL(BlendFuncSeparate)(GL_ZERO, GL_DST_COLOR, GL_SRC_COLOR, GL_ONE);
    GL(BlendEquationSeparate)(GL_MIN, GL_MAX);
    GL(ColorMask)(false, true, false, false);
    GL(DepthFunc)(GL_NEVER);
    GL(DepthMask)(false);
    GL(CullFace)(GL_FRONT_AND_BACK);
    GL(FrontFace)(GL_CW);
    GL(PolygonOffset)(3, 1e9F);
    GL(StencilFunc)(GL_NEVER, 0, 0);
    set_odd_unpacking();
    if (is_es())
        return;
    GL(PolygonMode)(GL_FRONT_AND_BACK, GL_POINT);
    GL(LogicOp)(GL_CLEAR);
    GL(PrimitiveRestartIndex)(2);
}

static void set_odd_legacy_state(void)
{
    GL(Enable)(GL_ALPHA_TEST);
    GL(AlphaFunc)(GL_NEVER, 0);
    GL(ActiveTexture)(GL_TEXTURE0);
    GL(TexEnvf)(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, 9);
    GL(PixelTransferf)(GL_RED_SCALE, 0.5F);
}

/* The pixel transfer would also apply to reading the picture back. */
static void check_and_undo_legacy_state(void)
{
    GLfloat bias, scale;
    GL(GetTexEnvfv)(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, &bias);
    GL(GetFloatv)(GL_RED_SCALE, &scale);
    assert_true(GL(IsEnabled)(GL_ALPHA_TEST) && bias == 9 && scale == 0.5F);
    GL(PixelTransferf)(GL_RED_SCALE, 1);
}

/* In a context of its own, so that the other tests need not clear up after it. */
static void odd_state_is_overcome_and_left_as_found(void **state)
{
    struct canvas *canvas = canvas_for(state);
    SDL_Window *window = SDL_GL_GetCurrentWindow();
    SDL_GLContext usual = SDL_GL_GetCurrentContext();
    for (int is_core = 0; is_core < 2; is_core++) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                            is_core ? SDL_GL_CONTEXT_PROFILE_CORE
                                    : SDL_GL_CONTEXT_PROFILE_COMPATIBILITY);
        SDL_GLContext context = SDL_GL_CreateContext(window);
        assert_non_null(context);
        canvas_clear(canvas, BLACK);
        set_odd_state();
        if (!is_core)
            set_odd_legacy_state();
        const struct snapshot before = take_snapshot();

        canvas_renew(canvas, NULL);
        struct scene scene;
        scene_start(&scene, quarters("filtering point point point\n}\ntexture_unit {"));
        canvas_draw(canvas, &scene.batch);
        mote_renderer_destroy(canvas->renderer);
        canvas->renderer = NULL;

        const struct snapshot after = take_snapshot();
        assert_memory_equal(&before, &after, sizeof before);
        if (!is_core)
            check_and_undo_legacy_state();
        canvas_read(canvas);
        assert_colour(canvas, -8, 8, RED);
        assert_colour(canvas, 8, -8, YELLOW);
        assert_int_equal(canvas_ink(canvas), 32 * 32);
        SDL_GL_DeleteContext(context);
    }
    assert_int_equal(SDL_GL_MakeCurrent(window, usual), 0);
}

/* Its pixels are green if it can read the host's blue picture, its depth and its light. */
static void start_scene_reader(struct canvas *canvas, struct probe *probe)
{
    const mote_scene scene = {.lights = &(mote_light){{0}, 1e4F, {1}, 0}, .light_count = 1};
    assert_int_equal(mote_renderer_set_scene(canvas->renderer, &scene), MOTE_OK);
    probe_start(probe, quarters(""), MOTE_SHAPE_MESH);
    probe_pixel_code(
        probe,
        "bool sees = mote_scene_colour(vec2(0)).b > 0.9 && mote_scene().w < 1e4;\n"
        "pixel = vec4(0, sees && mote_lighting(vec3(0), mote_world_position()).r > 1.9, 0, 1);\n"
        "return true;");
}

static SDL_GLContext enter_new_context(struct canvas *canvas)
{
    SDL_GLContext context = SDL_GL_CreateContext(SDL_GL_GetCurrentWindow());
    assert_non_null(context);
    canvas_clear(canvas, BLUE);
    GL(ClearBufferfv)(GL_DEPTH, 0, &(float){0.75F});
    return context;
}

static void leave_context(struct canvas *canvas, SDL_GLContext context, SDL_GLContext usual)
{
    SDL_Window *window = SDL_GL_GetCurrentWindow();
    mote_renderer_destroy(canvas->renderer);
    canvas->renderer = NULL;
    SDL_GL_DeleteContext(context);
    assert_int_equal(SDL_GL_MakeCurrent(window, usual), 0);
}

static void reading_the_scene_leaves_the_state_as_found(void **state)
{
    static struct probe probe;
    struct canvas *canvas = canvas_for(state);
    SDL_GLContext usual = SDL_GL_GetCurrentContext(), context = enter_new_context(canvas);
    canvas_renew(canvas, NULL);
    start_scene_reader(canvas, &probe);
    set_odd_state();
    GLint read_buffer;
    GL(GetIntegerv)(GL_READ_BUFFER, &read_buffer);
    GL(ReadBuffer)(GL_NONE);
    canvas_bind_target(GL_RGBA8);
    GL(BindFramebuffer)(GL_DRAW_FRAMEBUFFER, 0);
    const struct snapshot before = take_snapshot();
    assert_int_equal(canvas_submit(canvas, &probe.scene.batch), MOTE_OK);
    const struct snapshot after = take_snapshot();
    assert_memory_equal(&before, &after, sizeof before);

    GLint kept;
    GL(BindFramebuffer)(GL_READ_FRAMEBUFFER, 0);
    GL(GetIntegerv)(GL_READ_BUFFER, &kept);
    assert_int_equal(kept, GL_NONE);
    GL(ReadBuffer)(read_buffer);
    canvas_read(canvas);
    assert_colour(canvas, 0, 0, GREEN);
    leave_context(canvas, context, usual);
}

static void with_the_waiver_odd_state_is_overcome_and_left_at_the_defaults(void **state)
{
    static struct probe probe;
    struct canvas *canvas = canvas_for(state);
    SDL_GLContext usual = SDL_GL_GetCurrentContext(), context = enter_new_context(canvas);
    canvas_renew(canvas, &(mote_renderer_desc){.resets_gl_state = true});
    start_scene_reader(canvas, &probe);
    set_odd_state();
    canvas_draw(canvas, &probe.scene.batch);
    assert_colour(canvas, 0, 0, GREEN);
    struct snapshot after = take_snapshot();
    leave_context(canvas, context, usual);

    context = enter_new_context(canvas);
    set_odd_unpacking();
    GL(DepthFunc)(GL_NEVER);
    const struct snapshot defaults = take_snapshot();
    leave_context(canvas, context, usual);
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        if (settings[i] != GL_PIXEL_UNPACK_BUFFER_BINDING)
            assert_memory_equal(after.settings[i], defaults.settings[i], sizeof after.settings[i]);
    assert_memory_equal(after.switches, defaults.switches, sizeof after.switches);
    assert_true(after.textures[0] == 0 && after.textures[1] != 0 && after.textures[UNITS - 1] == 0);
}

static int count_queries(struct canvas *canvas, const mote_batch *batch)
{
    canvas_draw(canvas, batch);
    const struct gl_counts *counts = spy_on(canvas);
    canvas_draw(canvas, batch);
    return counts->queries;
}

static void code_takes_no_more_queries_and_the_waiver_takes_few(void **state)
{
    static struct probe probe;
    struct canvas *canvas = canvas_for(state);
    probe_start(&probe, quarters(""), MOTE_SHAPE_FACING);
    const int plain = count_queries(canvas, &probe.scene.batch);
    assert_in_range(plain, 40, 60);
    probe_pixel_code(&probe, "pixel = mote_material() * mote_view(); return true;");
    assert_int_equal(count_queries(canvas, &probe.scene.batch), plain);
    canvas_renew(canvas, &(mote_renderer_desc){.resets_gl_state = true});
    assert_int_equal(count_queries(canvas, &probe.scene.batch), 5);
}

static void the_polygon_offset_clamp_is_lifted_and_given_back(void **state)
{
    struct canvas *canvas = canvas_for(state);
    if (!SDL_GL_ExtensionSupported("GL_ARB_polygon_offset_clamp"))
        skip();
    struct scene scene;
    scene_start(&scene, unlit("depth_bias 100000"));
    scene.instances[0].position[2] = -10;
    GL(ClearBufferfv)(GL_DEPTH, 0, &(float){0.5F});
    GL(PolygonOffsetClamp)(1, 2, -1e-6F);
    canvas_draw(canvas, &scene.batch);
    GLfloat clamp;
    GL(GetFloatv)(GL_POLYGON_OFFSET_CLAMP, &clamp);
    GL(PolygonOffset)(0, 0);
    assert_colour(canvas, 0, 0, WHITE);
    assert_true(clamp == -1e-6F);
}

static void an_advanced_blend_equation_is_given_back(void **state)
{
    struct canvas *canvas = canvas_for(state);
    if (!SDL_GL_ExtensionSupported("GL_KHR_blend_equation_advanced"))
        skip();
    struct scene scene;
    scene_start(&scene, unlit("scene_blend add"));
    GL(BlendEquation)(GL_MULTIPLY_KHR);
    canvas_draw(canvas, &scene.batch);
    GLint equation;
    GL(GetIntegerv)(GL_BLEND_EQUATION_RGB, &equation);
    GL(BlendEquation)(GL_FUNC_ADD);
    assert_colour(canvas, 0, 0, WHITE);
    assert_int_equal(equation, GL_MULTIPLY_KHR);
}

static void start_transform_feedback(void)
{
    GLint program;
    GLuint buffer;
    GL(GetIntegerv)(GL_CURRENT_PROGRAM, &program);
    GL(TransformFeedbackVaryings)(program, 1, (const char *[]){"gl_Position"},
                                  GL_INTERLEAVED_ATTRIBS);
    GL(LinkProgram)(program);
    GL(GenBuffers)(1, &buffer);
    GL(BindBufferBase)(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    GL(BufferData)(GL_TRANSFORM_FEEDBACK_BUFFER, 1024, NULL, GL_STREAM_READ);
    GL(BeginTransformFeedback)(GL_POINTS);
}

static void transform_feedback_pauses_for_the_draw(void **state)
{
    struct canvas *canvas = canvas_for(state);
    if (!is_es() && !SDL_GL_ExtensionSupported("GL_ARB_transform_feedback2"))
        skip();
    struct scene scene;
    scene_start(&scene, unlit(" "));
    use_a_program();
    start_transform_feedback();
    canvas_draw(canvas, &scene.batch);
    GLint is_paused;
    GL(GetIntegerv)(GL_TRANSFORM_FEEDBACK_PAUSED, &is_paused);
    GL(EndTransformFeedback)();
    GL(UseProgram)(0);
    assert_colour(canvas, 0, 0, WHITE);
    assert_false(is_paused);
}

static void other_colour_buffers_keep_their_pixels_masks_and_blends(void **state)
{
    static const GLenum buffers[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    struct canvas *canvas = canvas_for(state);
    const bool blends_each = SDL_atoi((const char *)GL(GetString)(GL_VERSION)) >= 4;
    const GLuint framebuffer = canvas_bind_target(GL_RGBA8);
    canvas_attach(buffers[1], GL_RGBA8);
    GL(DrawBuffers)(COUNT_OF(buffers), buffers);
    canvas_clear(canvas, BLUE);
    GL(ColorMaski)(1, true, false, true, true);
    if (blends_each) {
        GL(BlendFunci)(1, GL_DST_COLOR, GL_ONE);
        GL(BlendEquationi)(1, GL_MAX);
    }

    /* This driver may spare the buffer anyway, so the mask is looked at too. */
    GLboolean during[4], after[4];
    assert_int_equal(canvas->renderer->ops->begin(canvas->renderer), MOTE_OK);
    GL(GetBooleani_v)(GL_COLOR_WRITEMASK, 1, during);
    canvas->renderer->ops->end(canvas->renderer);
    struct scene scene;
    scene_start(&scene, quarters(""));
    canvas_draw(canvas, &scene.batch);
    GL(GetBooleani_v)(GL_COLOR_WRITEMASK, 1, after);
    GL(ColorMaski)(1, true, true, true, true);
    assert_colour(canvas, -8, 8, RED);
    GL(ReadBuffer)(buffers[1]);
    canvas_read(canvas);
    GL(DeleteFramebuffers)(1, &framebuffer);

    assert_colour(canvas, -8, 8, BLUE);
    assert_memory_equal(during, "\0\0\0\0", 4);
    assert_memory_equal(after, "\1\0\1\1", 4);
    if (blends_each) {
        GLint factor, equation;
        GL(GetIntegeri_v)(GL_BLEND_SRC_RGB, 1, &factor);
        GL(GetIntegeri_v)(GL_BLEND_EQUATION_RGB, 1, &equation);
        assert_int_equal(factor, GL_DST_COLOR);
        assert_int_equal(equation, GL_MAX);
    }
}

static void a_blend_of_two_outputs_on_another_buffer_stops_nothing(void **state)
{
    static const GLenum buffers[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    struct canvas *canvas = canvas_for(state);
    const GLuint framebuffer = canvas_bind_target(GL_RGBA8);
    canvas_attach(buffers[1], GL_RGBA8);
    GL(DrawBuffers)(COUNT_OF(buffers), buffers);
    canvas_clear(canvas, BLUE);
    GL(BlendFunc)(GL_ONE, GL_SRC1_COLOR);
    struct scene scene;
    scene_start(&scene, quarters(""));
    canvas_draw(canvas, &scene.batch);
    GLint factor = 0;
    if (SDL_atoi((const char *)GL(GetString)(GL_VERSION)) >= 4)
        GL(GetIntegeri_v)(GL_BLEND_DST_RGB, 1, &factor);
    else
        GL(GetIntegerv)(GL_BLEND_DST_RGB, &factor);
    GL(BlendFunc)(GL_ONE, GL_ZERO);
    GL(DeleteFramebuffers)(1, &framebuffer);

    assert_colour(canvas, -8, 8, RED);
    assert_int_equal(factor, GL_SRC1_COLOR);
}

static void without_masks_other_colour_buffers_are_left_out(void **state)
{
    static const GLenum buffers[] = {GL_COLOR_ATTACHMENT0, GL_NONE, GL_COLOR_ATTACHMENT2};
    struct canvas *canvas = canvas_for(state);
    canvas_bind_target(GL_RGBA8);
    canvas_attach(buffers[2], GL_RGBA8);
    GL(DrawBuffers)(COUNT_OF(buffers), buffers);
    for (int resets = 0; resets < 2; resets++) {
        canvas_renew(canvas, &(mote_renderer_desc){.resets_gl_state = resets});
        GLint first, during, after;
        assert_int_equal(canvas->renderer->ops->begin(canvas->renderer), MOTE_OK);
        GL(GetIntegerv)(GL_DRAW_BUFFER0, &first);
        GL(GetIntegerv)(GL_DRAW_BUFFER2, &during);
        canvas->renderer->ops->end(canvas->renderer);
        GL(GetIntegerv)(GL_DRAW_BUFFER2, &after);
        assert_int_equal(first, buffers[0]);
        assert_int_equal(during, GL_NONE);
        assert_int_equal(after, buffers[2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESKTOP_TESTS(odd_state_is_overcome_and_left_as_found),
        CANVAS_TEST(reading_the_scene_leaves_the_state_as_found, QUADS),
        CANVAS_TEST(reading_the_scene_leaves_the_state_as_found, ES),
        CANVAS_TEST(with_the_waiver_odd_state_is_overcome_and_left_at_the_defaults, QUADS),
        CANVAS_TEST(with_the_waiver_odd_state_is_overcome_and_left_at_the_defaults, ES),
        CANVAS_TEST(code_takes_no_more_queries_and_the_waiver_takes_few, QUADS),
        DESKTOP_TESTS(the_polygon_offset_clamp_is_lifted_and_given_back),
        DESKTOP_TESTS(an_advanced_blend_equation_is_given_back),
        GL_TESTS(transform_feedback_pauses_for_the_draw),
        DESKTOP_TESTS(other_colour_buffers_keep_their_pixels_masks_and_blends),
        DESKTOP_TESTS(a_blend_of_two_outputs_on_another_buffer_stops_nothing),
        CANVAS_TEST(without_masks_other_colour_buffers_are_left_out, ES),
    };
    return cmocka_run_group_tests(tests, start_graphics, stop_graphics);
}
