/* Which of a particle's slots take a column, and how the others are computed. */
#pragma once

#include "compiler/ir/build.h"
#include "compiler/storage/graph.h"

enum storage_class {
    STORAGE_FREE,   /* no formula gives the value, so a column must */
    STORAGE_STEADY, /* the slot keeps its birth value */
    STORAGE_RAMP,   /* each step adds a steady rate times dt, perhaps between limits */
    STORAGE_DERIVED /* each step sets the slot from the age, and from steady slots and ramps */
};

/* The values are in the storage's `formulas`, where IR_ATTRIBUTE stands for a slot's base. The base
 * of a free slot is its present value, and that of any other is its birth value. */
struct slot_plan {
    enum storage_class class;
    ir_value formula;
    ir_value rate;       /* of a ramp */
    ir_value late_rate;  /* of a ramp, after the rate change; 0 if its rate does not change */
    float low, high;     /* a ramp's limits */
    ir_value recomputed; /* the base, if it follows from the id */
    uint32_t column;     /* of the base; ABSENT if that is recomputed */
    bool is_alias;       /* an earlier slot has the same base, and stores it */
};

/* Ramps may change their rate, all at one age. They then share the column of SLOT_EARLY_AGE. */
struct rate_change {
    ir_value is_early; /* in the update graph; 0 if no rate changes */
    ir_value age;      /* a formula */
};

struct storage {
    const struct layer_code *code;
    struct ir_function *formulas;
    struct rate_change rate_change;
    struct slot_plan *slots;
    uint32_t column_count;
    bool may_grow_old;  /* see drift.h */
    float fixed_extent; /* the largest of the extents that turned out constant in a kernel */
};

static inline ir_value base_of(const struct storage *storage, uint32_t slot)
{
    return ir_leaf(storage->formulas, IR_ATTRIBUTE, storage->code->slots[slot].type, slot);
}

struct storage plan_storage(struct arena *arena, const struct layer_code *code);
