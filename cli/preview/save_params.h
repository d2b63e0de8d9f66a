/* Writing the values of the params' controls into the scripts, as their defaults. */
#pragma once

#include "cli/preview/preview.h"

/* An effect must be playing. Tells the user what came of it. */
void save_params(struct preview *preview);
