/* What the image decoders share. Each is given only a file whose header shows no problem. */
#pragma once

#include "base/image/image_header.h"
#include "mote_sdl.h"

struct image_file {
    const uint8_t *bytes;
    size_t size;
    const struct image_header *header;
    uint8_t *(*reserve)(void *sink, uint32_t width, uint32_t height);
    void *sink;
};

/* Null if the size is not allowed, or if the caller refuses. */
static inline uint8_t *reserve_pixels(const struct image_file *file, uint32_t width,
                                      uint32_t height)
{
    return is_allowed_size(width, height) ? file->reserve(file->sink, width, height) : NULL;
}

/* Up to 32 bits, from the bit `first` on, of a little-endian string of bits. */
static inline uint32_t bits_at(const uint8_t *bytes, unsigned first, unsigned count)
{
    uint64_t value = 0;
    for (unsigned i = (first + count + 7) / 8; i-- > first / 8;)
        value = value << 8 | bytes[i];
    return (uint32_t)(value >> first % 8 & ((UINT64_C(1) << count) - 1));
}

/* The byte that is to 255 as `value` is to `top`. */
static inline uint8_t scale_to_byte(uint64_t value, uint64_t top)
{
    return (uint8_t)((value * UINT8_MAX + top / 2) / top);
}

bool decode_png(const struct image_file *file);
bool decode_jpeg(const struct image_file *file);
bool decode_dds(const struct image_file *file);
bool decode_bmp(const struct image_file *file);
bool decode_tga(const struct image_file *file);
