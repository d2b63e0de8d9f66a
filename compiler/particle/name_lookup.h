/* Which variable a name means in the code of a system and its particles. */
#pragma once

#include "compiler/particle/model.h"

/* Null if the name means none, though it may still mean a const or an image. */
const struct variable *find_variable(struct lowering *lowering, const struct word *name);
void report_unknown_variable(struct lowering *lowering, const struct word *name);

/* Whether the variable has a value in the code that is being lowered. */
bool can_read(const struct model *model, const struct variable *variable);
