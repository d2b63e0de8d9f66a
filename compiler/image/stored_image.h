/* An image's pixels in the asset store, and charging a system for them. */
#pragma once

#include "compiler/image/assets.h"

enum { BYTES_PER_PIXEL = 4 };

/* False, after an error, if the system's budget has no room for an image of that size. */
bool has_room_for_image(struct compilation *compilation, const mote_image *image,
                        struct location where);

/* Notes the size in the asset, and gives the asset, which may be null. */
struct stored_asset *with_image_size(struct stored_asset *stored, uint32_t width, uint32_t height);

/* A new asset of the image's size, whose pixels are to be filled next. */
struct stored_asset *add_pixels(struct compilation *compilation, const mote_image *image);

/* Gives the image the pixels that were referenced last, and charges the system for them. */
const mote_image *with_pixels(struct compilation *compilation, mote_image *image,
                              struct location where, const struct stored_asset *stored);

/* The same for pixels that were found in the store. They must fit the budget as if they were made,
 * so that a reload fails where a load would. Null after an error. */
const mote_image *reuse_pixels(struct compilation *compilation, mote_image *image,
                               struct location where, const struct stored_asset *stored);
