/* `=`, `+=` and the like, to all or some components of a local or a variable. */
#pragma once

#include "compiler/language/lowering.h"

void lower_assignment(struct lowering *lowering, const struct statement *statement);
