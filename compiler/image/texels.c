#include "compiler/image/texels.h"

enum channel { RED, GREEN, BLUE, ALPHA, FULL };

/* Ogre takes a colour's red for its grey. */
static const enum channel sources[][4] = {
    [CHANNELS_ALL] = {RED, GREEN, BLUE, ALPHA},   [CHANNELS_COLOUR] = {RED, GREEN, BLUE, FULL},
    [CHANNELS_GREY] = {RED, RED, RED, FULL},      [CHANNELS_GREY_ALPHA] = {RED, RED, RED, ALPHA},
    [CHANNELS_ALPHA] = {FULL, FULL, FULL, ALPHA},
};

static size_t byte_count(const mote_image *image)
{
    return (size_t)image->width * image->height * 4;
}

static uint8_t kept_byte(const mote_image *image, enum texture_channels channels, size_t at)
{
    const enum channel source = sources[channels][at % 4];
    return source == FULL ? UINT8_MAX : image->pixels[at - at % 4 + source];
}

bool loses_channels(const mote_image *image, enum texture_channels channels)
{
    for (size_t at = 0; channels != CHANNELS_ALL && at < byte_count(image); at++)
        if (kept_byte(image, channels, at) != image->pixels[at])
            return true;
    return false;
}

bool has_only_greys(const mote_image *image)
{
    return !loses_channels(image, CHANNELS_GREY);
}

void keep_channels(const mote_image *image, enum texture_channels channels, uint8_t *pixels)
{
    for (size_t at = 0; at < byte_count(image); at++)
        pixels[at] = kept_byte(image, channels, at);
}
