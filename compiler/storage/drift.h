/* Keeping time in particles that live for hours.
 *
 * Adding a small dt to a large float rounds the same way at every step, so the sum drifts, and at
 * last stands still. An old particle instead adds the difference between the clock at the step's
 * end and at its start, each rounded to the sum's own precision. Those errors cancel from one step
 * to the next, and no column is needed. The same goes for any sum of a rate times dt.
 */
#pragma once

#include "compiler/ir/copy.h"
#include "compiler/storage/storage.h"

/* False if every particle is known to die before it could drift. */
bool may_grow_old(const struct layer_code *code);

/* While the update is copied: a stand-in for `value` that does not drift, or 0 if it needs none. */
ir_value without_drift(const struct storage *storage, struct ir_copier *update, ir_value value);
