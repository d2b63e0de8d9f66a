/* The CPU executor's `draw`: a layer's particles as instances, sorted by depth or by strand. */
#pragma once

#include "runtime/program/executor.h"

bool write_instances(struct executor *executor, const struct draw_target *target);
void measure_strands(struct executor *executor);
