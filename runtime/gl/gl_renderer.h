/* The OpenGL renderer. */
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
