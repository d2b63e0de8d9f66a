/* All that the worker calls in the WebAssembly module; modules.d.ts declares the same. Results
 * come as lines on stdout (see report.h), and failures as lines on stderr. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define EXPORT __attribute__((used, visibility("default")))

/* Call it first, with the WebGL context current. */
EXPORT bool engine_open(bool has_float_targets);

/* Compiles the script, and reports the library and then the controls. An empty `system` keeps the
 * one that plays. Whatever plays goes on until there is something to replace it. True if the effect
 * was replaced by a new one. */
EXPORT bool engine_compile(const char *system, bool is_new_script);

/* Lets time pass. False while the effect is catching up with a seek, and has nothing to show. */
EXPORT bool engine_advance(double seconds);
EXPORT void engine_draw(void);

/* Whether the picture changes by itself. */
EXPORT bool engine_is_moving(void);
EXPORT double engine_time(void);
EXPORT size_t engine_count(void);

/* With `is_coarse`, the edges of meshes are not smoothed. */
EXPORT void engine_resize(int width, int height, bool is_coarse);

EXPORT void engine_pause(bool is_paused);
EXPORT void engine_restart(void);
EXPORT void engine_seek(double seconds);

/* `values` has the bytes of `count` floats, and need not be aligned. */
EXPORT void engine_set(const char *param, const void *values, size_t count);
EXPORT void engine_signal(const char *name, const void *values, size_t count);
EXPORT void engine_switch(const char *name, bool is_on);

/* Gives a param or a switch back to the script. */
EXPORT void engine_unset(const char *name);

/* Angles are in degrees, and places in heights of the canvas, from its centre. */
EXPORT void engine_turn(float yaw, float pitch);
EXPORT void engine_pan(float right, float up);
EXPORT void engine_zoom(float factor);
EXPORT void engine_point(float right, float up);
EXPORT void engine_reset_camera(void);
