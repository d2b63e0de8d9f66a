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
/* Zero outside a shader. */
struct value sample_on_gpu(struct lowering *lowering, uint32_t image, struct value uv,
                           bool is_tiled);
ir_value pack_colour(struct ir_function *ir, const ir_value colour[4]);
