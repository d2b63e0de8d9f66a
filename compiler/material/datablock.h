/* Ogre-next's form of material: `hlms NAME unlit { }`. */
#pragma once

#include "compiler/material/material.h"

/* Adds the passes that draw the datablock, or none if it cannot be read. Whatever is wrong inside
 * it is a note. `name` is where a system names it. */
void read_datablock(struct compilation *compilation, const struct item *definition,
                    const struct word *name, struct material *material);
