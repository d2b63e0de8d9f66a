/* A renderer as a guest in a host: its depth buffer, its memory and its errors. */
#include "mote_compiler.h"
#include "tests/support/gl_spy.h"
#include "tests/support/materials.h"

/* ---- The host's driver and buffers --------------------------------------------------------- */

static void APIENTRY spoil_source(GLuint shader, GLsizei count, const GLchar *const *texts,
                                  const GLint *lengths)
{
    (void)count, (void)texts, (void)lengths;
    const char *text = "#version 330 core\nvoid main() { unheard_of = 1; }";
    GL(ShaderSource)(shader, 1, &text, NULL);
}

static void a_refused_shader_is_explained_in_the_drivers_words(void **state)
{
    struct canvas *canvas = canvas_for(state);
    ((struct gl_renderer *)canvas->renderer)->context.gl.ShaderSource = spoil_source;
    struct scene scene;
    scene_start(&scene, quarters(""));
    assert_int_equal(canvas_try(canvas, &scene.batch), MOTE_ERROR_GRAPHICS);
    assert_contains(SDL_GetError(), "unheard_of");
}

static void the_hosts_depth_hides_particles(void **state)
{
    /* The host's surface is at z = 0. */
    static const struct {
        const char *lines;
        float z;
        bool is_seen;
    } cases[] = {
        {"", 10, true},
        {"", -10, false},
        {"depth_check off", -10, true},
        {"depth_func greater", -10, true},
        {"depth_func greater", 10, false},
        {"depth_bias 100000", -10, true},
    };
    struct canvas *canvas = canvas_for(state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        GL(ClearDepthf)(0.5F);
        canvas_clear(canvas, BLACK);
        GL(ClearDepthf)(1);
        struct scene scene;
        scene_start(&scene, unlit("%s", cases[i].lines));
        scene.instances[0].position[2] = cases[i].z;
        canvas_draw(canvas, &scene.batch);
        assert_colour(canvas, 0, 0, cases[i].is_seen ? WHITE : BLACK);
    }
}

static void depth_is_written_only_if_the_pass_says_so(void **state)
{
    struct canvas *canvas = canvas_for(state);
    for (int writes = 0; writes < 2; writes++) {
        struct scene scene;
        scene_start(&scene, unlit("depth_write %s", writes ? "on" : "off"));
        scene.batch.count = 2;
        scene.instances[1].position[2] = -10;
        paint(&scene.instances[1], RED, 255);
        canvas_clear(canvas, BLACK);
        canvas_draw(canvas, &scene.batch);
        assert_colour(canvas, 0, 0, writes ? WHITE : RED);
    }
}

static void drawing_keeps_to_the_viewport(void **state)
{
    struct canvas *canvas = canvas_for(state);
    struct scene scene;
    scene_start(&scene, quarters(""));
    scene.instances[0].size[0] = scene.instances[0].size[1] = 128;
    if (canvas->target)
        SDL_RenderSetViewport(canvas->target, &(SDL_Rect){32, 0, 32, 32});
    else
        GL(Viewport)(32, 32, 32, 32);
    canvas_draw(canvas, &scene.batch);
    if (!canvas->target)
        GL(Viewport)(0, 0, CANVAS_SIDE, CANVAS_SIDE);
    assert_int_equal(canvas_ink(canvas), 32 * 32);
    assert_colour(canvas, 8, 24, RED);
    assert_colour(canvas, 24, 8, YELLOW);
}

/* ---- Memory -------------------------------------------------------------------------------- */

static void draw_at(struct canvas *canvas, const char *lines, uint64_t seconds)
{
    struct scene scene;
    scene_start(&scene, quarters(lines));
    renderer_set_time(canvas->renderer, 1000 * seconds);
    canvas_draw(canvas, &scene.batch);
}

static void a_texture_is_shared_and_kept_until_long_unused(void **state)
{
    struct canvas *canvas = canvas_for(state);
    draw_at(canvas, "", 1);
    draw_at(canvas, "rotate 90", 2);
    assert_int_equal(count_resources(canvas->renderer, RESOURCE_TEXTURE), 1);
    draw_at(canvas, "texture tan.png", 20);
    draw_at(canvas, "texture tan.png", 40);
    assert_int_equal(count_resources(canvas->renderer, RESOURCE_TEXTURE), 2);
    draw_at(canvas, "texture tan.png", 41);
    assert_int_equal(count_resources(canvas->renderer, RESOURCE_TEXTURE), 1);
    draw_at(canvas, "", 42);
    assert_colour(canvas, -8, 8, RED);
}

struct budget {
    int grants, blocks;
};

static void *ration(void *context, void *block, size_t size)
{
    struct budget *budget = context;
    if (size == 0) {
        budget->blocks--;
        free(block);
        return NULL;
    }
    if (budget->grants-- <= 0)
        return NULL;
    budget->blocks += !block;
    return realloc(block, size);
}

static void each_allocation_may_fail(void **state)
{
    struct canvas *canvas = canvas_for(state);
    struct scene scene;
    scene_start(&scene, quarters(""));
    static struct budget budget;
    const mote_renderer_desc desc = {.allocator = {ration, &budget}};
    int grants = 0;
    for (bool is_drawn = false; !is_drawn; grants++) {
        budget = (struct budget){.grants = grants};
        if (canvas_renew(canvas, &desc)) {
            mote_status status = canvas_try(canvas, &scene.batch);
            is_drawn = status == MOTE_OK;
            assert_true(is_drawn || status == MOTE_ERROR_MEMORY);
            /* Once it has drawn a material, it needs no more. */
            budget.grants = is_drawn ? 0 : 100;
            canvas_draw(canvas, &scene.batch);
            assert_colour(canvas, -8, 8, RED);
        }
        canvas_renew(canvas, NULL);
        assert_int_equal(budget.blocks, 0);
    }
    assert_true(grants > 3);
}

/* SDL's software renderer overflows on a large triangle with a large texture. */
static void a_huge_quad_with_a_wide_texture_is_safe_in_software(void **state)
{
    (void)state;
    enum { WIDTH = 16384, SIDE = 1024 };
    static uint8_t pixels[WIDTH][4];
    for (size_t x = 0; x < WIDTH; x++)
        pixels[x][x < WIDTH / 2 ? 0 : 1] = 255;
    const mote_image wide = {
        .name = "wide", .key = 1, .width = WIDTH, .height = 1, .frames = 1, .pixels = pixels[0]};
    const mote_image *image = &wide;
    mote_material material = *quarters("tex_address_mode clamp\nscale 0.5 1");
    mote_pass pass = *material.passes[0];
    mote_texture_unit unit = *pass.units[0];
    unit.images = &image;
    pass.units = (const mote_texture_unit *[]){&unit};
    material.passes = (const mote_pass *[]){&pass};
    struct scene scene;
    scene_start(&scene, &material);

    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, SIDE, SIDE, 32, SDL_PIXELFORMAT_RGB888);
    SDL_Renderer *target = SDL_CreateSoftwareRenderer(surface);
    mote_renderer *renderer = mote_renderer_create_sdl(target, NULL);
    const mote_camera camera = mote_camera_flat(-16, 16, -16, 16);
    assert_int_equal(renderer->ops->draw(renderer, &scene.batch, &camera), MOTE_OK);
    SDL_RenderFlush(target);
    const uint32_t *drawn = surface->pixels;
    for (size_t i = 0; i < SIDE * SIDE; i++)
        if (abs((int)(i % SIDE) - SIDE / 2) > 2)
            assert_int_equal(drawn[i] & WHITE, i % SIDE < SIDE / 2 ? RED : GREEN);
    mote_renderer_destroy(renderer);
    SDL_DestroyRenderer(target);
    SDL_FreeSurface(surface);
}

/* ---- Through the public calls -------------------------------------------------------------- */

static mote_library *load_dot(void)
{
    static const char script[] =
        "material Light { technique { pass {\nlighting off\nscene_blend add\ndepth_write off } } "
        "}\n"
        "particle_system Dot {\nmaterial Light\nparticle_width 2\nparticle_height 2\n"
        "emitter Point {\nvelocity 0\nemission_rate 1\nduration -1\ncolour 0 1 0 } }";
    mote_library *library = mote_library_create(NULL);
    assert_int_equal(mote_library_load_text(library, "dot.particle", script, strlen(script)),
                     MOTE_OK);
    return library;
}

static mote_effect *start_dot(mote_library *library, float x, float y)
{
    mote_effect *effect = mote_effect_create(mote_library_program(library, "Dot"),
                                             &(mote_effect_desc){.transform.position = {x, y, 0}});
    assert_int_equal(mote_effect_step(effect, 0.1F), MOTE_OK);
    return effect;
}

static void many_effects_of_one_material_take_one_draw_call(void **state)
{
    struct canvas *canvas = canvas_for(state);
    const struct gl_counts *counts = spy_on(canvas);
    mote_library *library = load_dot();
    mote_effect *effects[100];
    for (size_t row = 0; row < 10; row++)
        for (size_t column = 0; column < 10; column++)
            effects[10 * row + column] = start_dot(library, 4.0F * column - 20, 4.0F * row - 20);
    mote_draw_list *list = mote_draw_list_create(NULL);
    assert_int_equal(mote_draw_list_build(list, effects, COUNT_OF(effects), &canvas->camera),
                     MOTE_OK);
    for (size_t i = 0; i < COUNT_OF(effects); i++)
        mote_effect_destroy(effects[i]);
    mote_library_destroy(library);

    assert_int_equal(mote_renderer_draw_list(canvas->renderer, list, &canvas->camera), MOTE_OK);
    mote_draw_list_destroy(list);
    canvas_read(canvas);
    assert_int_equal(canvas_ink(canvas), 100 * 2 * 2);
    assert_int_equal(counts->draws, 1);
}

static void an_effect_is_drawn_and_mistakes_are_refused(void **state)
{
    struct canvas *canvas = canvas_for(state);
    mote_library *library = load_dot();
    mote_effect *dot = start_dot(library, 10, 20);
    assert_int_equal(mote_renderer_draw(NULL, dot, &canvas->camera), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_renderer_draw(canvas->renderer, NULL, &canvas->camera),
                     MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_renderer_draw(canvas->renderer, dot, NULL), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_renderer_draw_list(canvas->renderer, NULL, &canvas->camera),
                     MOTE_ERROR_ARGUMENT);
    assert_null(mote_renderer_create_sdl(NULL, NULL));
    mote_renderer_destroy(NULL);

    assert_int_equal(mote_renderer_draw(canvas->renderer, dot, &canvas->camera), MOTE_OK);
    canvas_read(canvas);
    assert_colour(canvas, 10, 20, GREEN);
    mote_effect_destroy(dot);
    mote_library_destroy(library);
}

static void without_its_context_opengl_is_refused_with_a_reason(void **state)
{
    struct canvas *canvas = canvas_for(state);
    mote_library *library = load_dot();
    mote_effect *dot = start_dot(library, 0, 0);
    SDL_Window *window = SDL_GL_GetCurrentWindow();
    SDL_GLContext context = SDL_GL_GetCurrentContext();
    assert_int_equal(SDL_GL_MakeCurrent(window, NULL), 0);

    assert_null(mote_renderer_create_gl(NULL));
    assert_contains(SDL_GetError(), "no OpenGL context");
    assert_int_equal(mote_renderer_draw(canvas->renderer, dot, &canvas->camera),
                     MOTE_ERROR_GRAPHICS);
    assert_contains(SDL_GetError(), "not current");

    assert_int_equal(SDL_GL_MakeCurrent(window, context), 0);
    mote_effect_destroy(dot);
    mote_library_destroy(library);
}

enum { MESSAGE_SIZE = 256 };

static void keep_message(void *context, const char *message)
{
    SDL_strlcpy(context, message, MESSAGE_SIZE);
}

static void a_desc_of_the_first_release_gets_sdl_and_a_callback_takes_the_errors(void **state)
{
    struct canvas *canvas = canvas_for(state);
    char message[MESSAGE_SIZE] = "";
    const mote_renderer_desc desc = {.report_error = keep_message, .error_context = message};
    mote_renderer_destroy(canvas->renderer);
    canvas->renderer =
        mote_renderer_create_gl_sized(&desc, offsetof(mote_renderer_desc, resets_gl_state));
    struct scene scene;
    scene_start(&scene, quarters(""));
    canvas_draw(canvas, &scene.batch);
    assert_colour(canvas, -8, 8, RED);
    assert_null(canvas->renderer->desc.error_context);

    assert_null(mote_renderer_create_sdl(NULL, &desc));
    assert_contains(message, "renderer");
}

static void an_incomplete_framebuffer_is_refused_with_a_reason(void **state)
{
    struct canvas *canvas = canvas_for(state);
    mote_library *library = load_dot();
    mote_effect *dot = start_dot(library, 0, 0);
    GLuint framebuffer;
    GL(GenFramebuffers)(1, &framebuffer);
    GL(BindFramebuffer)(GL_FRAMEBUFFER, framebuffer);
    const mote_status status = mote_renderer_draw(canvas->renderer, dot, &canvas->camera);
    GL(DeleteFramebuffers)(1, &framebuffer);
    mote_effect_destroy(dot);
    mote_library_destroy(library);
    assert_int_equal(status, MOTE_ERROR_GRAPHICS);
    assert_contains(SDL_GetError(), "not complete");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(a_refused_shader_is_explained_in_the_drivers_words, QUADS),
        GL_TESTS(the_hosts_depth_hides_particles),
        GL_TESTS(depth_is_written_only_if_the_pass_says_so),
        ALL_TESTS(drawing_keeps_to_the_viewport),
        ALL_TESTS(a_texture_is_shared_and_kept_until_long_unused),
        ALL_TESTS(each_allocation_may_fail),
        cmocka_unit_test(a_huge_quad_with_a_wide_texture_is_safe_in_software),
        GL_TESTS(many_effects_of_one_material_take_one_draw_call),
        ALL_TESTS(an_effect_is_drawn_and_mistakes_are_refused),
        CANVAS_TEST(a_desc_of_the_first_release_gets_sdl_and_a_callback_takes_the_errors, QUADS),
        CANVAS_TEST(an_incomplete_framebuffer_is_refused_with_a_reason, QUADS),
        CANVAS_TEST(without_its_context_opengl_is_refused_with_a_reason, QUADS),
    };
    return cmocka_run_group_tests(tests, start_graphics, stop_graphics);
}
