/* A host's effect in a save, with the copies that it plays. */
#pragma once

#include "runtime/effect/effect.h"
#include "runtime/save/archive.h"

RARE void transfer_axes(struct archive *archive, struct host_space *space);

RARE void write_effect(struct archive *archive, mote_effect *effect);

/* If the archive fails, the effect is as it was. */
RARE void read_effect(struct archive *archive, mote_effect *effect);
