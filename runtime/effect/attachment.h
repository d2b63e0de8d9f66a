/* Where a played copy starts, and how it follows what it is attached to. */
#pragma once

#include "runtime/effect/effect.h"

/* Notes what the values of a `play` attach the copy to, and gives its first pose. */
struct pose attach(mote_effect *copy, const struct site_description *site, const float *values);

/* After the owner's step, moves each of its attached copies, and stops those left behind. */
void follow_attachments(mote_effect *owner);
