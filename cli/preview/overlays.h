/* What floats over the viewport: problems, notices and legends. */
#pragma once

#include "cli/preview/preview.h"

void draw_notices(struct preview *preview);
