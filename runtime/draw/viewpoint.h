/* The camera as a batch sees it. Cameras here look along -Z: see conventions.h. libmote-sdl has its
 * own copy of this, so that libmote need export none of it. */
#pragma once

#include "base/vec3.h"
#include "mote.h"

#include <math.h>

#define RADIANS_IN_A_TURN 6.283185307179586

static inline bool is_zero(struct vec3 a)
{
    return a.x == 0 && a.y == 0 && a.z == 0;
}

/* Zero if `a` is zero or not finite. */
struct vec3 over_largest(struct vec3 a);

/* The same direction, at a length whose square neither overflows nor loses digits. */
static inline struct vec3 in_safe_range(struct vec3 a)
{
    const float square = vec3_dot(a, a);
    return square > 1e-20F && square < 1e20F ? a : over_largest(a);
}

/* As vec3_unit, for a vector of any length. */
static inline struct vec3 direction_of(struct vec3 a)
{
    return vec3_unit(in_safe_range(a));
}

static inline struct vec3 matrix_row(const float matrix[16], size_t row)
{
    return (struct vec3){matrix[row], matrix[4 + row], matrix[8 + row]};
}

static inline struct vec3 matrix_times_direction(const float matrix[16], struct vec3 a)
{
    return (struct vec3){vec3_dot(matrix_row(matrix, 0), a), vec3_dot(matrix_row(matrix, 1), a),
                         vec3_dot(matrix_row(matrix, 2), a)};
}

static inline struct vec3 matrix_times_point(const float matrix[16], struct vec3 a)
{
    return vec3_add(matrix_times_direction(matrix, a), vec3_at(matrix + 12));
}

static inline void matrix_product(float product[16], const float a[16], const float b[16])
{
    for (size_t column = 0; column < 16; column += 4)
        for (size_t row = 0; row < 4; row++)
            product[column + row] = a[row] * b[column] + a[4 + row] * b[column + 1] +
                                    a[8 + row] * b[column + 2] + a[12 + row] * b[column + 3];
}

/* Whether the projection reverses the winding of triangles, as one for a texture may. */
static inline bool projection_mirrors(const mote_camera *camera)
{
    const float *projection = camera->projection;
    return projection[0] * projection[5] < projection[1] * projection[4];
}

/* In the batch's space. As in Ogre, the axes ignore its scale, which then stretches the quads. */
struct viewpoint {
    struct vec3 right, up, forward, eye;
    float handedness; /* -1 if the view or the model mirrors, and so reverses cross products */
    bool has_eye;     /* an orthographic camera has only a direction */
};

struct viewpoint viewpoint_of(const mote_batch *batch, const mote_camera *camera);
