/* The stage between checking and lowering: makes the images that materials name. */
#pragma once

#include "compiler/system/system.h"

/* Gives the system and its children their mote_materials, in the lasting arena. Soft discs stand in
 * for whatever is missing.
 *
 * `checked` holds the diagnostics of checking the system. They are reported again, with those of
 * each image in between, so that the user sees all in the order of the script. A null `system` has
 * only its diagnostics passed on. */
void finish_materials(struct compilation *compilation, struct system *system,
                      const struct diagnostics *checked);
