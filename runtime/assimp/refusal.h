/* How each stage of decoding gives up on a file. */
#pragma once

#include "mote_assimp.h"

static inline bool refuse(const mote_mesh_sink *sink, const char *reason)
{
    sink->explain(sink->context, reason);
    return false;
}
