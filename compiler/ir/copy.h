/* Copying code between functions, with stand-ins for some of its values. */
#pragma once

#include "compiler/ir/ir.h"

/* Takes values from one function to another, where they are folded anew. */
struct ir_copier {
    const struct ir_function *from;
    struct ir_function *to;
    ir_value *copies;
    /* Asked about each value first. It gives a stand-in, or 0 to have the value copied. */
    ir_value (*replace)(struct ir_copier *copier, ir_value value);
    void *context;
    uint32_t depth, depth_limit;
    bool failed; /* set by `replace` to refuse, and by meeting a loop or too deep an expression */
};

struct ir_copier ir_copier(const struct ir_function *from, struct ir_function *to,
                           ir_value (*replace)(struct ir_copier *, ir_value), void *context);

/* Copies just what the value depends on, without regions. Gives 0 if it `failed`. */
ir_value ir_copy_expression(struct ir_copier *copier, ir_value value);

/* Copies all the code, in order, apart from values that have their `copies` already. */
void ir_copy_function(struct ir_copier *copier);
