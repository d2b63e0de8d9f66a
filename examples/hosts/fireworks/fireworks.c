/* An effect compiled ahead of time, on an SDL_Renderer. Click to send up a rocket. */
#include "rockets.h"

#include <SDL.h>
#include <mote_sdl.h>
#include <stdio.h>

enum { WIDTH = 800, HEIGHT = 600 };

/* False once the window is closed. */
static bool take_input(mote_effect *show)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT)
            return false;
        if (event.type == SDL_MOUSEBUTTONDOWN)
            mote_effect_signal(show, "launch", (float[]){event.button.x, event.button.y}, 2);
    }
    return true;
}

static void play(SDL_Renderer *screen, mote_renderer *renderer, mote_effect *show)
{
    /* One unit is one pixel, and y grows downwards, as it does for SDL. */
    const mote_camera camera = mote_camera_flat(0, WIDTH, HEIGHT, 0);
    for (Uint64 then = SDL_GetTicks64(); take_input(show);) {
        const Uint64 now = SDL_GetTicks64();
        mote_effect_step(show, SDL_min(now - then, 100) / 1000.0F);
        then = now;

        SDL_SetRenderDrawColor(screen, 4, 6, 18, 255);
        SDL_RenderClear(screen);
        mote_renderer_draw(renderer, show, &camera);
        SDL_RenderPresent(screen);
    }
}

static int fail(const char *reason)
{
    fprintf(stderr, "fireworks: %s\n", reason);
    return 1;
}

int main(void)
{
    mote_status status;
    mote_program *program = mote_program_load(&rockets_Rockets, &status);
    if (!program)
        return fail(mote_status_text(status));
    mote_effect *show = mote_effect_create(program, NULL);
    mote_program_destroy(program); /* the effect keeps what it needs */

    SDL_Window *window;
    SDL_Renderer *screen;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &screen) != 0)
        return fail(SDL_GetError());
    SDL_SetWindowTitle(window, "Click to send up a rocket");
    mote_renderer *renderer = mote_renderer_create_sdl(screen, NULL);

    play(screen, renderer, show);

    mote_renderer_destroy(renderer);
    mote_effect_destroy(show);
    SDL_Quit();
    return 0;
}
