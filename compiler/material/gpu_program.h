/* GPU programs are never run. Two well-known ones that play a flipbook are recognised instead. */
#pragma once

#include "compiler/workspace/compilation.h"

/* Sets the pass's flipbook if its vertex program is one of the two. */
void recognise_flipbook(struct compilation *compilation, const struct item *block, mote_pass *pass);

/* The name of the first GPU program in the technique that is not one of the two, or null. */
const struct word *find_foreign_program(struct compilation *compilation,
                                        const struct item *technique);
