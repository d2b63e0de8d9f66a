/* Makes the images that scripts name: decodes files, and runs image blocks. */
#pragma once

#include "compiler/workspace/compilation.h"

/* The image block or image file of that name, which lasts as long as the program does. Null, after
 * a located warning, if it is missing or damaged. */
const mote_image *find_image(struct compilation *compilation, const struct word *name);
