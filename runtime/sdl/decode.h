/* What the image decoders share. */
#pragma once

#include "mote_sdl.h"

enum { MAX_IMAGE_SIDE = 16384, MAX_IMAGE_PIXELS = 1 << 26 };

struct image_file {
    const uint8_t *bytes;
    size_t size;
    uint8_t *(*reserve)(void *sink, uint32_t width, uint32_t height);
    void *sink;
};

static inline bool is_allowed_size(uint32_t width, uint32_t height)
{
    return width > 0 && width <= MAX_IMAGE_SIDE && height > 0 && height <= MAX_IMAGE_SIDE &&
           width * height <= MAX_IMAGE_PIXELS;
}

/* Null if the size is not allowed, or if the caller refuses. */
static inline uint8_t *reserve_pixels(const struct image_file *file, uint32_t width,
                                      uint32_t height)
{
    return is_allowed_size(width, height) ? file->reserve(file->sink, width, height) : NULL;
}

static inline uint32_t little_endian(const uint8_t *bytes, size_t count)
{
    uint32_t value = 0;
    while (count-- > 0)
        value = value << 8 | bytes[count];
    return value;
}

bool decode_png(const struct image_file *file);
bool decode_jpeg(const struct image_file *file);
bool decode_dds(const struct image_file *file);
bool decode_bmp(const struct image_file *file);
bool decode_tga(const struct image_file *file);
