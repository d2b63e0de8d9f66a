/* From a material script to the state that draws it. */
#pragma once

#include "compiler/workspace/compilation.h"

/* The material that a system names, in the lasting arena; a system that names none passes a word
 * with null text. Never null: a missing or broken one gives a warning and a soft disc. */
const mote_material *check_material(struct compilation *compilation, const struct word *name);
