/* The plain data that goes with the kernels. */
#pragma once

#include "compiler/particle/model.h"

void describe_program(struct model *model, struct description *description);
