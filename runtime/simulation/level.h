/* The triangles that a host shares among effects, and which tree each collider walks. */
#pragma once

#include "runtime/simulation/simulation.h"

/* Both accept null, and any thread may call them. */
mote_level *level_retain(mote_level *level);
void level_release(mote_level *level);

/* Takes its own reference to the level, which may be null. It allocates nothing. */
void simulation_set_level(struct simulation *simulation, mote_level *level);

/* Gives each collider the level's tree, or else that of its own mesh. */
void choose_trees(struct simulation *simulation);
