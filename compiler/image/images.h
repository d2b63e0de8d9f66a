/* Makes the images that scripts name: decodes files, packs frames, and runs image blocks. */
#pragma once

#include "compiler/material/texture_unit.h"
#include "compiler/workspace/compilation.h"

/* The image block or image file of that name, which lasts as long as the version does. Null, after
 * a located warning, if it is missing or damaged. */
const mote_image *find_image(struct compilation *compilation, const struct word *name);

/* Of an image that find_image gave. A file is grey if it stores one channel, as in Ogre. A block,
 * or a file in a format of the host's own, is grey if its pixels are opaque greys. */
bool is_grey_image(const mote_image *image);

/* The image as a texture that has only those channels shows it. Null after an error. */
const mote_image *convert_image(struct compilation *compilation, const struct word *name,
                                const mote_image *image, enum texture_channels channels);
