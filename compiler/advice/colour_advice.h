/* A colour that a lit material ignores. Ogre lights a pass unless it says otherwise. */
#pragma once

#include "compiler/particle/model.h"

void advise_on_colour(const struct model *model, const struct scope *scope);
