/* Choosing how OpenGL is to draw a batch. */
#pragma once

#include "runtime/gl/gl_shader.h"

/* Fills in what the batch's particles decide of the call. */
void plan_batch(struct draw_call *call);

/* The same for particles that are not known yet. They can call for one of at most two ways. */
void plan_ahead(struct draw_call *call, bool is_rarer);

/* One of the pass's texture units, as the call's shader needs it. */
mote_texture_unit unit_to_bind(const struct draw_call *call, uint32_t index);

enum geometry geometry_of(const struct draw_call *call, bool prefers_instancing);
