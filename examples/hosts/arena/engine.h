/* A stand-in for a game's window and renderer. It draws linear light into a float target. */
#ifndef ENGINE_H
#define ENGINE_H

#include <SDL.h>
#include <mote.h>

enum { WIDTH = 800, HEIGHT = 600, BLOOM_LEVELS = 4 };

struct target {
    unsigned framebuffer, texture;
    int width, height;
};

struct engine {
    SDL_Window *window;
    struct target picture, masonry, bloom[BLOOM_LEVELS];
    unsigned vertex_array, level_program, blur_program, tone_program;
    int index_count;
    Uint64 ticks; /* that were due when last asked */
};

/* Opens the window. False, with SDL's error set, if there is no OpenGL 3.3. */
bool engine_start(struct engine *engine, const mote_mesh *level);

/* The ticks that have passed since the last call. A machine that falls far behind drops some. */
unsigned engine_ticks_due(struct engine *engine, unsigned ticks_a_second);

/* Leaves the event in SDL's queue. */
void engine_wait_for_input(void);

/* Begins a frame, and leaves the float target bound. */
void engine_draw_level(const struct engine *engine, const mote_camera *camera,
                       const mote_light *lights, size_t light_count);

/* Adds bloom to the float target, and maps its tones into the window. */
void engine_show(const struct engine *engine, const char *title);

#endif
