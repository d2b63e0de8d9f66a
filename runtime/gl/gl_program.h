/* Shader programs: compiling them, and filling their uniforms. */
#pragma once

#include "runtime/gl/gl_context.h"

/* Makes the pass's program the current one, ready to draw. */
mote_status gl_use_program(const struct gl_api *gl, mote_renderer *renderer,
                           const struct draw_call *call, bool is_instanced);
