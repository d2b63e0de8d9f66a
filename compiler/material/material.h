/* A checked material: the render state that its script asks for, and the names of its images. */
#pragma once

#include "compiler/material/render_pass.h"
#include "compiler/workspace/compilation.h"

struct material {
    const char *name;
    ARRAY(struct render_pass) passes; /* none if it is missing, broken or only an image */
    struct image_names sprite;        /* the image, if the system names one as its material */
};

/* A system that names no material passes a word with null text. */
const struct material *check_material(struct compilation *compilation, const struct word *name);

/* Shows the particle's colour as it is, on both sides. */
const struct material *colour_material(struct arena *arena);
