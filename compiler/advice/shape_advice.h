/* Notes on what a script gives its particles, and their shape or blending does not show. */
#pragma once

#include "compiler/particle/model.h"

void advise_on_shape(const struct model *model, const struct scope *scope);
