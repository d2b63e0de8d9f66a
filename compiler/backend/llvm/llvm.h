/* The back end that makes machine code with LLVM. Nothing outside this folder sees LLVM. */
#pragma once

#include "compiler/backend/backend.h"

/* False in a build that has absent.c in place of this folder. */
extern const bool is_llvm_present;

/* Lives in the arena. Null, with a message in *error, if this machine cannot run code for `cpu`.
 * "NAME:16" asks for 16 lanes, so that any CPU can test the code of the widest. */
const struct backend *llvm_backend_create(struct arena *arena, const char *cpu,
                                          const char *cache_folder, const char **error);
