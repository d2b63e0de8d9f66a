/* One step in the life of a particle. */
#pragma once

#include "compiler/particle/model.h"

/* Both add their graphs to the current layer. */
void lower_update(struct model *model);
void lower_picks(struct model *model);

/* Removes the dead, and sums what particles added to system attributes. With `takes_totals`, also
 * takes the totals and the bounds. */
void end_particle_graph(struct model *model, bool takes_totals);
