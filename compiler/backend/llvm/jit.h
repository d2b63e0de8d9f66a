/* Links objects into this process, and shares them between the versions that have the same code. */
#pragma once

#include "compiler/backend/backend.h"

/* Like jit_load, this fails the arena if memory runs out, but keeps nothing in it. */
struct jit *jit_create(struct arena *arena);

/* The table of kernels that the object defines as `symbol`, or null if it cannot be loaded. */
struct code *jit_load(struct jit *jit, struct arena *arena, const struct text *bytes,
                      const char *symbol);

/* A new reference to code that is loaded already, or null. */
struct code *jit_find(struct jit *jit, const char *symbol);
void jit_destroy(struct jit *jit);
