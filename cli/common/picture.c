#include "cli/common/picture.h"

#include "base/image/image_header.h"
#include "base/os.h"
#include "cli/common/decoders.h"
#include "cli/common/heap.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_SIZE = 1 << 28 };

struct picture picture_create(int width, int height)
{
    return (struct picture){width, height, heap_allocate((size_t)width * (size_t)height, 4)};
}

void picture_free(struct picture *image)
{
    free(image->pixels);
    *image = (struct picture){0};
}

size_t picture_bytes(const struct picture *image)
{
    return (size_t)image->width * (size_t)image->height * 4;
}

static uint8_t *pixel_at(const struct picture *image, int x, int y)
{
    return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * 4;
}

void picture_flip(struct picture *image)
{
    const size_t size = (size_t)image->width * 4;
    uint8_t *row = heap_allocate(size, 1);
    for (int top = 0, bottom = image->height - 1; top < bottom; top++, bottom--) {
        memcpy(row, pixel_at(image, 0, top), size);
        memcpy(pixel_at(image, 0, top), pixel_at(image, 0, bottom), size);
        memcpy(pixel_at(image, 0, bottom), row, size);
    }
    free(row);
}

static void average(uint8_t mean[4], const struct picture *image, int left, int top, int side)
{
    int sums[4] = {0};
    for (int y = top; y < top + side; y++) {
        const uint8_t *row = pixel_at(image, left, y);
        for (int i = 0; i < 4 * side; i++)
            sums[i % 4] += row[i];
    }
    for (int i = 0; i < 4; i++)
        mean[i] = (uint8_t)((sums[i] + side * side / 2) / (side * side));
}

void picture_downscale(struct picture *image, const struct picture *large)
{
    const int side = large->width / image->width;
    if (side <= 1) {
        picture_paste(image, large, 0, 0);
        return;
    }
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            average(pixel_at(image, x, y), large, x * side, y * side, side);
}

void picture_fade(struct picture *image, const struct picture *other, float share)
{
    const int weight = (int)(share * 256);
    const size_t size = picture_bytes(image);
    for (size_t i = 0; i < size; i++)
        image->pixels[i] =
            (uint8_t)((image->pixels[i] * (256 - weight) + other->pixels[i] * weight + 128) / 256);
}

void picture_paste(struct picture *image, const struct picture *part, int x, int y)
{
    for (int row = 0; row < part->height; row++)
        memcpy(pixel_at(image, x, y + row), pixel_at(part, 0, row), (size_t)part->width * 4);
}

/* Added light has colour but no alpha, which straight alpha cannot express. Such a pixel gets the
 * least alpha that can carry its colour, and so looks the same over black. */
static void unpremultiply(uint8_t pixel[4])
{
    for (int i = 0; i < 3; i++)
        if (pixel[i] > pixel[3])
            pixel[3] = pixel[i];
    for (int i = 0; i < 3 && pixel[3] > 0; i++)
        pixel[i] = (uint8_t)((pixel[i] * 255 + pixel[3] / 2) / pixel[3]);
}

void picture_finish(struct picture *image, bool transparent)
{
    const size_t size = picture_bytes(image);
    for (size_t i = 0; i < size; i += 4) {
        if (transparent)
            unpremultiply(image->pixels + i);
        else
            image->pixels[i + 3] = 255;
    }
}

static uint8_t *reserve_pixels(void *sink, uint32_t width, uint32_t height)
{
    struct picture *image = sink;
    *image = picture_create((int)width, (int)height);
    return image->pixels;
}

bool picture_load(struct picture *image, const char *path)
{
    mote_decode_image *decode = image_decoder();
    if (!decode)
        return print_error("cannot read '%s': this program reads no image files", path);
    const struct os_status status = os_file_status(path);
    if (!status.failure && (!status.is_regular || status.size > MAX_FILE_SIZE))
        return print_error("'%s' is not an image file of at most 256 MiB", path);
    uint8_t *bytes = heap_allocate(status.size, 1);
    size_t size = 0;
    const int failure = os_read_file(path, bytes, status.size, &size);
    bool is_decoded = !failure && decode(path, bytes, size, reserve_pixels, image);
    const struct image_facts facts = read_image_header(path, bytes, size).facts;
    free(bytes);
    if (failure)
        return print_error("cannot read '%s': %s", path, strerror(failure));
    return is_decoded ||
           print_error("'%s' is not an image that can be used: %s", path,
                       facts.problem[0] ? facts.problem : "it is damaged or cut short");
}
