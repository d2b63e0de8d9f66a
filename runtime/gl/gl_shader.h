/* Generates GLSL for each kind of pass, so that no shader branches at run time. */
#pragma once

#include "runtime/gl/renderer.h"

/* All that a shader's text depends on. Its members are bytes, so it has no padding to hash. */
struct shader_key {
    uint8_t shape, is_instanced, faces_eye, rotates_vertices, has_turned_cells;
    uint8_t flipbook, alpha_test, is_linear;
    uint8_t premultiplies, source_factor, destination_factor, blend_op;
    uint8_t unit_count;
    struct unit_key {
        uint8_t red_is_alpha;
        struct combine_key {
            uint8_t op, sources[2];
        } colour, alpha;
    } units[MOTE_MAX_UNITS];
};

struct shader_key shader_key_of(const struct draw_call *call, bool is_instanced,
                                bool premultiplies);

enum { SHADER_TEXT_SIZE = 12288 };

struct shader_text {
    char bytes[SHADER_TEXT_SIZE];
    size_t length;
};

void write_vertex_shader(const struct shader_key *key, struct shader_text *text);
void write_fragment_shader(const struct shader_key *key, struct shader_text *text);

/* The vertex attributes. Without instancing only the first three are used, with uv for size. */
enum { INPUT_POSITION, INPUT_COLOUR, INPUT_SIZE, INPUT_ROTATION, INPUT_FRAME, INPUT_DIRECTION };

/* The shaders' uniforms, apart from `to_clip` and `textures`, are the vec4s of one array, `slots`.
 * Each texture unit has four more, after these. */
#define SHADER_SLOTS(X)                                                    \
    X(TINT)                                                                \
    X(OFFSET)                                                              \
    X(PASS)  /* flipbook columns and rows, alpha reference in 255ths */    \
    X(RIGHT) /* w: handedness */                                           \
    X(UP)                                                                  \
    X(FORWARD)                                                             \
    X(EYE) /* w: 1 if there is one */                                      \
    X(COMMON_DIRECTION)                                                    \
    X(COMMON_UP)                                                           \
    X(COMMON_RIGHT)                                                        \
    X(LAYOUT)        /* the quad's centre, the sheet's columns and rows */ \
    X(POINT_SIZE)    /* size, min, max; w: pixels per unit of those */     \
    X(POINT_FALLOFF) /* attenuation; w: 1 for a sprite */                  \
    X(PIXEL)         /* a pixel's size in clip space */                    \
    X(DEPTH)         /* the row of the matrix that gives z in view space */

enum shader_slot {
#define X(name) SLOT_##name,
    SHADER_SLOTS(X)
#undef X
        SLOT_FIRST_UNIT
};

/* A texture unit's slots: the two rows of its uv matrix, with the manual blends for colour and
 * alpha in w, and then its two manual sources. */
enum { UNIT_SLOT_U, UNIT_SLOT_V, UNIT_SLOT_MANUAL, SLOTS_PER_UNIT = UNIT_SLOT_MANUAL + 2 };

static inline uint32_t unit_slot(uint32_t unit, uint32_t slot)
{
    return SLOT_FIRST_UNIT + unit * SLOTS_PER_UNIT + slot;
}
