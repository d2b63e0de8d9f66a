/* What each stage needs while one system is compiled. */
#pragma once

#include "compiler/workspace/workspace.h"

struct compilation {
    struct arena *arena;   /* freed when the compilation ends */
    struct arena *lasting; /* becomes the version's: for all that its description points to */
    struct diagnostics *diagnostics;
    struct workspace *workspace;
    struct asset_maker *assets; /* opaque, and unused, before compiler/image/ */
    bool is_for_gpu;            /* descriptions get compute shaders */
};
