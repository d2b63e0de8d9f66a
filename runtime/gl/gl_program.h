/* Shader programs: compiling them, and filling their uniforms. */
#pragma once

#include "runtime/draw/viewpoint.h"
#include "runtime/gl/gl_shader.h"

struct gl_renderer;

/* Finds the pass's program, or builds it. One that the driver has refused is not tried again. */
mote_status gl_find_program(struct gl_renderer *self, const struct draw_call *call,
                            enum geometry geometry, struct gl_program *program);

/* Makes the pass's program the current one, ready to draw. */
mote_status gl_use_program(struct gl_renderer *self, const struct draw_call *call,
                           enum geometry geometry);

static inline void set_slot(float slot[4], struct vec3 xyz, float w)
{
    memcpy(slot, (float[]){xyz.x, xyz.y, xyz.z, w}, sizeof(float[4]));
}
