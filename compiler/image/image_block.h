/* Makes an image from its block: computes its pixels, or packs its frames. */
#pragma once

#include "compiler/workspace/compilation.h"

/* Completes `sheet`, which has its name already, and gives it. Null after an error. */
const mote_image *make_image_block(struct compilation *compilation, const struct item *item,
                                   mote_image *sheet);
