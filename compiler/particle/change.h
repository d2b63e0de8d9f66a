/* How a value has changed since the last step, which is how a collider learns that it moves. */
#pragma once

#include "compiler/particle/model.h"

/* The value, less what the same expression gave with the last step's time, age, origin, params and
 * system attributes. The change of a change looks two steps back. Other attributes, and what a loop
 * has worked out, count as unchanged. */
struct value change_in_step(struct model *model, struct value value);
/* The value that was worked out from such changes, had the params moved evenly at the pace at which
 * the host sets them. */
struct value at_hosts_pace(struct model *model, struct value value);
