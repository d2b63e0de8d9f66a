/* A note on a `scale` or an `orientation` that the system's shape does not show. */
#pragma once

#include "compiler/particle/model.h"

void advise_on_shape(const struct model *model, const struct scope *scope);
