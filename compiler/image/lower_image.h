/* From an image block to the kernel that computes its pixels. */
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/workspace/compilation.h"

struct lowered_image {
    /* Outputs the pixels of the row of the sheet that ARGUMENT_START names. */
    const struct ir_function *kernel;
    const mote_image *const *images; /* those that it samples */
    uint32_t image_count;
    uint64_t cost; /* at most this many operations run for a pixel */
};

/* Lowers the `let`s and `pixel` of an image block. False after an error. */
bool lower_image(struct compilation *compilation, const struct item *block, const mote_image *sheet,
                 struct lowered_image *lowered);
