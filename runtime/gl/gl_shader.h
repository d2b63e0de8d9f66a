/* GLSL that is written for each kind of pass, so that it never branches at run time. */
#pragma once

#include "runtime/gl/renderer.h"

/* All that the text depends on. It is all bytes, so it has no padding and can be hashed. */
struct shader_kind {
    uint8_t shape, is_instanced, has_eye, rotates_vertices;
    uint8_t flipbook, alpha_test;
    uint8_t premultiplies, source_factor, destination_factor, blend_op;
    uint8_t unit_count;
    struct unit_kind {
        uint8_t red_is_alpha;
        struct combine_kind {
            uint8_t op, sources[2];
        } colour, alpha;
    } units[MOTE_MAX_UNITS];
};

struct shader_kind shader_kind_of(const struct pass_job *job, bool is_instanced,
                                  bool premultiplies);

enum { SHADER_TEXT_SIZE = 8192 };

struct shader_text {
    char bytes[SHADER_TEXT_SIZE];
    size_t length;
};

void write_vertex_shader(const struct shader_kind *kind, struct shader_text *text);
void write_fragment_shader(const struct shader_kind *kind, struct shader_text *text);

/* The vertex attributes. Ready-made quads use the first three, with uv in place of size. */
enum { INPUT_POSITION, INPUT_COLOUR, INPUT_SIZE, INPUT_ROTATION, INPUT_FRAME, INPUT_DIRECTION };

/* The shaders' uniforms, apart from `to_clip` and `textures`, are the vec4s of one array, `slots`.
 * Each unit has four more, after these. */
#define SHADER_SLOTS(X)                                                    \
    X(TINT)                                                                \
    X(OFFSET)                                                              \
    X(PASS)  /* flipbook columns and rows, alpha reference in 255ths */    \
    X(RIGHT) /* w: handedness */                                           \
    X(UP)                                                                  \
    X(FORWARD)                                                             \
    X(EYE)                                                                 \
    X(COMMON_DIRECTION)                                                    \
    X(COMMON_UP)                                                           \
    X(LAYOUT)        /* the quad's centre, the sheet's columns and rows */ \
    X(POINT_SIZE)    /* size, min, max, pixels in their unit */            \
    X(POINT_FALLOFF) /* attenuation; w: 1 for a sprite */                  \
    X(PIXEL)         /* its size in clip space */                          \
    X(DEPTH)         /* the row of the matrix that gives z in view space */

enum shader_slot {
#define X(name) SLOT_##name,
    SHADER_SLOTS(X)
#undef X
        SLOT_FIRST_UNIT
};

/* The rows of its uv matrix, whose w's are its manual blends for colour and alpha; then its manual
 * sources. */
enum { UNIT_SLOT_U, UNIT_SLOT_V, UNIT_SLOT_MANUAL, SLOTS_IN_A_UNIT = UNIT_SLOT_MANUAL + 2 };

static inline uint32_t unit_slot(uint32_t unit, uint32_t slot)
{
    return SLOT_FIRST_UNIT + unit * SLOTS_IN_A_UNIT + slot;
}
