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

/* Null after an error. The new version can take over the live particles of `previous`, which may be
 * null. If nothing that matters has changed, the result is `previous` itself. */
struct version *compile_version(struct task *task, const struct item *system,
                                struct version *previous);

/* Checks a top-level const, function, type, image or mesh by itself, in case no system uses it. */
void check_definition(struct task *task, const struct item *definition);
