/* Blocks, and the statements that steer them. */
#pragma once

#include "compiler/language/lowering.h"

/* The frame must have a `running_cell`. */
void lower_block(struct lowering *lowering, const statement_array *block);
void lower_let(struct lowering *lowering, const struct word *type, const struct word *name,
               const struct expression *initialiser);
