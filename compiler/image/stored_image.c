#include "compiler/image/stored_image.h"

static struct expense memory_for(const char *name, struct location where, uint64_t width,
                                 uint64_t height)
{
    return (struct expense){name, where, .amount = width * height * BYTES_PER_PIXEL};
}

bool has_room_for_image(struct compilation *compilation, const mote_image *image,
                        struct location where)
{
    return can_afford(compilation, IMAGE_BYTES,
                      memory_for(image->name, where, image->width, image->height));
}

struct stored_asset *with_image_size(struct stored_asset *stored, uint32_t width, uint32_t height)
{
    if (stored) {
        stored->width = width;
        stored->height = height;
    }
    return stored;
}

struct stored_asset *add_pixels(struct compilation *compilation, const mote_image *image)
{
    const size_t size = (size_t)image->width * image->height * BYTES_PER_PIXEL;
    return with_image_size(add_stored(compilation, size), image->width, image->height);
}

const mote_image *with_pixels(struct compilation *compilation, mote_image *image,
                              struct location where, const struct stored_asset *stored)
{
    image->width = stored->width;
    image->height = stored->height;
    image->pixels = stored->bytes;
    if (was_held(compilation, stored))
        return image;
    struct asset_budget *budget = &compilation->assets->budget;
    budget_spend(budget, IMAGE_BYTES, memory_for(image->name, where, image->width, image->height));
    budget_spend(budget, IMAGE_OPERATIONS,
                 (struct expense){image->name, where, .amount = stored->operations});
    return image;
}

const mote_image *reuse_pixels(struct compilation *compilation, mote_image *image,
                               struct location where, const struct stored_asset *stored)
{
    const struct expense work = {image->name, where, .amount = stored->operations};
    if (was_held(compilation, stored) || (has_room_for_image(compilation, image, where) &&
                                          can_afford(compilation, IMAGE_OPERATIONS, work)))
        return with_pixels(compilation, image, where, stored);
    return NULL;
}
