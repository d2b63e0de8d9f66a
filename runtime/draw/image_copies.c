#include "runtime/draw/image_copies.h"

#include "base/hash.h"

struct image_copy {
    struct image_copy *next;
    mote_image image;
    bool is_used;
    uint8_t pixels[];
};

static size_t size_of_pixels(const mote_image *image)
{
    return (size_t)image->width * image->height * sizeof(scalar);
}

/* The param through which the host has set the image, or null. */
static const struct variable_description *param_that_set(const struct simulation *simulation,
                                                         uint32_t image)
{
    const struct description *description = simulation->description;
    for (uint32_t i = 0; simulation->images[image].start && i < description->variable_count; i++) {
        const struct variable_description *variable = &description->variables[i];
        if (variable->member.type == MOTE_TYPE_IMAGE && variable->image == image &&
            simulation->is_set[i])
            return variable;
    }
    return NULL;
}

static struct image_copy *add_copy(struct image_copy **copies, struct account *account,
                                   const mote_image *image)
{
    struct image_copy *copy =
        account_resize(account, NULL, 0, sizeof *copy + size_of_pixels(image));
    if (!copy)
        return NULL;
    *copy = (struct image_copy){.next = *copies, .image = *image};
    copy->image.pixels = memcpy(copy->pixels, image->pixels, size_of_pixels(image));
    *copies = copy;
    return copy;
}

const mote_image *present_image(struct image_copy **copies, struct account *account,
                                const struct simulation *simulation, uint32_t index)
{
    const struct variable_description *param = param_that_set(simulation, index);
    if (!param)
        return simulation->description->images[index];
    mote_image image = {.name = HOST_IMAGE_NAME,
                        .width = simulation->state[param->address].bits,
                        .height = simulation->state[param->address + 1].bits,
                        .frames = 1,
                        .pixels = simulation->images[index].start};
    if (!simulation->image_keys[index])
        simulation->image_keys[index] =
            hash_bytes(image.width, image.pixels, size_of_pixels(&image));
    image.key = simulation->image_keys[index];
    struct image_copy *copy = *copies;
    while (copy && copy->image.key != image.key)
        copy = copy->next;
    if (!copy && !(copy = add_copy(copies, account, &image)))
        return NULL;
    copy->is_used = true;
    return &copy->image;
}

void age_image_copies(struct image_copy **copies, struct account *account)
{
    while (*copies) {
        struct image_copy *copy = *copies;
        if (copy->is_used) {
            copy->is_used = false;
            copies = &copy->next;
        } else {
            *copies = copy->next;
            account_free(account, copy, sizeof *copy + size_of_pixels(&copy->image));
        }
    }
}
