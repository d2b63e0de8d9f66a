/* Runs an image block's kernel, and counts the operations that it takes. */
#pragma once

#include "compiler/image/image_store.h"
#include "compiler/image/lower_image.h"

/* What painting the sheet would take, judging by pixels from all over it. Costly ones are quick to
 * judge too, since fewer of those are tried. */
uint64_t estimate_operations(const struct lowered_image *lowered, const struct stored_image *sheet);

/* Gives the operations that it took. It stops, with the sheet unfinished, once they pass `most`. */
uint64_t paint_sheet(const struct lowered_image *lowered, struct stored_image *sheet,
                     uint64_t most);
