/* Finding what a script offers its host, and passing values between the two. */
#pragma once

#include "runtime/effect/effect.h"

/* The effect's own next such member after `previous`, which may be null: children may repeat a
 * name. */
const struct variable_description *find_next(const mote_effect *effect, mote_member_kind kind,
                                             const char *name,
                                             const struct variable_description *previous);

scalar from_host(mote_type type, float value);
float to_host(mote_type type, scalar value);
