/* What the steps do to each slot, and so whether a formula can stand in for it. */
#pragma once

#include "compiler/storage/storage.h"

void classify_slots(struct storage *storage);

/* Whether the instruction's value can differ between one step, or one call, and the next. */
bool can_change(const struct layer_code *code, const struct ir_instruction *instruction);
