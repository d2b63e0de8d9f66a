/* Drawing a batch's passes with OpenGL, or building what they will need. */
#pragma once

#include "runtime/gl/gl_renderer.h"

/* `call` must have its batch, camera, viewport, depth order and colour space. */
mote_status gl_draw_batch(struct gl_renderer *self, struct draw_call call, bool uses_depth);

/* Builds all that any particles of such a batch could need. */
mote_status gl_prepare_batch(struct gl_renderer *self, struct draw_call call);
