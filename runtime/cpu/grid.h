/* The tables that `neighbours` searches. */
#pragma once

#include "runtime/cpu/pass.h"

/* Sorts a snapshot of the particles into cells. If memory runs out, none has any neighbours. */
void build_grid(struct cpu_executor *cpu);

/* Runs the update on the tables that build_grid left. */
const struct records *run_with_grid(struct cpu_executor *cpu, struct kernel_call *update);
