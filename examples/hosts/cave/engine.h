/* A stand-in for a game's own renderer. It draws linear light into a float target, with reversed
 * depth from 0 to 1. */
#ifndef ENGINE_H
#define ENGINE_H

#include <mote_sdl.h>

enum { WIDTH = 800, HEIGHT = 600 };

struct engine {
    unsigned framebuffer, colour, vertex_array, rock_program, tone_program;
};

/* False, with SDL's error set, if the current context cannot do it. */
bool engine_start(struct engine *engine);

/* Begins a frame, and leaves the float target bound. */
void engine_draw_rock(const struct engine *engine, const mote_camera *camera,
                      const float ambient[3], const mote_light *lights, size_t light_count);

/* Maps the float target's tones into the window. */
void engine_show(const struct engine *engine);

#endif
