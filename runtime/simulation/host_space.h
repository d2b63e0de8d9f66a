/* Between a script's space, in which all is simulated, and the host's world. See space_field. */
#pragma once

#include "runtime/simulation/pose.h"

struct host_space {
    float viewer[3]; /* in the script's space */
    float scale;     /* never 0 */
    float offset[3], shifted[3], level_shifted[3];
    float axes[3][3];
};

extern const struct host_space plain_space;

void choose_axes(struct host_space *space, bool is_z_up, bool is_left_handed);
/* False, and changes nothing, for a value that this release does not know. */
bool read_axes(struct host_space *space, const mote_conventions *conventions, size_t size);
bool has_plain_axes(const struct host_space *space);

/* Whether the script's space is the host's but for the axes. */
static inline bool has_plain_size(const struct host_space *space)
{
    return space->scale == 1 && space->offset[0] == 0 && space->offset[1] == 0 &&
           space->offset[2] == 0;
}

/* Each takes its vector into the host's world, or with `inverse` out of it. */
void swap_axes(const struct host_space *space, bool inverse, float vector[3]);
void map_point(const struct host_space *space, bool inverse, float point[3]);

/* The pose in the script's space of a transform in the host's world. */
struct pose pose_from_host(const struct host_space *space, const struct pose *placement);
