/* Generates GLSL for each kind of pass, so that no shader branches on a pass's state. */
#pragma once

#include "runtime/gl/glsl_text.h"
#include "runtime/gl/renderer.h"

/* What the vertex shader is given. */
enum geometry {
    GEOMETRY_QUADS,     /* the vertices of mote_batch_quads */
    GEOMETRY_INSTANCES, /* an instance for each quad */
    GEOMETRY_MESH,      /* an instance for each copy of the mesh */
    GEOMETRY_SEGMENTS   /* a ribbon's particles as a line, which a geometry shader widens */
};

static inline bool shader_makes_quads(enum geometry geometry)
{
    return geometry == GEOMETRY_INSTANCES || geometry == GEOMETRY_SEGMENTS;
}

/* All that a shader's text depends on, but for the script's code. Its members are bytes, so it has
 * no padding to hash. */
struct shader_key {
    uint8_t geometry, shape, faces_eye, rotates_vertices;
    uint8_t has_surface;    /* see draw_call */
    uint8_t reads_material; /* at coordinates of the script's choice */
    uint8_t has_cells, has_turned_cells, culls_by_instance;
    uint8_t flipbook, alpha_test, is_linear, fades_to_white;
    uint8_t premultiplies, source_factor, destination_factor, blend_op;
    uint8_t unit_count;
    struct unit_key {
        uint8_t red_is_alpha;
        struct combine_key {
            uint8_t op, sources[2];
        } colour, alpha;
    } units[MOTE_MAX_UNITS];
};

struct shader_key shader_key_of(const struct draw_call *call, enum geometry geometry,
                                bool premultiplies);

enum glsl_dialect { GLSL_330, GLSL_300_ES };

struct shader_recipe {
    struct shader_key key;
    const mote_shader *script; /* null without pixel or vertex code */
    enum glsl_dialect dialect;
    mote_sampler emulated[MOTE_MAX_UNITS]; /* see gl_emulated_part */
};

void write_vertex_shader(const struct shader_recipe *recipe, struct glsl_text *text);
/* Only for GEOMETRY_SEGMENTS, and only in GLSL_330. */
void write_geometry_shader(const struct shader_recipe *recipe, struct glsl_text *text);
void write_fragment_shader(const struct shader_recipe *recipe, struct glsl_text *text);

/* The vertex attributes. No geometry has them all, so some share a location. */
enum {
    INPUT_POSITION,
    INPUT_COLOUR,
    INPUT_SIZE, /* with the rotation */
    INPUT_FRAME,
    INPUT_HEADING,
    INPUT_ORIENTATION = INPUT_HEADING,
    INPUT_MESH_POSITION,
    INPUT_NORMAL,
    INPUT_STRIP = INPUT_NORMAL,
    INPUT_UV,
    INPUT_FIRST_EXTRA,
    INPUT_COUNT = INPUT_FIRST_EXTRA + MOTE_MAX_EXTRAS / 4
};
_Static_assert(INPUT_COUNT <= 16, "OpenGL promises no more attributes");

/* A pass's textures come first, and the script's images follow them. The scene's are the last. */
enum { UNIT_DEPTH = MOTE_MAX_TEXTURES, UNIT_COLOUR, UNIT_LIGHTS, UNIT_COUNT };
_Static_assert(UNIT_COUNT <= 16, "OpenGL promises no more textures");

/* The renderer's uniforms, apart from samplers and `to_clip`, are the vec4s of one array, `slots`.
 * Each texture unit has four more, after these. */
#define SHADER_SLOTS(X)                                                                    \
    X(TINT)                                                                                \
    X(OFFSET)                                                                              \
    X(BATCH_TINT)                                                                          \
    X(PASS)  /* flipbook columns and rows, alpha reference in 255ths, culled side */       \
    X(RIGHT) /* w: handedness. For point sprites, this and UP span a pixel at w = 1. */    \
    X(UP)                                                                                  \
    X(FORWARD)                                                                             \
    X(EYE) /* w: 1 if there is one */                                                      \
    X(COMMON_DIRECTION)                                                                    \
    X(COMMON_UP)                                                                           \
    X(COMMON_RIGHT)                                                                        \
    X(LAYOUT)        /* the quad's centre, the sheet's columns and rows */                 \
    X(POINT_SIZE)    /* size, min, max; w: pixels per unit of those */                     \
    X(POINT_FALLOFF) /* attenuation; w: 1 for a sprite */                                  \
    X(PIXEL)         /* a pixel's size in clip space; zw: w there, from z in view space */ \
    X(DEPTH)         /* the row of the matrix that gives z in view space */

/* Those of `world`, an array that only a script's shaders have. */
#define WORLD_SLOTS(X)                                                                           \
    X(MODEL_X) /* the rows of the batch's matrix */                                              \
    X(MODEL_Y)                                                                                   \
    X(MODEL_Z)                                                                                   \
    X(NORMAL_X) /* the rows of its matrix for normals */                                         \
    X(NORMAL_Y)                                                                                  \
    X(NORMAL_Z)                                                                                  \
    X(WORLD_EYE) /* w: 1 if there is one */                                                      \
    X(WORLD_FORWARD)                                                                             \
    X(NEARNESS) /* with CLIP_W, rows whose ratio is 0 at the far plane and 1 at the near one; */ \
    X(CLIP_W)   /* both take offsets from the eye */                                             \
    X(DEPTH_RANGE) /* the depth of the far plane, and the nearness of a unit of depth */         \
    X(VIEWPORT)    /* its least and greatest pixel centres */                                    \
    X(PICTURE)     /* pixels for an offset of 1 in x and in y; z: 1 if texels are linear */      \
    X(AMBIENT)     /* w: the number of point lights */                                           \
    X(SUN_DIRECTION)                                                                             \
    X(SUN_COLOUR)

#define X(name) SLOT_##name,
enum shader_slot { SHADER_SLOTS(X) SLOT_FIRST_UNIT };
enum world_slot { WORLD_SLOTS(X) WORLD_SLOT_COUNT };
#undef X

/* A texture unit's slots: the two rows of its uv matrix, with the manual blends for colour and
 * alpha in w, and then its two manual sources. */
enum { UNIT_SLOT_U, UNIT_SLOT_V, UNIT_SLOT_MANUAL, SLOTS_PER_UNIT = UNIT_SLOT_MANUAL + 2 };

enum { MAX_SLOTS = SLOT_FIRST_UNIT + MOTE_MAX_UNITS * SLOTS_PER_UNIT };
_Static_assert(MAX_SLOTS + WORLD_SLOT_COUNT + MOTE_MAX_UNIFORMS / 4 + UNIT_COUNT <= 224,
               "OpenGL ES promises a fragment shader no more vectors");

static inline uint32_t unit_slot(uint32_t unit, uint32_t slot)
{
    return SLOT_FIRST_UNIT + unit * SLOTS_PER_UNIT + slot;
}
