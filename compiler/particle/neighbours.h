/* `for other in neighbours(radius)`. runtime/cpu/grid.c makes the tables that it reads. */
#pragma once

#include "compiler/particle/model.h"

void lower_neighbour_loop(struct model *model, const struct statement *statement);

/* Adds a last result to a layer that has searches: how many of them met the cap. */
void total_crowded_searches(struct model *model);
