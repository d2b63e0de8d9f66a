#include "runtime/simulation/host_space.h"

#include "base/memory.h"
#include "base/vec3.h"

_Static_assert(sizeof(struct host_space) == SPACE_SIZE * sizeof(scalar), "kernels read it");

const struct host_space plain_space = {.scale = 1, .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/* The script's +X stays, its +Y is up, and its +Z makes the handedness. */
void choose_axes(struct host_space *space, bool is_z_up, bool is_left_handed)
{
    memset(space->axes, 0, sizeof space->axes);
    space->axes[0][0] = space->axes[1][is_z_up ? 2 : 1] = 1;
    space->axes[2][is_z_up ? 1 : 2] = is_z_up == is_left_handed ? 1 : -1;
}

bool read_axes(struct host_space *space, const mote_conventions *conventions, size_t size)
{
    mote_conventions ours;
    read_desc(&ours, sizeof ours, conventions, size);
    if ((unsigned)ours.up > MOTE_UP_Z || (unsigned)ours.handedness > MOTE_HANDEDNESS_LEFT)
        return false;
    choose_axes(space, ours.up == MOTE_UP_Z, ours.handedness == MOTE_HANDEDNESS_LEFT);
    return true;
}

bool has_plain_axes(const struct host_space *space)
{
    return space->axes[2][2] == 1;
}

/* Only moves and negates, so that no bit is lost and an infinity spoils no other component. */
void swap_axes(const struct host_space *space, bool inverse, float vector[3])
{
    const float y = vector[1], z = vector[2];
    if (space->axes[1][1] == 1) {
        vector[2] = z * space->axes[2][2];
        return;
    }
    vector[1] = inverse ? z : z * space->axes[2][1];
    vector[2] = inverse ? y * space->axes[2][1] : y;
}

void map_point(const struct host_space *space, bool inverse, float point[3])
{
    if (inverse)
        swap_axes(space, true, point);
    for (size_t i = 0; !has_plain_size(space) && i < 3; i++)
        point[i] = inverse ? (point[i] - space->offset[i]) / space->scale
                           : point[i] * space->scale + space->offset[i];
    if (!inverse)
        swap_axes(space, false, point);
}

struct pose pose_from_host(const struct host_space *space, const struct pose *placement)
{
    struct pose pose = *placement;
    float *rotation = &pose.fields[POSE_ROTATION], *scale = &pose.fields[POSE_SCALE];
    map_point(space, true, &pose.fields[POSE_POSITION]);
    swap_axes(space, true, rotation);
    /* In a mirror, a turn about the same axis goes the other way. */
    const struct vec3 third = vec3_cross(vec3_at(space->axes[0]), vec3_at(space->axes[1]));
    if (vec3_dot(third, vec3_at(space->axes[2])) < 0)
        vec3_store(rotation, vec3_scale(vec3_at(rotation), -1));
    if (space->axes[1][1] != 1) {
        scale[1] = placement->fields[POSE_SCALE + 2];
        scale[2] = placement->fields[POSE_SCALE + 1];
    }
    return pose;
}
