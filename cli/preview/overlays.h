/* What floats over the viewport: problems in the scripts, brief notices, and the list of keys. */
#pragma once

#include "cli/preview/preview.h"

void draw_notices(struct preview *preview);
void draw_help(struct preview *preview);
