/* Choosing how OpenGL is to draw a batch. */
#pragma once

#include "runtime/gl/gl_shader.h"

/* Fills in what the batch's particles decide of the call. */
void plan_batch(struct draw_call *call);

/* The same for particles that are not known yet. There are two plans: the general one allows for
 * turned cells and for meshes of which only some are mirrored, and the usual one does not. */
void plan_ahead(struct draw_call *call, bool is_general);

/* One of the pass's texture units, as the call's shader needs it. */
mote_texture_unit unit_to_bind(const struct draw_call *call, uint32_t index);

enum geometry geometry_of(const struct draw_call *call, bool prefers_instancing);
