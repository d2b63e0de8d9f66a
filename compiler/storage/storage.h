/* Which of a particle's slots take a column, and how the others are computed. */
#pragma once

#include "compiler/language/lowering.h"

enum course {
    COURSE_FREE,   /* only its column knows */
    COURSE_STEADY, /* it keeps its birth value */
    COURSE_RAMP,   /* each step adds a steady rate times dt, perhaps between limits */
    COURSE_DERIVED /* each step sets it from the age and from slots that are steady or ramps */
};

/* The values are in the storage's `formulas`, where ATTRIBUTE stands for a slot's base: what it is
 * now if it is free, or else what it was at birth. */
struct slot_plan {
    enum course course;
    ir_value formula;
    ir_value rate;       /* of a ramp */
    ir_value late_rate;  /* if it bends */
    float low, high;     /* its limits */
    ir_value recomputed; /* its base, if that follows from the id */
    uint32_t column;     /* of its base, unless that is recomputed */
    bool is_alias;       /* an earlier slot has the same base, and stores it */
};

/* Ramps may bend: change their rate, all at one age. They then share the column of SLOT_EARLY_AGE.
 */
struct bend {
    ir_value is_early; /* in the update graph; 0 if none bends */
    ir_value age;      /* a formula */
};

struct storage {
    const struct scope *scope;
    struct ir_function *formulas;
    struct bend bend;
    struct slot_plan *slots;
    uint32_t column_count;
};

static inline ir_value base_of(const struct storage *storage, uint32_t slot)
{
    return ir_leaf(storage->formulas, IR_ATTRIBUTE, storage->scope->slots.items[slot].type, slot);
}

/* courses.c */
bool leaves_alone(const struct graph *graph, uint32_t slot);
void find_courses(struct lowering *lowering, struct storage *storage);

/* Whether it can differ between one step, or one call, and the next. */
bool can_change(const struct lowering *lowering, const struct ir_instruction *instruction);

/* For the current layer. Until assign_columns, each base that is not constant has its own column.
 */
struct storage plan_storage(struct lowering *lowering);

/* A base that the update would have to recompute at every step is stored instead. */
void assign_columns(struct lowering *lowering, struct storage *storage,
                    const struct ir_function *trial_update);
