/* What names and actions mean in the code of a system and its particles. */
#pragma once

#include "compiler/language/environment.h"

/* For the lowering that is the `code` of a struct model. */
extern const struct environment particle_environment;
