/* The images that code samples, and their pixels. */
#pragma once

#include "compiler/language/lowering.h"

/* Both give the image's index among the sampled ones. */
uint32_t add_sampled_image(struct lowering *lowering, struct sampled_image image);
uint32_t add_image(struct lowering *lowering, const struct word *name);

/* In the lasting arena. */
const mote_image *const *sampled_images(const struct lowering *lowering);

ir_value image_side(struct lowering *lowering, uint32_t index, uint32_t axis);
struct value fetch_texel(struct lowering *lowering, uint32_t image, struct value place);
/* Takes an image, a uv, and a constant bool that tells whether the image repeats. */
struct value sample_image(struct lowering *lowering, struct value arguments[3]);
ir_value pack_colour(struct ir_function *ir, const ir_value colour[4]);
