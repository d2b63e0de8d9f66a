#pragma once

#include "base/square_root.h"

#include <math.h>
#include <stdbool.h>

struct vec3 {
    float x, y, z;
};

static inline struct vec3 vec3_at(const float *values)
{
    return (struct vec3){values[0], values[1], values[2]};
}

static inline struct vec3 vec3_add(struct vec3 a, struct vec3 b)
{
    return (struct vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline struct vec3 vec3_subtract(struct vec3 a, struct vec3 b)
{
    return (struct vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline struct vec3 vec3_scale(struct vec3 a, float factor)
{
    return (struct vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline float vec3_dot(struct vec3 a, struct vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline struct vec3 vec3_cross(struct vec3 a, struct vec3 b)
{
    return (struct vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Zero stays zero. */
static inline struct vec3 vec3_unit(struct vec3 a)
{
    float square = vec3_dot(a, a);
    return vec3_scale(a, square > 0 ? 1 / sqrtf(square) : 0);
}

static inline bool vec3_is_zero(struct vec3 a)
{
    return a.x == 0 && a.y == 0 && a.z == 0;
}

static inline void vec3_store(float *values, struct vec3 a)
{
    values[0] = a.x;
    values[1] = a.y;
    values[2] = a.z;
}

/* As vec3_unit, but also for a vector whose square a float cannot hold. */
static inline struct vec3 vec3_direction(struct vec3 a)
{
    const double x = a.x, y = a.y, z = a.z, length = square_root(x * x + y * y + z * z);
    return length > 0 ? (struct vec3){(float)(x / length), (float)(y / length), (float)(z / length)}
                      : a;
}
