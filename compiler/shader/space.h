/* A renderer's queries are in the host's world, and a script's code is in its own space. These go
 * between the two through the effect's state, which reaches a shader only if it uses them. */
#pragma once

#include "compiler/ir/query.h"

/* Gives the four floats of the answer to a query without arguments, in the script's space. */
void ask_in_script_space(struct ir_function *function, enum query query, ir_value answer[4]);

/* `query` is QUERY_WORLD_POSITION for a point, or QUERY_NORMAL for a direction. */
void take_to_world(struct ir_function *function, enum query query, ir_value vector[3]);

static inline bool is_part_of_space(const struct ir_instruction *instruction)
{
    return instruction->op == IR_STATE &&
           instruction->immediate.bits - (STATE_SPACE + SPACE_SCALE) < SPACE_SIZE - SPACE_SCALE;
}
