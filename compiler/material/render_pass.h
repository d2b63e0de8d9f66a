/* A pass block of a material. */
#pragma once

#include "compiler/material/line_values.h"
#include "compiler/material/texture_unit.h"

struct surface_colour {
    float value[4];
    bool follows_particle;
};

struct render_pass {
    mote_pass state; /* without units, and before lighting is applied */
    struct surface_colour ambient, diffuse, emissive;
    float unlit_tint[4]; /* multiplies the particle's colour if lighting is off */
    bool force_sorting;
    bool states_cull; /* or else it has Ogre's default, which is meant for billboards */
    ARRAY(struct texture_unit) units;
};

extern const struct render_pass default_pass; /* as in Ogre */
extern const struct material_schema pass_schema;
extern const struct keyword cull_modes[];
