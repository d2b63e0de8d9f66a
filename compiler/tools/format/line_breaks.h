/* Decides where lines end. The author's lines are never joined, and are split only at braces. */
#pragma once

#include "compiler/tools/format/pieces.h"

/* Sets `breaks` and `depth`. */
void break_lines(struct arena *arena, piece_array pieces);
