/* DirectDraw surfaces. Only the first, largest picture is read. */
#include "runtime/sdl/decode.h"

#include "runtime/sdl/decode_bc7.h"
#include "runtime/sdl/decode_blocks.h"

#include <string.h>

/* The byte for mantissa * 2^exponent, clamped to 1. Integers keep it from depending on the host's
 * floating-point mode. */
static uint8_t real_to_byte(uint32_t mantissa, int exponent)
{
    if (mantissa == 0 || exponent < -40)
        return 0;
    if (exponent >= 0 || mantissa >= UINT64_C(1) << -exponent)
        return 255;
    return scale_to_byte(mantissa, UINT64_C(1) << -exponent);
}

/* Floats of 10 and 11 bits are halves with no sign and a shorter mantissa. Negative values and NaN
 * give 0. */
static uint8_t float_to_byte(uint32_t value, unsigned bits)
{
    const int exponent_bits = bits == 32 ? 8 : 5, has_sign = bits >= 16;
    const int mantissa_bits = (int)bits - exponent_bits - has_sign;
    const int highest = (1 << exponent_bits) - 1, bias = highest / 2;
    const uint32_t one = 1U << mantissa_bits, fraction = value & (one - 1);
    const int exponent = (int)(value >> mantissa_bits);
    if (exponent == 0 || exponent > highest || (exponent == highest && fraction != 0))
        return 0;
    return real_to_byte(one + fraction, exponent - bias - mantissa_bits);
}

/* -1 to 1 becomes 0 to 255. The two lowest integers both stand for -1. */
static uint8_t signed_to_byte(uint32_t value, unsigned bits)
{
    const uint64_t sign = UINT64_C(1) << (bits - 1), above_lowest = value ^ sign;
    return above_lowest > 1 ? scale_to_byte(above_lowest - 1, 2 * sign - 2) : 0;
}

static uint8_t unpack_channel(const struct dds_header *header, const uint8_t *stored,
                              struct bit_field field)
{
    enum { SHARED_EXPONENT_BIAS = 15 };
    const uint32_t value = bits_at(stored, field.first, field.count);
    if (header->exponent.count) {
        const int exponent = (int)bits_at(stored, header->exponent.first, header->exponent.count);
        return real_to_byte(value, exponent - SHARED_EXPONENT_BIAS - field.count);
    }
    if (header->number == DDS_FLOAT)
        return float_to_byte(value, field.count);
    if (header->number == DDS_SIGNED)
        return signed_to_byte(value, field.count);
    return scale_to_byte(value, (UINT64_C(1) << field.count) - 1);
}

/* An absent colour is zero, except that a picture of alpha alone is white. */
static void unpack_pixels(const struct dds_header *header, const uint8_t *stored, size_t count,
                          uint8_t *pixels)
{
    const uint8_t zero = header->number == DDS_SIGNED ? SIGNED_ZERO : 0;
    const uint8_t absent = header->channels[0].count ? zero : 255;
    for (; count > 0; count--, stored += header->piece_size, pixels += 4) {
        for (size_t i = 0; i < 4; i++) {
            if (header->channels[i].count)
                pixels[i] = unpack_channel(header, stored, header->channels[i]);
            else
                pixels[i] = i == 3 ? 255 : absent;
        }
    }
}

static void unpack_blocks(const struct dds_header *header, const uint8_t *stored, size_t width,
                          size_t height, uint8_t *pixels)
{
    for (size_t y = 0; y < height; y += BLOCK_SIDE) {
        for (size_t x = 0; x < width; x += BLOCK_SIDE, stored += header->piece_size) {
            uint8_t block[BLOCK_PIXELS][4];
            if (header->compression == DDS_BC7)
                decode_bc7_block(stored, block);
            else
                decode_block(header, stored, block);
            const size_t columns = width - x < BLOCK_SIDE ? width - x : BLOCK_SIDE;
            for (size_t row = 0; row < BLOCK_SIDE && y + row < height; row++)
                memcpy(pixels + ((y + row) * width + x) * 4, block + BLOCK_SIDE * row, columns * 4);
        }
    }
}

bool decode_dds(const struct image_file *file)
{
    const struct dds_header *header = &file->header->dds;
    const uint32_t width = file->header->facts.width, height = file->header->facts.height;
    uint8_t *pixels = reserve_pixels(file, width, height);
    if (!pixels)
        return false;
    const uint8_t *stored = file->bytes + header->pixels_at;
    if (header->compression == DDS_UNCOMPRESSED)
        unpack_pixels(header, stored, (size_t)width * height, pixels);
    else
        unpack_blocks(header, stored, width, height, pixels);
    return true;
}
