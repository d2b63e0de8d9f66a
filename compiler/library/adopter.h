/* A program's first version cannot take over particles that it did not make. The form that can is
 * compiled when a save first needs it, from the same scripts, images and meshes. */
#pragma once

#include "compiler/library/task.h"
#include "runtime/program/version.h"

/* What a first version was compiled from. It is guarded by the library's lock. */
struct program_origin {
    struct generation *generation; /* retained; null once the version is replaced */
    const struct item *system;
};

/* A program's `make_adopter`. Any thread may call it. */
void make_adopter(mote_program *program);

/* Frees the origins and adopters of first versions that have been replaced. Needs the lock. */
void release_replaced_origins(mote_library *library);

/* Waits for adopters that are being made, and allows no more. The lock must not be held. */
void release_all_origins(mote_library *library);
