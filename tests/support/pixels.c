#include "tests/support/pixels.h"

#include <mote_sdl.h>

#include <stdlib.h>
#include <string.h>

struct bitmap bitmap_create(int width, int height)
{
    return (struct bitmap){width, height, (uint8_t *)scratch_format("%*s", width * height * 4, "")};
}

static uint8_t *reserve(void *sink, uint32_t width, uint32_t height)
{
    struct bitmap *bitmap = sink;
    *bitmap = bitmap_create((int)width, (int)height);
    return bitmap->pixels;
}

struct bitmap bitmap_load(const char *path)
{
    size_t size = 0;
    const char *bytes = scratch_read(path, &size);
    struct bitmap bitmap = {0};
    assert_true(mote_sdl_decode_image(path, (const uint8_t *)bytes, size, reserve, &bitmap));
    return bitmap;
}

const uint8_t *bitmap_pixel(struct bitmap bitmap, int x, int y)
{
    return bitmap.pixels + (y * bitmap.width + x) * 4;
}

int bitmap_colour(struct bitmap bitmap, int x, int y)
{
    const uint8_t *pixel = bitmap_pixel(bitmap, x, y);
    return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

bool bitmaps_match(struct bitmap a, struct bitmap b, struct region region)
{
    for (int y = region.y; y < region.y + region.height; y++)
        if (memcmp(bitmap_pixel(a, region.x, y), bitmap_pixel(b, region.x, y),
                   (size_t)region.width * 4) != 0)
            return false;
    return true;
}

static bool is_like(const uint8_t *pixel, int colour)
{
    return abs(pixel[0] - (colour >> 16)) <= 3 && abs(pixel[1] - (colour >> 8 & 255)) <= 3 &&
           abs(pixel[2] - (colour & 255)) <= 3;
}

struct patch find_colour_in(struct bitmap bitmap, struct region region, int colour)
{
    struct patch patch = {region.width, region.height, .area = 0};
    int right = 0;
    for (int y = 0; y < region.height; y++) {
        for (int x = 0; x < region.width; x++) {
            if (!is_like(bitmap_pixel(bitmap, region.x + x, region.y + y), colour))
                continue;
            patch.x = x < patch.x ? x : patch.x;
            patch.y = y < patch.y ? y : patch.y;
            right = x > right ? x : right;
            patch.width = right + 1 - patch.x;
            patch.height = y + 1 - patch.y;
            patch.area++;
        }
    }
    return patch;
}

struct patch find_colour(struct bitmap bitmap, int colour)
{
    return find_colour_in(bitmap, (struct region){0, 0, bitmap.width, bitmap.height}, colour);
}
