/* Decides where each line starts. */
#pragma once

#include "compiler/tools/format/pieces.h"

/* Sets `spaces` for the first piece of each line, and every `column`. */
void indent_lines(piece_array pieces);
