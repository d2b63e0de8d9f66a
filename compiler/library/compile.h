/* Takes systems through the stages: checking, images and meshes, lowering and the back end. What
 * these functions return lasts as long as the task. */
#pragma once

#include "compiler/library/task.h"
#include "compiler/particle/lower_system.h"

/* Its lasting arena and its assets belong to the task's version. */
struct compilation begin_compilation(struct task *task);

/* Null, after an error that sets the task's status, if there is none. */
const struct item *find_system(struct task *task, const char *name);

/* All the stages but the back end. False after an error. */
bool compile_kernels(struct task *task, const struct item *system, struct lowered_system *lowered);

/* The same, for an object file: both forms of the system. If the adopter alone cannot be made, its
 * description is null. */
bool compile_both_forms(struct task *task, const struct item *system, struct lowered_system *plain,
                        struct lowered_system *adopter);

/* A version's `key` is that of its plain form, and its `layout_key` comes from that of its own. */
uint64_t key_of(const struct lowered_system *lowered);
uint64_t layout_key_from(uint64_t key);

/* Null after an error. The new version can take over the live particles of `previous`, which may be
 * null. If nothing that matters has changed, the result is `previous` itself. */
struct version *compile_version(struct task *task, const struct item *system,
                                struct version *previous);

/* The form of a `first` version that can take over particles, or null. It reads no image or mesh
 * again. The task must be in the generation that `first` came from. */
struct version *compile_adopter(struct task *task, const struct item *system,
                                struct version *first);

/* Checks a top-level const, function, type, image, mesh or material by itself, in case no system
 * uses it. */
void check_definition(struct task *task, const struct item *definition);
