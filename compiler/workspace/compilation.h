/* What each stage needs while one system is compiled. */
#pragma once

#include "compiler/workspace/workspace.h"

struct compilation {
    struct arena *arena;   /* freed when the compilation ends */
    struct arena *lasting; /* becomes the program's: for all that its description points to */
    struct diagnostics *diagnostics;
    struct workspace *workspace;

    /* The image block or image file of that name, which lasts as long as the program does. Null,
     * after a located warning, if it is missing or damaged. */
    const mote_image *(*find_image)(struct compilation *compilation, const struct word *name);
};
