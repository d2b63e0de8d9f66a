/* From an image block to the kernel that computes its pixels. */
#pragma once

#include "compiler/image/block_code.h"

extern const struct block_kind image_blocks;

/* Lowers the `let`s and `pixel` of an image block. False after an error. */
bool lower_image(struct compilation *compilation, const struct item *block, const mote_image *sheet,
                 struct lowered_block *lowered);
