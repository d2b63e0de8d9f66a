/* Writes a shader's IR in the GLSL that OpenGL 3.3 and ES 3.0 share.
 *
 * In a shader an INPUT is one of the instance's extras, an ARGUMENT is a uniform, TABLE_STATE holds
 * all the uniforms, and the tables from TABLE_FIRST_IMAGE on are the samplers. Its OUTPUTs are the
 * pixel, or else a vertex's position and normal, and REMOVE discards the pixel.
 */
#pragma once

#include "compiler/ir/ir.h"
#include "mote.h"

enum shader_stage { STAGE_VERTEX, STAGE_PIXEL, STAGE_COUNT };

/* `function` is finished. The shader describes the uniforms and samplers. */
struct text glsl_write(const struct ir_function *function, enum shader_stage stage,
                       const mote_shader *shader);

/* Whether the text would call the renderer's function for that query. */
bool glsl_asks(const struct ir_function *function, uint32_t query);
