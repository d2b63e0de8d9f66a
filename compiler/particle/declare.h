/* Declares all that code can refer to, for a whole tree of systems, before any handler is lowered.
 */
#pragma once

#include "compiler/particle/model.h"

void declare_program(struct model *model, const struct system *root);
