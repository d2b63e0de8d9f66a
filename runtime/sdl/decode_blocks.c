#include "runtime/sdl/decode_blocks.h"

#include "runtime/sdl/decode.h"

#include <string.h>

enum { RED, GREEN, BLUE, ALPHA };

/* The byte for the value step / steps of the way from a to b, which run from 0 to `top`. */
static uint8_t interpolate(unsigned a, unsigned b, unsigned step, unsigned steps, unsigned top)
{
    return scale_to_byte(a * (steps - step) + b * step, (uint64_t)steps * top);
}

static void unpack_565(const uint8_t stored[2], uint8_t colour[4])
{
    colour[RED] = scale_to_byte(bits_at(stored, 11, 5), 31);
    colour[GREEN] = scale_to_byte(bits_at(stored, 5, 6), 63);
    colour[BLUE] = scale_to_byte(bits_at(stored, 0, 5), 31);
    colour[ALPHA] = 255;
}

static void decode_colours(const uint8_t block[8], bool may_be_clear,
                           uint8_t pixels[BLOCK_PIXELS][4])
{
    uint8_t palette[4][4] = {{0}};
    unpack_565(block, palette[0]);
    unpack_565(block + 2, palette[1]);
    const bool has_hole = may_be_clear && little_endian(block, 2) <= little_endian(block + 2, 2);
    const unsigned steps = has_hole ? 2 : 3;
    for (unsigned step = 1; step < steps; step++)
        for (size_t i = 0; i < 4; i++)
            palette[step + 1][i] = interpolate(palette[0][i], palette[1][i], step, steps, 255);
    for (unsigned i = 0; i < BLOCK_PIXELS; i++)
        memcpy(pixels[i], palette[bits_at(block + 4, 2 * i, 2)], 4);
}

static void decode_explicit_alphas(const uint8_t block[8], uint8_t pixels[BLOCK_PIXELS][4])
{
    for (unsigned i = 0; i < BLOCK_PIXELS; i++)
        pixels[i][ALPHA] = scale_to_byte(bits_at(block, 4 * i, 4), 15);
}

/* One channel, graded between two ends. Signed ends are first raised to run from 0 to 254, as both
 * -128 and -127 stand for -1. */
static void decode_graded(const uint8_t block[8], bool is_signed, size_t channel,
                          uint8_t pixels[BLOCK_PIXELS][4])
{
    unsigned ends[2] = {block[0], block[1]};
    for (size_t i = 0; i < 2 && is_signed; i++)
        ends[i] ^= 0x80;
    const unsigned steps = ends[0] > ends[1] ? 7 : 5, top = is_signed ? 254 : 255;
    for (size_t i = 0; i < 2 && is_signed; i++)
        ends[i] -= ends[i] > 0;
    uint8_t palette[8] = {scale_to_byte(ends[0], top), scale_to_byte(ends[1], top), [7] = 255};
    for (unsigned step = 1; step < steps; step++)
        palette[step + 1] = interpolate(ends[0], ends[1], step, steps, top);
    for (unsigned i = 0; i < BLOCK_PIXELS; i++)
        pixels[i][channel] = palette[bits_at(block + 2, 3 * i, 3)];
}

/* One channel is shown as grey, and two as red and green. */
static void decode_channels(const struct dds_header *header, const uint8_t *block,
                            uint8_t pixels[BLOCK_PIXELS][4])
{
    const bool is_signed = header->number == DDS_SIGNED;
    decode_graded(block, is_signed, RED, pixels);
    if (header->compression == DDS_BC5)
        decode_graded(block + 8, is_signed, GREEN, pixels);
    for (size_t i = 0; i < BLOCK_PIXELS; i++) {
        if (header->compression == DDS_BC5)
            pixels[i][BLUE] = is_signed ? SIGNED_ZERO : 0;
        else
            pixels[i][GREEN] = pixels[i][BLUE] = pixels[i][RED];
        pixels[i][ALPHA] = 255;
    }
}

void decode_block(const struct dds_header *header, const uint8_t *block,
                  uint8_t pixels[BLOCK_PIXELS][4])
{
    switch (header->compression) {
    case DDS_BC1:
        decode_colours(block, true, pixels);
        break;
    case DDS_BC2:
        decode_colours(block + 8, false, pixels);
        decode_explicit_alphas(block, pixels);
        break;
    case DDS_BC3:
        decode_colours(block + 8, false, pixels);
        decode_graded(block, false, ALPHA, pixels);
        break;
    default:
        decode_channels(header, block, pixels);
    }
}
