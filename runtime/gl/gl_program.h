/* Shader programs: compiling them, and filling their uniforms. */
#pragma once

#include "runtime/gl/gl_context.h"
#include "runtime/gl/renderer.h"

/* Makes the pass's program the current one, ready to draw. */
mote_status gl_use_program(const struct gl_api *gl, mote_renderer *renderer,
                           const struct pass_job *job, bool is_instanced);
