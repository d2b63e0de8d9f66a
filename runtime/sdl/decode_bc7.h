/* The block compression BC7, as OpenGL's ARB_texture_compression_bptc defines it. */
#pragma once

#include "base/image/dds_header.h"

void decode_bc7_block(const uint8_t block[16], uint8_t pixels[BLOCK_PIXELS][4]);
