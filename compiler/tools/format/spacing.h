/* Decides which neighbours on a line have a space between them. */
#pragma once

#include "compiler/tools/format/pieces.h"

/* Sets `spaces` to 0 or 1. */
void space_pieces(piece_array pieces);
