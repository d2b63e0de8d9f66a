/* Building branches and loops. */
#pragma once

#include "compiler/ir/build.h"

/* An IF while it is built. One that is always entered, or too short to be worth skipping, leaves no
 * region behind, and its merges are selects. */
struct ir_if {
    ir_value condition, start;
};

struct ir_if ir_begin_if(struct ir_function *function, ir_value condition,
                         enum ir_region_mark mark);
/* Marks the innermost region as IR_COLD, if it is a plain IF. */
void ir_mark_cold(struct ir_function *function);
void ir_end_if(struct ir_function *function, struct ir_if *branch);
ir_value ir_merge(struct ir_function *function, const struct ir_if *branch, ir_value inside,
                  ir_value outside);

/* Whether what is being built is in a region that is never entered. */
bool ir_is_abandoned(const struct ir_function *function);

ir_value ir_begin_loop(struct ir_function *function);
void ir_end_loop(struct ir_function *function, ir_value loop, enum ir_region_mark mark);

/* `most_turns` is 0 if it is not known. */
ir_value ir_while(struct ir_function *function, ir_value condition, uint32_t most_turns);

/* CARRY, NEXT or RESULT. */
ir_value ir_loop_step(struct ir_function *function, enum ir_op op, ir_value a, ir_value b);
