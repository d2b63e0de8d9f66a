/* Particles in a 3D game's scene: they light its rock, fade into it, and ripple its picture. It
 * follows each save of cave.particle. Run it from this folder. */
#include "engine.h"

#include <SDL.h>
#include <math.h>
#include <mote_compiler.h>
#include <stdio.h>

static const mote_conventions conventions = {.depth_order = MOTE_DEPTH_ORDER_REVERSED,
                                             .depth_range = MOTE_DEPTH_RANGE_ZERO_TO_ONE,
                                             .colours = MOTE_COLOURS_LINEAR};

/* It names no textures, so the renderer copies the depth and the picture when it needs them. */
static const mote_scene scene = {.ambient = {0.035F, 0.06F, 0.12F}};

static void draw(const struct engine *engine, mote_renderer *renderer, mote_draw_list *list,
                 mote_effect *effect, float seconds)
{
    const float eye[] = {1.5F * sinf(seconds / 5), 1.9F, 6}, target[] = {0, 1.1F, 0};
    const mote_camera camera =
        mote_camera_look_at_with(eye, target, 45, (float)WIDTH / HEIGHT, &conventions);

    /* The list comes first, as its lights shine on the rock too. */
    mote_draw_list_build(list, &effect, 1, &camera);
    size_t light_count;
    const mote_light *lights = mote_draw_list_lights(list, &light_count);
    engine_draw_rock(engine, &camera, scene.ambient, lights, light_count);
    if (mote_renderer_draw_list(renderer, list, &camera) == MOTE_ERROR_GRAPHICS)
        fprintf(stderr, "cave: %s\n", SDL_GetError());
    engine_show(engine);
}

static void play(SDL_Window *window, const struct engine *engine, mote_renderer *renderer)
{
    mote_library *library = mote_library_create(&(mote_library_desc){.watch = true});
    mote_library_load(library, "cave.particle");
    mote_program *program = mote_library_program(library, "Cave");
    mote_effect *effect = mote_effect_create(program, NULL);
    mote_effect_prewarm(effect, 10);
    mote_draw_list *list = mote_draw_list_create(NULL);

    mote_draw_list_set_conventions(list, &conventions);
    mote_renderer_set_conventions(renderer, &conventions);
    mote_renderer_set_scene(renderer, &scene);
    mote_renderer_prepare(renderer, program);

    Uint64 then = SDL_GetTicks64();
    do {
        mote_library_poll(library);
        for (const mote_diagnostic *problem; (problem = mote_library_next_diagnostic(library));)
            fputs(problem->text, stderr);

        const Uint64 now = SDL_GetTicks64();
        mote_effect_step(effect, (float)(now - then) / 1000);
        then = now;

        draw(engine, renderer, list, effect, (float)now / 1000);
        SDL_GL_SwapWindow(window);
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT); /* a full queue would drop SDL_QUIT */
    } while (effect && !SDL_QuitRequested());

    mote_draw_list_destroy(list);
    mote_effect_destroy(effect);
    mote_library_destroy(library);
}

int main(void)
{
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window *window = SDL_CreateWindow("Edit cave.particle", SDL_WINDOWPOS_CENTERED,
                                          SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    struct engine engine;
    mote_renderer *renderer = NULL;
    /* The engine sets all that it needs for each draw, so its state need not be saved. */
    if (window && SDL_GL_CreateContext(window) && engine_start(&engine))
        renderer = mote_renderer_create_gl(&(mote_renderer_desc){.resets_gl_state = true});
    if (!renderer) {
        fprintf(stderr, "cave: %s\n", SDL_GetError());
        return 1;
    }
    SDL_GL_SetSwapInterval(1);
    play(window, &engine, renderer);
    mote_renderer_destroy(renderer);
    SDL_Quit();
    return 0;
}
