/* Whether multiplying a particle's colour multiplies what is drawn. Where it does, an effect's tint
 * can go in its instances, and effects of many tints can share a batch. */
#pragma once

#include "compiler/ir/ir.h"
#include "mote.h"

/* A bit for each channel where it does not. `pixel_code` is not finished, and may be null. */
uint8_t channels_ignoring_colour(const mote_material *material,
                                 const struct ir_function *pixel_code);
