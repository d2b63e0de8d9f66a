/* The header of a Truevision TGA file. */
#pragma once

#include "base/image/image_facts.h"

/* How a pixel, or an entry of the palette, holds its colour. */
enum tga_colour { TGA_GREY, TGA_GREY_ALPHA, TGA_BGR555, TGA_BGRA5551, TGA_BGR, TGA_BGRA };

struct tga_header {
    enum tga_colour colour;
    bool is_run_length_encoded, is_top_down, is_right_to_left;
    size_t pixels_at, pixel_size;
    struct tga_palette {
        size_t at, entry_size;
        uint32_t first, count; /* the count is 0 if the pixels are colours and not indices */
    } palette;
};

void read_tga_header(const uint8_t *bytes, size_t size, struct image_facts *facts,
                     struct tga_header *header);
