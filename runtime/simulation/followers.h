/* A follower is a runner that is attached to a particle, its leader. */
#pragma once

#include "runtime/simulation/simulation.h"

/* Keeps the values that a SITE_DEATH recorded, for the leader's followers to take their last step.
 */
void note_death(struct simulation *simulation, const struct site_description *site,
                const scalar *values);

/* Brings each follower to its leader, or to where the leader died in this step. */
void follow_leaders(struct simulation *simulation);

/* Particles of one layer, whose ids rise, though they may wrap round once. */
struct id_list {
    const scalar *ids;
    size_t stride;
    uint32_t count;
};

/* The particles of one layer that can be followed. Valid while the simulation's scratch buffer is.
 */
struct leaders {
    struct id_list living, dead;
    size_t stride; /* from a living leader's id to its first parent field, and between fields */
};

enum leader_fate { LEADER_ALIVE, LEADER_DYING /* in this step */, LEADER_GONE };

struct leaders read_leaders(struct simulation *simulation, uint32_t layer);

/* Sets `position`, unless the leader is gone. Sets `lived` to the seconds of the step that a dying
 * leader lived, where infinity stands for the whole step. */
enum leader_fate locate_leader(const struct leaders *leaders, uint32_t id, float position[3],
                               float *lived);
