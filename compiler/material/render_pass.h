/* A pass block of a material. */
#pragma once

#include "compiler/material/texture_unit.h"

struct surface_colour {
    float value[4];
    bool follows_particle;
};

struct render_pass {
    mote_pass state; /* without units, and before lighting is applied */
    struct surface_colour ambient, diffuse, emissive;
    bool force_sorting;
    ARRAY(struct texture_unit) units;
};

extern const struct render_pass default_pass; /* as in Ogre */
extern const struct material_schema pass_schema;
