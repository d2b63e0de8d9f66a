/* Where OpenGL draws effects: a deeper copy of part of the screen, with a depth buffer. */
#pragma once

#include "cli/ui/bloom.h"
#include "cli/ui/tone.h"

/* Pixels, from the bottom left. */
struct target_area {
    int x, y, w, h;
};

/* Part of a framebuffer, and how to draw effects in it. */
struct target_desc {
    GLuint framebuffer;
    struct target_area area;
    int samples; /* along each side of a pixel: 1 or 2 */
    struct tone tone;
    float background[3]; /* tone mapping leaves alone all up to its brightest channel */
    bool is_blank;       /* the area is not copied, but taken to be all background */
};

/* Empty when zeroed. */
struct effect_target {
    struct target_desc desc;
    struct gl_surface colour, excess;
    GLuint depth;
    GLuint fill, average, find_excess, map_tones; /* passes */
    struct bloom bloom;
    char failure[SHADER_LOG_SIZE];
};

/* Copies the area, and directs drawing to the copy. After a false, `failure` says why. */
bool effect_target_begin(const struct gl_api *gl, struct effect_target *target,
                         const struct target_desc *desc);

/* Puts the finished picture in the area, and directs drawing to its framebuffer again. */
void effect_target_end(const struct gl_api *gl, struct effect_target *target);
