/* From a checked system to its description and kernels. Types are checked on the way. */
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/system/system.h"
#include "runtime/program/description.h"

typedef ARRAY(const struct ir_function *) kernel_array;

struct lowered_system {
    const struct description *description; /* in the lasting arena */
    kernel_array kernels;
    struct model *model; /* for advice */
};

/* Checks a top-level system, and finishes its materials and meshes, so that it can be lowered. Null
 * after some errors, but not all. */
struct system *check_with_assets(struct compilation *compilation, const struct item *definition);

/* False after an error. A version that `replaces` another can take over its live particles, at the
 * price of storing what a first version would recompute. */
bool lower_system(struct compilation *compilation, const struct system *system, bool replaces,
                  struct lowered_system *lowered);

/* Checks a const or a function that nothing uses, in an empty system. */
void lower_definition(struct compilation *compilation, const struct system *empty,
                      const struct item *definition);
