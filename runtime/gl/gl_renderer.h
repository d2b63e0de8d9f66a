/* The OpenGL renderer. It reaches the window system only through a renderer_platform. */
#pragma once

#include "runtime/gl/gl_depth.h"
#include "runtime/gl/gl_geometry.h"
#include "runtime/gl/gl_scene.h"
#include "runtime/gl/gl_state.h"

struct gl_renderer {
    mote_renderer base;
    struct gl_context context;
    struct gl_geometry geometry;
    struct gl_scene scene;
    bool prefers_instancing;
    /* While a list is being drawn: */
    struct gl_host_state host;
    struct gl_depth depth;
    GLint viewport[4];
};

/* Draws with the current context. Null, with the error set, on failure. */
mote_renderer *gl_renderer_create(const struct renderer_platform *platform,
                                  const mote_renderer_desc *desc, size_t desc_size);
