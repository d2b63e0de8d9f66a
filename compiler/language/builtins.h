/* The functions that cannot be written in Mote. The rest are in the prelude, which alone may call
 * those whose names start with an underscore. */
#pragma once

#include "compiler/language/lowering.h"

struct call {
    const struct word *name;
    struct location where;
    const struct expression *const *operands; /* null if the compiler makes the call */
    struct value *arguments;
    uint32_t count;
};

static inline struct location argument_location(const struct call *call, uint32_t index)
{
    return call->operands ? call->operands[index]->where : call->where;
}

struct builtin_function {
    const char *name;
    uint32_t fewest, most; /* arguments */
    const char *arguments; /* as a hint shows them */
    struct value (*lower)(struct lowering *lowering, const struct call *call);
};

/* Both give null if there is none. */
const struct builtin_function *find_function_among(const struct builtin_function *table,
                                                   size_t count, const char *name);
const struct builtin_function *find_builtin_function(const char *name);
void suggest_builtin_functions(struct suggestion *suggestion);
