/* How light becomes the screen's colours. */
#pragma once

#include <stdbool.h>

struct tone {
    bool is_hdr; /* if not, blending clamps, and the rest is ignored */
    float exposure, bloom;
};
