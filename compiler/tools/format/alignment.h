/* Lines up values and trailing comments over runs of neighbouring lines. */
#pragma once

#include "compiler/tools/format/pieces.h"

/* Comes before indentation, which it does not depend on. */
void align_values(struct arena *arena, piece_array pieces);
/* Comes last, as it needs every column. */
void align_comments(struct arena *arena, piece_array pieces);
