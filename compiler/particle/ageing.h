/* Ageing, and the handlers that fire on the way: `on age` and `on every`.
 *
 * A handler sees the particle where it is at the handler's moment. Afterwards the particle is moved
 * back along its new velocity to the start of the step. So one motion at the end serves for all
 * handlers, and a handler that only reads changes no bit of the path.
 */
#pragma once

#include "compiler/particle/model.h"

void lower_ageing(struct model *model);
