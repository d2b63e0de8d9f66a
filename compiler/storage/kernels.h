/* From graphs to kernels: slots become loads, stores and formulas. */
#pragma once

#include "compiler/storage/storage.h"

/* Neither result has been through ir_finish. */
struct ir_function *kernel_of(struct storage *storage, const struct graph *graph);

/* For a graph whose outputs are a live particle's present values: stores their bases. */
struct ir_function *adoption_kernel_of(const struct storage *storage, const struct graph *graph);
