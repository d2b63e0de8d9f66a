/* A host's effect in a save, with the copies that it plays. */
#pragma once

#include "runtime/effect/effect.h"
#include "runtime/save/archive.h"

COLD void transfer_axes(struct archive *archive, struct host_space *space);

COLD void write_effect(struct archive *archive, mote_effect *effect);

/* If the archive fails, the effect is as it was. */
COLD void read_effect(struct archive *archive, mote_effect *effect);
