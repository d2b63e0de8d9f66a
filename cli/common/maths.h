/* The little arithmetic that cameras and widgets need beyond base/vec3.h. */
#pragma once

#include "base/vec3.h"

#define RADIANS_PER_DEGREE ((float)M_PI / 180)

static inline float clamp(float value, float low, float high)
{
    return fmaxf(low, fminf(value, high));
}

static inline struct vec3 vec3_along(struct vec3 from, struct vec3 direction, float distance)
{
    return vec3_add(from, vec3_scale(direction, distance));
}

static inline struct vec3 vec3_mix(struct vec3 from, struct vec3 to, float share)
{
    return vec3_along(from, vec3_subtract(to, from), share);
}

static inline float vec3_distance(struct vec3 a, struct vec3 b)
{
    return hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z);
}
