/* Reports what compiling would, without making code. */
#pragma once

#include "compiler/library/task.h"
#include "compiler/workspace/workspace.h"

/* Takes a top-level system, or checks any other definition by itself. */
void check_item(struct task *task, const struct item *item);

/* A definition that is used may rely on its system's names, and has been checked there. */
bool needs_own_check(const struct definition *definition);
