/* Giving OpenGL a batch's vertices and instances, and drawing them. */
#pragma once

#include "runtime/gl/gl_context.h"
#include "runtime/gl/gl_shader.h"

struct gl_renderer;

enum {
    BUFFER_PARTICLES, /* instances, or the vertices of quads */
    BUFFER_AXES,      /* headings or orientations */
    BUFFER_EXTRAS,    /* or the details of quads */
    BUFFER_QUAD_INDICES,
    BUFFER_LINE_COMMAND, /* draws the particles of a ribbon on the GPU as one line */
    BUFFER_COUNT
};

struct gl_geometry {
    GLuint array, buffers[BUFFER_COUNT];
    uint32_t enabled_inputs; /* a bit for each location */
    uint32_t layout;         /* what the array was last set up for; 0 for nothing */
    struct growable details;
};

void gl_create_geometry(struct gl_renderer *self);
void gl_delete_geometry(const struct gl_renderer *self);

/* Finds the mesh's buffers, or fills new ones. */
mote_status gl_find_mesh(struct gl_renderer *self, const mote_mesh *mesh, struct gl_mesh *buffers);

/* Call the first once for a batch, and then the second for each of its passes. */
mote_status gl_load_geometry(struct gl_renderer *self, const struct draw_call *call,
                             enum geometry geometry);
void gl_draw_geometry(struct gl_renderer *self, const struct draw_call *call,
                      enum geometry geometry);

/* Call it after a batch on the GPU. A buffer that is deleted keeps its memory for as long as a
 * vertex array has it. */
void gl_detach_buffers(struct gl_renderer *self);
