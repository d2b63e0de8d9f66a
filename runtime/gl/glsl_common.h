/* The text that shaders of several stages have in common. */
#pragma once

#include "runtime/gl/gl_shader.h"

/* STAGE_VERTEX is the one that places vertices, which for segments is the geometry shader. */
enum shader_stage { STAGE_VERTEX, STAGE_FRAGMENT };

void write_version(const struct shader_recipe *recipe, struct glsl_text *text);

/* Declares the vertex attributes. */
void declare_inputs(const struct shader_recipe *recipe, struct glsl_text *text);

/* Writes the version, the script's code, the uniforms, the varyings and the shared functions. */
void write_shader_start(const struct shader_recipe *recipe, enum shader_stage stage,
                        struct glsl_text *text);

/* Defines in_texture(uv, cell), which takes a particle's own uv to where its picture is. A cell is
 * the column and row in the sheet, and then those of the flipbook's tile. */
void write_in_texture(const struct shader_key *key, struct glsl_text *text);

/* Writes the mat2x3 that is a texture unit's uv matrix. */
void write_unit_matrix(unsigned unit, struct glsl_text *text);

static inline unsigned extra_vectors(const struct shader_recipe *recipe)
{
    return recipe->script ? recipe->script->extra_count / 4 : 0;
}

static inline bool has_vertex_code(const struct shader_recipe *recipe)
{
    return recipe->script && recipe->script->vertex_code;
}

static inline bool has_pixel_code(const struct shader_recipe *recipe)
{
    return recipe->script && recipe->script->pixel_code;
}
