/* The header of a DirectDraw surface, as far as it describes the first and largest picture. */
#pragma once

#include "base/image/image_facts.h"

enum { BLOCK_SIDE = 4, BLOCK_PIXELS = BLOCK_SIDE * BLOCK_SIDE };

enum dds_compression { DDS_UNCOMPRESSED, DDS_BC1, DDS_BC2, DDS_BC3, DDS_BC4, DDS_BC5, DDS_BC7 };

enum dds_number { DDS_UNSIGNED, DDS_SIGNED, DDS_FLOAT, DDS_NUMBER_KINDS };

/* Where a value lies in a pixel, which is a little-endian string of bits. Absent if `count` is 0.
 */
struct bit_field {
    uint8_t first, count;
};

struct dds_header {
    enum dds_compression compression;
    enum dds_number number;
    size_t pixels_at;
    size_t piece_size;            /* of a pixel, or of a compressed block */
    struct bit_field channels[4]; /* of an uncompressed pixel */
    struct bit_field exponent;    /* if its channels share one */
};

void read_dds_header(const uint8_t *bytes, size_t size, struct image_facts *facts,
                     struct dds_header *header);
