/* What storage is decided from: code for one particle, before it is known where values are kept. */
#pragma once

#include "compiler/ir/ir.h"

/* One for each scalar that a particle has. The script's own follow. */
enum slot_index {
    SLOT_POSITION = 0,
    SLOT_VELOCITY = 3,
    SLOT_COLOUR = 6,
    SLOT_SIZE = 10,
    SLOT_ROTATION = 12,
    SLOT_FRAME,
    SLOT_FACING,
    SLOT_STRAND = SLOT_FACING + 3,
    SLOT_AGE,
    SLOT_LIFETIME,
    SLOT_ID,
    SLOT_HAS_FACING,
    SLOT_EARLY_AGE, /* the part of the age that came before the rate change; see storage.h */
    SLOT_EXPIRY, /* the lifetime, moved by a rounding error where Ogre breaks a tie the other way */
    /* These are dormant in most systems. */
    SLOT_ORIENTATION,
    SLOT_SCALE = SLOT_ORIENTATION + 4,
    SLOT_DISTANCE = SLOT_SCALE + 3, /* along a ribbon, in tiles; the executor writes it */
    SLOT_FIXED_COUNT
};

struct slot {
    const char *name;
    enum ir_type type; /* never bool */
    bool is_writable;  /* by the host */
    bool is_shifted;   /* adding to its base, in a column of its own, must add to its value */
    bool is_optional;  /* no code writes it, and the shape does not need it */
};

/* A dormant slot always has its default value. It has no column, even after a reload, and no field.
 */
static inline bool is_dormant(const struct slot *slot)
{
    return slot->is_optional && !slot->is_writable;
}

/* What a slot holds before any code has run. The size and the lifetime are set apart from this. */
static inline scalar default_of_slot(uint32_t slot)
{
    const bool is_one = (slot >= SLOT_COLOUR && slot < SLOT_COLOUR + 4) ||
                        (slot >= SLOT_ORIENTATION + 3 && slot < SLOT_SCALE + 3);
    return (scalar){.real = is_one ? 1 : 0};
}

enum graph_kind { GRAPH_BIRTH, GRAPH_UPDATE, GRAPH_OTHER };

/* Each slot comes in as an IR_ATTRIBUTE, and goes out as one of `outputs`. */
struct graph {
    enum graph_kind kind;
    struct ir_function *ir;
    const ir_value *outputs;
    ir_value dt;
    ir_value new_age; /* in an update */
    ir_value survives;
    ir_value extent; /* what the layer's reach multiplies, if the graph takes bounds */
};

typedef ARRAY(const struct graph *) graph_array;

/* All the code that can write a layer's slots. */
struct layer_code {
    const struct slot *slots;
    uint32_t slot_count;
    const struct graph *update;
    graph_array births, other_writers;
    uint64_t replaceable_images; /* a bit for each sampled image that the host can replace */
    bool replaces;               /* whether it must take over an older version's particles */
};

_Static_assert(MAX_SAMPLED_IMAGES <= 64, "replaceable_images has too few bits");

static inline bool leaves_alone(const struct graph *graph, uint32_t slot)
{
    const struct ir_instruction *last = ir_at(graph->ir, graph->outputs[slot]);
    return last->op == IR_ATTRIBUTE && last->immediate.bits == slot;
}
