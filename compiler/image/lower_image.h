/* From an image block to the kernel that computes its pixels. */
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/workspace/compilation.h"

/* A call of the kernel is for the pixels of one row of the sheet, from a column on. */
enum pixel_argument { ARGUMENT_ROW, ARGUMENT_COLUMN };
enum pixel_field { PIXEL_COLOUR, PIXEL_OPERATIONS, PIXEL_FIELDS };

struct lowered_image {
    const struct ir_function *kernel;
    const mote_image *const *images; /* those that it samples */
    uint32_t image_count;
};

/* Lowers the `let`s and `pixel` of an image block. False after an error. */
bool lower_image(struct compilation *compilation, const struct item *block, const mote_image *sheet,
                 struct lowered_image *lowered);
