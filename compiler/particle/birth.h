/* A birth: the emitter, the transform, the initialisers, `on spawn`, and the first motion. */
#pragma once

#include "compiler/particle/model.h"

/* For a null emitter it only checks the code that all births share. */
struct graph *lower_birth(struct model *model, const struct part *emitter, bool is_ordered);

/* Takes over an older version's particle, and initialises the attributes that are new. */
struct graph *lower_adopt(struct model *model);
