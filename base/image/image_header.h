/* Reads the header of an image file. A host's decoder gives only RGBA pixels or a refusal, so this
 * is also how the compiler learns whether a file is grey, and what is wrong with it. */
#pragma once

#include "base/image/dds_header.h"
#include "base/image/tga_header.h"

enum file_format { FORMAT_OTHER, FORMAT_PNG, FORMAT_JPEG, FORMAT_BMP, FORMAT_TGA, FORMAT_DDS };

struct image_header {
    enum file_format format;
    struct image_facts facts;
    union { /* valid only if the facts hold no problem */
        struct tga_header tga;
        struct dds_header dds;
    };
};

/* Goes by the file's content, since old media is often misnamed. Only TGA, which has no signature,
 * is known by its `name`, which may be null. */
struct image_header read_image_header(const char *name, const uint8_t *bytes, size_t size);
