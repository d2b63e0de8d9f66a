/* The values that a kernel computes for a shader, and how they travel as floats. A bool is 0 or 1,
 * and an int is two halves, so that neither interpolation nor a float's precision can change it. */
#pragma once

#include "compiler/ir/ir.h"

struct transferred {
    ir_value value; /* in the kernel */
    uint32_t place; /* of its first float */
};

struct transfer {
    struct ir_function *kernel;
    ARRAY(struct transferred) values;
    ARRAY(ir_value) floats; /* in the kernel */
};

/* Does nothing if the value is there already. */
void transfer_add(struct transfer *transfer, ir_value value);

/* Gives the value in the shader, which reads the floats as leaves of that kind. */
ir_value transfer_receive(const struct transfer *transfer, ir_value value,
                          struct ir_function *shader, enum ir_op leaf);

/* Has the kernel output the floats, and zeros up to a multiple of 4. Gives their number. */
uint32_t transfer_send(const struct transfer *transfer, uint32_t first_field);
