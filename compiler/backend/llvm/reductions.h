/* Totals and bounds. Each is kept in a vector while the particles go by, and folded at the end. */
#pragma once

#include "compiler/backend/llvm/translator.h"

void translate_reduction(struct translator *translator, ir_value value);
void finish_reductions(const struct translator *translator);
