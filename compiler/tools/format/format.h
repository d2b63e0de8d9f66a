/* Lays a script out in the one style. */
#pragma once

#include "base/arena.h"
#include "mote_compiler.h"

struct formatted {
    const char *bytes; /* in the file's own encoding and line ends; null if it does not parse */
    size_t size;
    ARRAY(mote_diagnostic) errors; /* why it does not */
};

/* `path` names the script in errors. All that is returned is in the arena. */
struct formatted format_script(struct arena *arena, const char *path, const uint8_t *bytes,
                               size_t size);
