/* Plays torch.particle, and follows each save of it. Run it from this folder. */
#include <SDL.h>
#include <SDL_opengl.h>
#include <mote_compiler.h>
#include <mote_sdl.h>
#include <stdio.h>

static void play(SDL_Window *window, mote_renderer *renderer)
{
    mote_library *library = mote_library_create(
        &(mote_library_desc){.watch = true, .decode_image = mote_sdl_decode_image});
    mote_library_load(library, "torch.particle");
    mote_effect *torch = mote_effect_create(mote_library_program(library, "Torch"), NULL);
    mote_camera camera = mote_camera_look_at((float[]){0, 1, 4}, (float[]){0, 1, 0}, 45, 4.0F / 3);

    Uint64 then = SDL_GetTicks64();
    do {
        mote_library_poll(library);
        for (const mote_diagnostic *problem; (problem = mote_library_next_diagnostic(library));)
            fputs(problem->text, stderr);

        Uint64 now = SDL_GetTicks64();
        mote_effect_step(torch, (now - then) / 1000.0F);
        then = now;

        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        mote_renderer_draw(renderer, torch, &camera);
        SDL_GL_SwapWindow(window);
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT); /* a full queue would drop SDL_QUIT */
    } while (torch && !SDL_QuitRequested());

    mote_effect_destroy(torch);
    mote_library_destroy(library);
}

int main(void)
{
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window *window = SDL_CreateWindow("Edit torch.particle", SDL_WINDOWPOS_CENTERED,
                                          SDL_WINDOWPOS_CENTERED, 800, 600, SDL_WINDOW_OPENGL);
    mote_renderer *renderer =
        window && SDL_GL_CreateContext(window) ? mote_renderer_create_gl(NULL) : NULL;
    if (!renderer) {
        fprintf(stderr, "minimal: %s\n", SDL_GetError());
        return 1;
    }
    SDL_GL_SetSwapInterval(1);
    play(window, renderer);
    mote_renderer_destroy(renderer);
    SDL_Quit();
    return 0;
}
