/* Reads an image file through the host's decoder. */
#pragma once

#include "compiler/workspace/compilation.h"

/* Each image that find_image gives is the first member of one of these. */
struct found_image {
    mote_image image;
    bool has_header; /* it is a file whose header could be read */
    bool is_grey;    /* by that header */
};

/* Completes `found`, and gives its image. Without a decoder that has no pixels. Null, after a
 * located warning, if the file is missing or damaged. */
const mote_image *read_image_file(struct compilation *compilation, const struct word *name,
                                  struct found_image *found);
