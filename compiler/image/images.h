/* Makes the images that scripts name: decodes files, packs frames, and runs image blocks. */
#pragma once

#include "base/table.h"
#include "compiler/workspace/compilation.h"

typedef ARRAY(struct stored_image *) stored_image_array;

/* Serves one system, whose limits it counts towards. The driver sets the first four members. */
struct image_maker {
    struct image_store *store;
    const struct backend *backend;  /* runs image blocks */
    mote_decode_image *decode;      /* may be null */
    stored_image_array *references; /* in the lasting arena, for the version to release */

    struct table by_name;
    uint32_t depth;      /* of blocks that sample blocks */
    uint64_t operations; /* run by image blocks so far */
    size_t bytes;
};

/* The image block or image file of that name, which lasts as long as the version does. Null, after
 * a located warning, if it is missing or damaged. */
const mote_image *find_image(struct compilation *compilation, const struct word *name);
