/* A layer's particles are saved twice: as the named fields that any version can adopt, and as the
 * columns that only the same layout can use. */
#pragma once

#include "runtime/program/executor.h"
#include "runtime/save/archive.h"

/* Reading fills an empty executor: from the columns if `is_exact`, and otherwise from the fields,
 * which are then the columns of an outline's layer. */
COLD void transfer_particles(struct archive *archive, struct executor *executor, bool is_exact,
                             const mote_allocator *allocator);
