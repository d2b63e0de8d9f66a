/* `for other in neighbours(radius)`. runtime/cpu/grid.c makes the tables that it reads. */
#pragma once

#include "compiler/particle/model.h"

void lower_neighbour_loop(struct model *model, const struct statement *statement);
