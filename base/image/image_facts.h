/* What the header of any image file tells. */
#pragma once

#include "base/hints.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_FILE_SIDE = 16384, MAX_FILE_PIXELS = 1 << 26 };

struct image_facts {
    uint32_t width, height;
    bool is_grey;      /* it stores one channel, which Ogre loads as PF_L8 */
    char problem[100]; /* why Mote cannot decode it, as in "it is cut short"; empty if not known */
};

static inline bool is_allowed_size(uint32_t width, uint32_t height)
{
    return width > 0 && width <= MAX_FILE_SIDE && height > 0 && height <= MAX_FILE_SIDE &&
           width * height <= MAX_FILE_PIXELS;
}

static inline uint32_t little_endian(const uint8_t *bytes, size_t count)
{
    uint32_t value = 0;
    while (count-- > 0)
        value = value << 8 | bytes[count];
    return value;
}

/* These keep the first problem that is found. */
PRINTF_LIKE(2, 3) void set_problem(struct image_facts *facts, const char *format, ...);
void set_image_size(struct image_facts *facts, uint32_t width, uint32_t height);

/* False, with the problem set, if the file's `size` is under `needed`. */
bool require_bytes(struct image_facts *facts, size_t size, uint64_t needed);
