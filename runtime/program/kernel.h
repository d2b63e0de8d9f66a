/* How the runtime calls compiled code, and what the code finds when it is called. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All that kernels read and write is made of these. A bool is an integer, 0 or 1. */
typedef union scalar {
    uint32_t bits;
    int32_t integer;
    float real;
} scalar;

/* The widest vector. A kernel reads and writes whole vectors, so each of its arrays has room for
 * its count rounded up to this; and sums are taken in this many lanes whatever the CPU's width. */
enum { MAX_LANES = 16 };

/* A kernel makes all the records of this many particles before any of the next so many. */
enum { RECORD_SPAN = 64 };

/* A transform as kernels see it, with a unit quaternion. */
enum pose_field { POSE_POSITION = 0, POSE_ROTATION = 3, POSE_SCALE = 7, POSE_SIZE = 10 };

/* How a script's space lies in the host's world, where a point p is at axes * (scale * p + offset).
 * The axes are three columns, which only swap and negate. `shifted` is how far the host has shifted
 * the world, in the script's axes, and `level_shifted` how far since it gave the level. */
enum space_field {
    SPACE_VIEWER = 0,
    SPACE_SCALE = 3,
    SPACE_OFFSET,
    SPACE_SHIFTED = SPACE_OFFSET + 3,
    SPACE_LEVEL_SHIFTED = SPACE_SHIFTED + 3,
    SPACE_AXES = SPACE_LEVEL_SHIFTED + 3,
    SPACE_SIZE = SPACE_AXES + 9
};

/* Kernels see the effect's clock modulo this many seconds too, which a float holds precisely. */
enum { CLOCK_CYCLE = 32 };

/* Addresses in an effect's state. The script's own values follow. */
enum state_address {
    STATE_DT,
    STATE_SEED_KEY,  /* for random numbers that a particle keeps */
    STATE_STEP_KEY,  /* for those that change with each step */
    STATE_IS_TURNED, /* whether either pose has a rotation or a scale */
    STATE_ORIGIN_VELOCITY,
    STATE_POSE = STATE_ORIGIN_VELOCITY + 3,
    STATE_OLD_POSE = STATE_POSE + POSE_SIZE,  /* when the step began */
    STATE_JUMPS = STATE_OLD_POSE + POSE_SIZE, /* how often the origin has been teleported */
    STATE_OLD_CYCLE_TIME, /* when the step began; kept only if a layer may grow old */
    STATE_CYCLE_TIME,     /* that plus dt, which may be past the cycle's end */
    STATE_SPACE,
    STATE_FIXED_SIZE = STATE_SPACE + SPACE_SIZE
};

/* Arguments of different kinds of kernel share places. */
enum kernel_argument {
    ARGUMENT_START,      /* how many particles earlier calls of this pass took */
    ARGUMENT_FIRST_ID,   /* spawn: the id of the pass's first particle */
    ARGUMENT_BATCH,      /* spawn: the births of this step */
    ARGUMENT_FIRING = 1, /* handlers: how often it has already run in this step */
    ARGUMENT_VIEW = 1,   /* draw: the eye and 1, or the direction of view and 0 */
    ARGUMENT_GRID_SCALE = 3,
    ARGUMENT_GRID_MASK,
    ARGUMENT_GRID_STEP_Y,
    ARGUMENT_GRID_STEP_Z,
    ARGUMENT_GRID_COUNT,
    ARGUMENT_GRID_RECORD_SIZE,
    ARGUMENT_GRID_FULLEST,    /* the most particles in any cell */
    ARGUMENT_SHIFTED_STARTS,  /* the first cell of the grid that crowded searches sample */
    ARGUMENT_SHIFTED_RECORDS, /* its first record */
    ARGUMENT_SHIFT,           /* how far it is shifted, in cubes; three floats */
    ARGUMENT_COUNT = ARGUMENT_SHIFT + 3
};

/* Arrays that kernels index. None is ever null or empty, since masked-off lanes read too. */
enum kernel_table {
    TABLE_STATE,
    TABLE_LAST_STATE,    /* as the last step's particles saw it */
    TABLE_EARLIER_STATE, /* and those of the step before */
    TABLE_PACED_STATE,   /* the last, had the params moved evenly at the host's pace */
    TABLE_SIGNALS,
    TABLE_GRID_STARTS,
    TABLE_GRID_RECORDS,
    TABLE_FIRST_IMAGE
};

enum { CORNER_SIZE = 4 };

/* What a kernel reduces its particles to. The bounds' low corner and high corner are each padded to
 * four floats, to fill a vector. The script's own totals follow. */
enum kernel_result {
    RESULT_LOW = 0,
    RESULT_HIGH = CORNER_SIZE,
    RESULT_EXTENT = RESULT_HIGH + 3, /* the largest width or height */
    RESULT_FIXED_COUNT,
    /* Kernels that take no bounds use these two places for the range of some value. */
    RESULT_LEAST = RESULT_LOW,
    RESULT_MOST = RESULT_HIGH
};

enum reduction { REDUCE_SUM, REDUCE_LOWEST, REDUCE_HIGHEST };

/* The result of reducing no particles. */
static inline scalar reduction_identity(enum reduction reduction, bool is_integer)
{
    if (reduction == REDUCE_SUM)
        return (scalar){0};
    if (is_integer)
        return (scalar){.integer = reduction == REDUCE_LOWEST ? INT32_MAX : INT32_MIN};
    return (scalar){.real = reduction == REDUCE_LOWEST ? INFINITY : -INFINITY};
}

static inline scalar reduction_combine(enum reduction reduction, bool is_integer, scalar total,
                                       scalar value)
{
    if (reduction == REDUCE_SUM)
        return is_integer ? (scalar){.bits = total.bits + value.bits}
                          : (scalar){.real = total.real + value.real};
    const bool is_lower = is_integer ? value.integer < total.integer : value.real < total.real;
    return is_lower == (reduction == REDUCE_LOWEST) ? value : total;
}

enum { MAX_RESULTS = 256, MAX_PARENT_SIZE = 128, MAX_ARGUMENTS = 64, MAX_SAMPLED_IMAGES = 64 };

/* The tables of meshes come after all possible images. */
enum { TABLE_FIRST_MESH = TABLE_FIRST_IMAGE + MAX_SAMPLED_IMAGES };

/* The start of a newborn's copy of its parent. The other fields that the script reads follow. */
enum parent_field { PARENT_POSITION = 0, PARENT_VELOCITY = 3, PARENT_FIXED_SIZE = 6 };

/* The inputs of a spawn that was ordered by `emit` or `start`. Others have at most the first. */
enum birth_input {
    BIRTH_LAG, /* from the birth to the step's end; given only if the emitter reads `time` */
    BIRTH_INDEX,
    BIRTH_BATCH,
    BIRTH_SHARE,
    BIRTH_JUMPS, /* changes when the place of birth jumps, so that a ribbon breaks there */
    BIRTH_PARENT
};

/* What the draw kernel of a ribbon outputs. */
enum ribbon_output { RIBBON_STRAND, RIBBON_JUMPS, RIBBON_OUTPUTS };

/* Any draw kernel outputs a shader's extras from this field on. */
enum { FIRST_EXTRA_OUTPUT = RIBBON_OUTPUTS };

/* The grid has a power of two of cells, and a search walks them in rows. See runtime/cpu/grid.c. */
enum { FEWEST_CELLS = 256, CELLS_PER_PARTICLE = 4, ROW_CELLS = 3 };

/* Grid coordinates are clamped to this, which keeps them in an int. */
#define GRID_REACH 0x1p30F

/* The start of a neighbour's record. */
enum neighbour_field { NEIGHBOUR_POSITION = 0, NEIGHBOUR_ID = 3, NEIGHBOUR_FIXED_SIZE };

/* The draw kernel's fields: a mote_instance, then a mote_heading. */
enum { INSTANCE_FIELDS = 8, HEADING_FIELDS = 4 };

/* Field f of particle i is at start[f * stride + i]. */
struct planes {
    scalar *start;
    size_t stride;
};

/* One statement such as `emit`, as run by the lanes of one vector. */
struct occurrence {
    uint32_t site;
    uint32_t lanes; /* a bit for each lane that ran it */
    uint32_t first; /* the particle in lane 0 */
    uint32_t width;
    scalar values[]; /* value v of lane i is at [v * width + i] */
};

/* Its members are listed in compiler/backend/description_links.c too. */
struct kernel_call {
    uint32_t count;
    uint32_t dead_end; /* no particle from this index on is dead; a multiple of 8, passed in as 0 */
    scalar arguments[ARGUMENT_COUNT];
    uint32_t kernel; /* tells the interpreter, one function for all, which of `version`'s to run */
    struct planes columns, inputs, outputs;
    scalar *instances, *headings;
    uint8_t *dead; /* gets a bit for each particle, set if it is to be removed */
    scalar *state;
    const scalar *const *tables;
    scalar *results;
    void (*record)(struct kernel_call *call, const struct occurrence *occurrence);
    struct journal *journal;
    struct version *version;
};

typedef void kernel_function(struct kernel_call *call);
