/* The block compressions BC1 to BC5, of which the first three are also called DXT1 to DXT5. */
#pragma once

#include "base/image/dds_header.h"

/* Signed channels are shown with -1 as 0, and 1 as 255. */
enum { SIGNED_ZERO = 128 };

void decode_block(const struct dds_header *header, const uint8_t *block,
                  uint8_t pixels[BLOCK_PIXELS][4]);
