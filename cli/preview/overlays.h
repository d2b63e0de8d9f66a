/* What is written over the viewport: problems in the scripts, and brief notices. */
#pragma once

#include "cli/preview/preview.h"

void draw_notices(struct preview *preview);
