/* A texture_unit block of a material. */
#pragma once

#include "grammar/syntax.h"

enum { MAX_ANIMATION_FRAMES = 256 };

struct image_names {
    word_array words;
    uint32_t diagnostics_before; /* where among the checker's diagnostics those of the images go */
};

struct texture_unit {
    mote_texture_unit state; /* without images */
    struct word alias;
    struct image_names images;
};

extern const struct texture_unit default_unit; /* as in Ogre */
extern const struct material_schema unit_schema;
