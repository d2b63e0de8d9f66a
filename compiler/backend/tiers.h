/* A back end made of two others. Its code starts as the quick one's, and a thread then adds the
 * fast one's as its `machine_code`. If that fails, the quick code stays in use. */
#pragma once

#include "compiler/backend/backend.h"

/* Lives in the arena, which it fails if no thread can be started. It uses `fast` from that thread,
 * and owns neither back end. Destroying it first finishes the code that is still held. */
const struct backend *tiered_backend_create(struct arena *arena, const struct backend *quick,
                                            const struct backend *fast);

/* Waits until the thread has nothing left to do. */
void tiered_backend_finish(const struct backend *backend);
