#include "runtime/simulation/pose.h"

#include "base/square_root.h"
#include "base/vec3.h"

#include <string.h>

static const struct pose identity = {{0, 0, 0, 0, 0, 0, 1, 1, 1, 1}};

static double dot(const float *a, const float *b, size_t size)
{
    double sum = 0;
    for (size_t i = 0; i < size; i++)
        sum += (double)a[i] * b[i];
    return sum;
}

static void normalise_rotation(struct pose *pose)
{
    float *rotation = &pose->fields[POSE_ROTATION];
    const double length = square_root(dot(rotation, rotation, 4));
    for (size_t i = 0; i < 4; i++)
        rotation[i] =
            length > 0 ? (float)(rotation[i] / length) : identity.fields[POSE_ROTATION + i];
}

bool pose_from_transform(const mote_transform *transform, struct pose *pose)
{
    _Static_assert(sizeof *transform == sizeof *pose, "a pose is laid out as a transform is");
    struct pose result;
    memcpy(&result, transform, sizeof result);
    if (!isfinite(dot(result.fields, result.fields, POSE_SIZE)))
        return false;
    normalise_rotation(&result);
    if (dot(transform->scale, transform->scale, 3) == 0)
        memcpy(&result.fields[POSE_SCALE], &identity.fields[POSE_SCALE], sizeof transform->scale);
    *pose = result;
    return true;
}

struct pose pose_in(const scalar *state)
{
    struct pose pose;
    memcpy(&pose, &state[STATE_POSE], sizeof pose);
    return pose;
}

bool poses_are_equal(const struct pose *a, const struct pose *b)
{
    for (size_t i = 0; i < POSE_SIZE; i++)
        if (a->fields[i] != b->fields[i])
            return false;
    return true;
}

static bool is_turned(const struct pose *pose)
{
    for (size_t i = POSE_ROTATION; i < POSE_SIZE; i++)
        if (pose->fields[i] != identity.fields[i])
            return true;
    return false;
}

inline void set_origin_velocity(scalar *state, const struct pose *from, const struct pose *to,
                                float dt)
{
    for (size_t i = 0; i < 3; i++)
        state[STATE_ORIGIN_VELOCITY + i].real =
            (to->fields[POSE_POSITION + i] - from->fields[POSE_POSITION + i]) / dt;
}

float set_poses(scalar *state, const struct pose *old, const struct pose *pose, float dt)
{
    float offset[3];
    memcpy(&state[STATE_OLD_POSE], old, sizeof *old);
    memcpy(&state[STATE_POSE], pose, sizeof *pose);
    state[STATE_IS_TURNED].bits = is_turned(old) || is_turned(pose);
    set_origin_velocity(state, old, pose, dt);
    for (size_t i = 0; i < 3; i++)
        offset[i] = pose->fields[POSE_POSITION + i] - old->fields[POSE_POSITION + i];
    return (float)square_root(dot(offset, offset, 3));
}

/* q and -q are one rotation, and only the nearer is the short way round. */
static inline void match_sign(struct pose *pose, const struct pose *other)
{
    if (dot(&pose->fields[POSE_ROTATION], &other->fields[POSE_ROTATION], 4) < 0)
        for (size_t i = 0; i < 4; i++)
            pose->fields[POSE_ROTATION + i] = -pose->fields[POSE_ROTATION + i];
}

struct pose pose_between(const struct pose *from, const struct pose *to, float share)
{
    if (share >= 1)
        return *to;
    struct pose pose = *from;
    match_sign(&pose, to);
    for (size_t i = 0; i < POSE_SIZE; i++)
        pose.fields[i] += (to->fields[i] - pose.fields[i]) * share;
    normalise_rotation(&pose);
    return pose;
}

float move_towards(scalar *state, const struct pose *target, float share, float dt)
{
    struct pose old = pose_in(state);
    match_sign(&old, target);
    const struct pose pose = share < 1 ? pose_between(&old, target, share) : *target;
    return set_poses(state, &old, &pose, dt);
}

void transform_direction(const struct pose *pose, bool inverse, float direction[3])
{
    const float *rotation = &pose->fields[POSE_ROTATION];
    const float real_part = inverse ? -rotation[3] : rotation[3];
    const struct vec3 once = vec3_cross(vec3_at(rotation), vec3_at(direction));
    const struct vec3 twice = vec3_cross(vec3_at(rotation), once);
    const struct vec3 change = vec3_scale(vec3_add(vec3_scale(once, real_part), twice), 2);
    direction[0] += change.x;
    direction[1] += change.y;
    direction[2] += change.z;
}

void transform_point(const struct pose *pose, bool inverse, float point[3])
{
    const float *position = &pose->fields[POSE_POSITION];
    const float *scale = &pose->fields[POSE_SCALE];
    for (size_t i = 0; i < 3; i++)
        point[i] = inverse ? point[i] - position[i] : point[i] * scale[i];
    transform_direction(pose, inverse, point);
    for (size_t i = 0; i < 3; i++)
        point[i] = !inverse ? point[i] + position[i] : scale[i] != 0 ? point[i] / scale[i] : 0;
}

void pose_matrix(const struct pose *pose, float matrix[16])
{
    memset(matrix, 0, 16 * sizeof *matrix);
    for (size_t i = 0; i < 3; i++) {
        matrix[4 * i + i] = pose->fields[POSE_SCALE + i];
        transform_direction(pose, false, &matrix[4 * i]);
        matrix[12 + i] = pose->fields[POSE_POSITION + i];
    }
    matrix[15] = 1;
}
