/* Small pieces of geometry for making meshes. */
#pragma once

#include "base/vec3.h"
#include "mote.h"

static inline bool is_zero(struct vec3 a)
{
    return a.x == 0 && a.y == 0 && a.z == 0;
}

static inline void store_vec3(float *values, struct vec3 a)
{
    values[0] = a.x;
    values[1] = a.y;
    values[2] = a.z;
}

/* As vec3_unit, but also for a vector whose square a float cannot hold. */
static inline struct vec3 direction_of(struct vec3 a)
{
    const double x = a.x, y = a.y, z = a.z, length = sqrt(x * x + y * y + z * z);
    return length > 0 ? (struct vec3){(float)(x / length), (float)(y / length), (float)(z / length)}
                      : a;
}

static inline mote_box bounds_of_vertices(const mote_mesh_vertex *vertices, size_t count)
{
    mote_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < 3; k++) {
            box.min[k] = fminf(box.min[k], vertices[i].position[k]);
            box.max[k] = fmaxf(box.max[k], vertices[i].position[k]);
        }
    }
    return box;
}
