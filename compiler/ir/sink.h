/* Moves a column's load and store to where they are needed. A group that is switched off, or a
 * handler that rarely fires, then costs no memory traffic; and a value that is needed late does not
 * hold a register early. */
#pragma once

#include "compiler/ir/ir.h"

/* Changes their regions in place, lists the instructions in their new order, and gives how many. */
uint32_t ir_sink_columns(struct ir_function *kernel, ir_value *order);
