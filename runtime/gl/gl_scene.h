/* What a script's shader sees of the world: the host's depth, picture and lights. */
#pragma once

#include "runtime/gl/gl_context.h"
#include "runtime/gl/gl_shader.h"

struct gl_renderer;

struct gl_scene {
    GLuint lights;       /* a texture; 0 until it is needed */
    GLuint depth;        /* the texture that has the framebuffer's depths, or 0 */
    bool depth_is_known; /* since the list began, or since a batch wrote depth */
    float slots[WORLD_SLOT_COUNT][4];
};

/* For a batch that has a shader: binds what it reads of the scene, and fills the slots. */
mote_status gl_bind_scene(struct gl_renderer *self, const struct draw_call *call);
