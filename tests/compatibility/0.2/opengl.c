/* Draws with OpenGL, and runs an effect there. */
#include "host.h"

#include <SDL.h>
#include <SDL_opengl.h>
#include <mote_gl.h>

enum { SIDE = 16 };

static void (*clear)(GLbitfield buffers);
static void (*read_pixels)(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
                           GLenum type, void *pixels);

/* ISO C has no cast from an object's pointer to a function's. */
static void find_function(void *function, const char *name)
{
    const void *address = SDL_GL_GetProcAddress(name);
    memcpy(function, (const void *)&address, sizeof address);
}

static void count_error(void *context, const char *message)
{
    *(int *)context += strlen(message) > 0;
}

/* The red in the middle of the picture, where the first particle is. */
static int draw(mote_renderer *renderer, mote_effect *effect)
{
    const mote_camera camera = mote_camera_flat(-4, 4, -4, 4);
    uint8_t pixel[4];
    clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    SUCCEED(mote_renderer_draw(renderer, effect, &camera));
    read_pixels(SIDE / 2, SIDE / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    return pixel[0];
}

static void light_a_scene(mote_library *library)
{
    int errors = 0;
    mote_renderer_desc desc = {.report_error = count_error, .error_context = &errors};
    EXPECT(!mote_gl_create_renderer(&desc) && errors == 1);
    desc.get_proc_address = SDL_GL_GetProcAddress;
    desc.get_current_context = SDL_GL_GetCurrentContext;
    desc.resets_gl_state = true;
    mote_renderer *renderer = mote_gl_create_renderer(&desc);
    mote_effect *effect = start_effect(library, "Sunlit");
    SUCCEED(mote_renderer_set_conventions(
        renderer, &(mote_conventions){.handedness = MOTE_HANDEDNESS_AUTO,
                                      .depth_order = MOTE_DEPTH_ORDER_AUTO,
                                      .depth_range = MOTE_DEPTH_RANGE_AUTO}));
    SUCCEED(mote_renderer_prepare(renderer, mote_library_program(library, "Sunlit")));

    const mote_light lamp = {.position = {0, 0, 100}, .radius = 1e6F, .colour = {0.6F}};
    mote_scene scene = {.ambient = {0.4F}, .sun_direction = {0, 0, 1}, .sun_colour = {0.2F}};
    SUCCEED(mote_renderer_set_scene(renderer, &scene));
    EXPECT(abs(draw(renderer, effect) - 77) <= 1);
    scene.lights = &lamp;
    scene.light_count = 1;
    SUCCEED(mote_renderer_set_scene(renderer, &scene));
    EXPECT(abs(draw(renderer, effect) - 153) <= 1 && errors == 1);
    mote_renderer_destroy(renderer);

    desc.counts_overdraw = true;
    renderer = mote_gl_create_renderer(&desc);
    EXPECT(draw(renderer, effect) == 1);
    mote_renderer_destroy(renderer);
    mote_effect_destroy(effect);
}

static void look_at_buffers(mote_effect *effect)
{
    const mote_camera camera = mote_camera_flat(-4, 4, -4, 4);
    mote_draw_list *list = mote_draw_list_create(NULL);
    SUCCEED(mote_draw_list_build(list, &effect, 1, &camera));
    const mote_batch *batch = mote_draw_list_batch(list, 0);
    const mote_batch_buffers *buffers = batch->buffers;
    EXPECT(!batch->instances && buffers->instances && buffers->command);
    EXPECT(!buffers->headings && !buffers->strip && !buffers->extras);
    mote_draw_list_destroy(list);
}

static void run_on_a_device(mote_library *library)
{
    int errors = 0;
    mote_device *device =
        mote_gl_create_device(&(mote_device_desc){.get_proc_address = SDL_GL_GetProcAddress,
                                                  .get_current_context = SDL_GL_GetCurrentContext,
                                                  .report_error = count_error,
                                                  .error_context = &errors,
                                                  .page_size = 1 << 20,
                                                  .resets_gl_state = true});
    const mote_device_info *info = mote_device_get_info(device);
    EXPECT(info->name[0] && !info->problem && info->largest_buffer >= 1 << 24);
    SUCCEED(mote_device_self_test(device));
    mote_program *program = mote_library_program(library, "Added");
    SUCCEED(mote_device_prepare(device, program));

    mote_effect *effect = mote_effect_create(program, &(mote_effect_desc){.device = device});
    mote_world *world = mote_world_create(&(mote_world_desc){.device = device});
    mote_device_destroy(device);
    EXPECT(!mote_effect_cpu_reason(mote_world_get(world, mote_world_play(world, program, NULL))));
    SUCCEED(mote_effect_step(effect, 0.25F));
    EXPECT(mote_effect_statistic(effect, MOTE_STATISTIC_LATE_STEPS) == 1);
    SUCCEED(mote_effect_wait(effect));
    EXPECT(!mote_effect_cpu_reason(effect) && mote_effect_count(effect) == 2 && errors == 0);
    look_at_buffers(effect);
    mote_world_destroy(world);
    mote_effect_destroy(effect);
}

void use_opengl(void)
{
    EXPECT(SDL_Init(SDL_INIT_VIDEO) == 0);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_Window *window = SDL_CreateWindow("Frozen", 0, 0, SIDE, SIDE, SDL_WINDOW_OPENGL);
    SDL_GLContext context = SDL_GL_CreateContext(window);
    expect(context != NULL, SDL_GetError(), __FILE__, __LINE__);
    find_function((void *)&clear, "glClear");
    find_function((void *)&read_pixels, "glReadPixels");
    mote_library *library = load_frozen("drawing.particle");
    light_a_scene(library);
    run_on_a_device(library);
    mote_library_destroy(library);
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
}
