/* Declares all that code can refer to, in a whole tree of systems, before handlers are lowered. */
#pragma once

#include "compiler/particle/model.h"

void declare_program(struct model *model, const struct system *root);
