/* Makes a kernel count its own work, which depends on the data wherever it loops or branches. */
#pragma once

#include "compiler/ir/ir.h"

/* A copy of the finished kernel that also outputs to `field`, as a float, how many operations each
 * lane ran. The count is the same on every back end. */
const struct ir_function *add_meter(const struct ir_function *kernel, uint32_t field);
