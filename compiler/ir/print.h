/* The text of a kernel, as `mote compile --emit ir` shows it. */
#pragma once

#include "compiler/ir/ir.h"

void ir_print(const struct ir_function *kernel, struct arena *arena, struct text *text);
