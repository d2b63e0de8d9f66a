/* The little geometry that the cameras need. */
#pragma once

#include <math.h>

#define RADIANS_PER_DEGREE ((float)M_PI / 180)

typedef struct vector {
    float x, y, z;
} vector;

static inline vector vector_of(const float values[3])
{
    return (vector){values[0], values[1], values[2]};
}

static inline void vector_store(vector v, float values[3])
{
    values[0] = v.x;
    values[1] = v.y;
    values[2] = v.z;
}

/* from + direction * distance */
static inline vector vector_along(vector from, vector direction, float distance)
{
    return (vector){from.x + direction.x * distance, from.y + direction.y * distance,
                    from.z + direction.z * distance};
}

static inline vector vector_between(vector from, vector to)
{
    return vector_along(to, from, -1);
}

static inline vector vector_mix(vector from, vector to, float share)
{
    return vector_along(from, vector_between(from, to), share);
}

static inline float vector_dot(vector a, vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline float vector_distance(vector a, vector b)
{
    return hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z);
}

static inline float mix(float from, float to, float share)
{
    return from + (to - from) * share;
}

static inline float clamp(float value, float low, float high)
{
    return fmaxf(low, fminf(value, high));
}
