/* Where an effect is, and how it gets from one place to the next. */
#pragma once

#include "runtime/program/description.h"

struct pose {
    float fields[POSE_SIZE];
};

/* False if a number is not finite. */
bool pose_from_transform(const mote_transform *transform, struct pose *pose);
struct pose pose_in(const scalar *state);
bool poses_are_equal(const struct pose *a, const struct pose *b);
struct pose pose_between(const struct pose *from, const struct pose *to, float share);

void set_origin_velocity(scalar *state, const struct pose *from, const struct pose *to, float dt);

/* Puts a step's first and last pose in the state, and gives the distance between them. */
float set_poses(scalar *state, const struct pose *old, const struct pose *pose, float dt);

/* The same for a step that goes `share` of the way from the state's pose to `target`. */
float move_towards(scalar *state, const struct pose *target, float share, float dt);

/* Into world space, or with `inverse` out of it. */
void transform_point(const struct pose *pose, bool inverse, float point[3]);
void transform_direction(const struct pose *pose, bool inverse, float direction[3]);
void pose_matrix(const struct pose *pose, float matrix[16]);
