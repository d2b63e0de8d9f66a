/* What a kernel writes: columns, the state, outputs, instances, records and the marks of the dead.
 */
#pragma once

#include "compiler/backend/llvm/translator.h"

/* For any effect but a reduction. */
void translate_effect(struct translator *translator, const struct ir_instruction *instruction);

/* After the last particle, in a kernel that removes any: gives the call its `dead_end`. */
void finish_marks(const struct translator *translator);
