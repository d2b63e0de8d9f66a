/* Which back ends a library compiles with. */
#pragma once

#include "compiler/backend/backend.h"
#include "mote_compiler.h"

struct backends {
    const struct backend *chosen;        /* one of the two below, or the interpreter */
    const struct backend *llvm, *tiered; /* either may be null */
    const char *cpu_error;               /* why the host's `cpu` cannot be used, or null */
};

/* They live in the arena. If that fails, destroy_backends must still be called. */
void choose_backends(struct backends *backends, struct arena *arena, const mote_library_desc *desc);
void destroy_backends(const struct backends *backends);
