/* `for other in neighbours(radius)`. runtime/cpu/grid.c makes the tables that it reads. */
#pragma once

#include "compiler/particle/model.h"

void lower_neighbour_loop(struct model *model, const struct statement *statement);

/* Gives a layer that searches one more result, after the script's: its searches that met the cap.
 */
void total_crowded_searches(struct model *model);
