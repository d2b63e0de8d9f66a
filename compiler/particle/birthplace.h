/* `normal` and `uv` at birth: those of the place on a mesh where the particle is born. */
#pragma once

#include "compiler/particle/model.h"

/* At the start of a birth's graph. Both are zero until code picks a place. */
void begin_birthplace(struct model *model);
/* Takes the normal to where the effect's rotation and scale take the surface. */
void turn_birthplace(struct model *model, struct value rotation, struct value scale);

/* Whether the variable is one of the two, and does not mean a pixel's or a vertex's here. */
bool is_of_birthplace(const struct model *model, const struct variable *variable);
struct value read_birthplace(struct model *model, const struct variable *variable,
                             const struct word *name);

const struct builtin_function *find_birthplace_function(const char *name);
