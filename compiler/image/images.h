/* Makes the images that scripts name: decodes files, packs frames, and runs image blocks. */
#pragma once

#include "base/table.h"
#include "compiler/image/image_budget.h"
#include "compiler/material/texture_unit.h"
#include "compiler/workspace/compilation.h"

typedef ARRAY(struct stored_image *) stored_image_array;

/* Serves one system, whose limits it counts towards. The driver sets the first four members. */
struct image_maker {
    struct image_store *store;
    const struct backend *backend;  /* runs image blocks */
    mote_decode_image *decode;      /* may be null */
    stored_image_array *references; /* in the lasting arena, for the version to release */

    struct table by_name;
    uint32_t depth; /* of blocks that sample blocks */
    struct image_budget budget;
};

/* The image block or image file of that name, which lasts as long as the version does. Null, after
 * a located warning, if it is missing or damaged. */
const mote_image *find_image(struct compilation *compilation, const struct word *name);

/* Of an image that find_image gave. A file is grey if it stores one channel, as in Ogre. A block,
 * or a file in a format of the host's own, is grey if its pixels are opaque greys. */
bool is_grey_image(const mote_image *image);

/* The image as a texture that has only those channels shows it. Null after an error. */
const mote_image *convert_image(struct compilation *compilation, const struct word *name,
                                const mote_image *image, enum texture_channels channels);
