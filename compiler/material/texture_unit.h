/* A texture_unit block of a material. */
#pragma once

#include "grammar/syntax.h"

enum { MAX_ANIMATION_FRAMES = 256 };

struct image_names {
    word_array words;
    uint32_t diagnostics_before; /* where among the checker's diagnostics those of the images go */
};

/* What a pixel format keeps of an image. */
enum texture_channels {
    CHANNELS_ALL,
    CHANNELS_COLOUR,
    CHANNELS_GREY,
    CHANNELS_GREY_ALPHA,
    CHANNELS_ALPHA
};

struct texture_format {
    enum texture_channels channels;
    bool grey_is_alpha;
};

struct texture_unit {
    mote_texture_unit state; /* without images */
    struct word alias;
    struct image_names images;
    struct texture_format format;
};

extern const struct texture_unit default_unit; /* as in Ogre */
extern const struct material_schema unit_schema;
