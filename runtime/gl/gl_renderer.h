/* The OpenGL back end. */
#pragma once

#include "runtime/gl/gl_state.h"

#include <SDL.h>

enum { ARRAY_INSTANCES, ARRAY_QUADS, ARRAY_COUNT };
enum { BUFFER_INSTANCES, BUFFER_HEADINGS, BUFFER_VERTICES, BUFFER_INDICES, BUFFER_COUNT };

struct gl_renderer {
    mote_renderer shared;
    struct gl_api gl;
    SDL_GLContext context;
    GLuint arrays[ARRAY_COUNT], buffers[BUFFER_COUNT];
    bool prefers_instancing;
    /* While a list is being drawn: */
    struct gl_host_state host;
    GLint viewport[4];
};
