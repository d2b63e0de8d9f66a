#include "runtime/draw/viewpoint.h"

struct vec3 over_largest(struct vec3 a)
{
    const float largest = fmaxf(fabsf(a.x), fmaxf(fabsf(a.y), fabsf(a.z)));
    if (largest == 0 || !isfinite(a.x) || !isfinite(a.y) || !isfinite(a.z))
        return (struct vec3){0, 0, 0};
    return (struct vec3){a.x / largest, a.y / largest, a.z / largest};
}

/* An axis that the model flattens, as a 2D game's may flatten Z, follows from the other two. */
static void find_model_axes(const float model[16], struct vec3 axes[3])
{
    for (size_t i = 0; i < 3; i++)
        axes[i] = direction_of(vec3_at(model + 4 * i));
    for (size_t i = 0; i < 3; i++)
        if (is_zero(axes[i]))
            axes[i] = vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
}

static struct vec3 direction_in_model(const struct vec3 axes[3], struct vec3 a)
{
    return (struct vec3){vec3_dot(axes[0], a), vec3_dot(axes[1], a), vec3_dot(axes[2], a)};
}

static float length_along(struct vec3 axis, struct vec3 a)
{
    const float square = vec3_dot(axis, axis);
    return square > 0 ? vec3_dot(axis, a) / square : 0;
}

struct viewpoint viewpoint_of(const mote_batch *batch, const mote_camera *camera)
{
    const float *model = batch->model;
    struct vec3 model_axes[3], axes[3], eye = vec3_scale(vec3_at(model + 12), -1);
    find_model_axes(model, model_axes);
    for (size_t i = 0; i < 3; i++) {
        struct vec3 row = matrix_row(camera->view, i);
        axes[i] = direction_in_model(model_axes, vec3_unit(row));
        eye = vec3_subtract(eye, vec3_scale(row, camera->view[12 + i] / vec3_dot(row, row)));
    }
    return (struct viewpoint){
        .right = axes[0],
        .up = axes[1],
        .forward = vec3_scale(axes[2], -1),
        .eye = {length_along(vec3_at(model), eye), length_along(vec3_at(model + 4), eye),
                length_along(vec3_at(model + 8), eye)},
        .handedness = vec3_dot(vec3_cross(axes[0], axes[1]), axes[2]) < 0 ? -1.0F : 1.0F,
        .has_eye = camera->projection[11] != 0,
    };
}
