/* The interface of a back end: kernels in, code out. All back ends give the same bits. */
#pragma once

#include "compiler/ir/ir.h"
#include "runtime/program/version.h"

/* Kernels that can be called. A call's `version` must have this table, and its `kernel` the index.
 * Any thread may release the code, which may outlive its back end. */
struct code {
    kernel_function *const *kernels;
    const later_kernels *machine_code; /* as a version has it */
    void (*release)(struct code *code);
};

/* Threads may share a back end. */
struct backend {
    /* Null, with a message in *error, if it cannot. The code needs nothing of `scratch` or of the
     * kernels. Running out of memory fails `scratch`, and leaks nothing. */
    struct code *(*compile)(const struct backend *backend, struct arena *scratch,
                            const struct ir_function *const *kernels, uint32_t count,
                            const char **error);
    void (*destroy)(const struct backend *backend); /* may be null */
    const struct backend *quick, *fast;             /* of a tiered back end, and otherwise null */
};

static inline void code_release(struct code *code)
{
    if (code)
        code->release(code);
}
