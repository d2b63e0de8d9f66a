/* What a shader can ask of its renderer. Each query takes up to two vec3s and gives a vec4, of
 * which it may use only the first components. */
#pragma once

#include "compiler/ir/build.h"

/* name, the renderer's function, its result, its parameters */
#define QUERIES(X)                                                        \
    X(UV, "mote_uv", "vec2", "")                                          \
    X(WORLD_POSITION, "mote_world_position", "vec3", "")                  \
    X(NORMAL, "mote_normal", "vec3", "")                                  \
    X(VIEW, "mote_view", "vec4", "")                                      \
    X(MATERIAL, "mote_material", "vec4", "")                              \
    X(MATERIAL_AT, "mote_material_at", "vec4", "vec2 uv, float cells_on") \
    X(SCENE, "mote_scene", "vec4", "")                                    \
    X(SCENE_COLOUR, "mote_scene_colour", "vec3", "vec2 offset")           \
    X(LIGHTING, "mote_lighting", "vec3", "vec3 normal, vec3 place")       \
    X(DECODE, "mote_decode", "vec3", "vec3 colour")                       \
    X(ENCODE, "mote_encode", "vec3", "vec3 light")

/* From QUERY_FIRST_SAMPLE on, each image has a clamped query and then a tiled one. In a finished
 * shader each sampler has one. */
enum query {
#define X(name, function, result, parameters) QUERY_##name,
    QUERIES(X)
#undef X
        QUERY_TANGENT, /* this and the next follow from the world position and uv */
    QUERY_BITANGENT,
    QUERY_FIRST_SAMPLE
};

/* Asks a query, and gives the first `count` floats of the answer. Each vector may be null, and its
 * third component may be 0. */
void ir_query(struct ir_function *function, uint32_t query, const ir_value first[3],
              const ir_value second[3], ir_value *answer, uint32_t count);
