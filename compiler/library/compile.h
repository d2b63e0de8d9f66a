/* Takes systems through all the stages, from syntax tree to machine code.
 *
 * These functions may run out of the diagnostics' arena or the workspace's, so call them inside an
 * arena_try on the diagnostics' arena, to which the workspace's escapes. They leak nothing then.
 */
#pragma once

#include "compiler/workspace/workspace.h"
#include "runtime/program/version.h"

/* The JIT, with the code and images that versions share. One thread may use it at a time, while any
 * thread releases versions, which may outlive it. */
struct compiler;

/* Copies what it needs of `desc`. Null if memory ran out. */
struct compiler *compiler_create(const mote_library_desc *desc);
void compiler_destroy(struct compiler *compiler);

struct compile_request {
    const struct item *system;  /* top-level, not yet expanded */
    const char *const *exposed; /* see mote_library_expose */
    size_t exposed_count;
    /* The version that this one will replace, whose live particles it must be able to take over. */
    const struct version *previous;
};

/* Null after an error. If nothing that matters has changed, it is `previous`, retained again. */
struct version *compile_system(struct compiler *compiler, struct workspace *workspace,
                               const struct compile_request *request,
                               struct diagnostics *diagnostics);

/* Reports what compile_system would, without making the system's machine code. */
void check_system_only(struct compiler *compiler, struct workspace *workspace,
                       const struct compile_request *request, struct diagnostics *diagnostics);

/* Checks a top-level const, function, type or image by itself, in case no system uses it. */
void check_definition(struct compiler *compiler, struct workspace *workspace,
                      const struct item *definition, struct diagnostics *diagnostics);

/* Compiles systems ahead of time, into text in the diagnostics' arena. Ignores desc->system. */
mote_status compile_output(struct compiler *compiler, struct workspace *workspace,
                           const struct compile_request *requests, size_t count,
                           const mote_output_desc *desc, struct diagnostics *diagnostics,
                           struct text *output);
