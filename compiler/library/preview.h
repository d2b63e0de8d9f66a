/* What a system's `preview` block says, for tools. Compiling never reads the block's scene. */
#pragma once

#include "compiler/library/compile.h"

/* Reports a scene that cannot be used. A library that decodes no mesh files lets any pass. */
void check_preview_scene(struct task *task, const struct lowered_system *lowered);
