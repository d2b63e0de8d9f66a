/* Quads that face the screen, and are sized in pixels. */
#pragma once

#include "runtime/quads/vertices.h"

static vfloat point_pixels(const mote_point *point, vfloat depth, float viewport_height)
{
    vfloat size = vf_all(point->size);
    if (point->attenuated) {
        const float *terms = point->attenuation;
        const vfloat slope = vf_multiply_add(vf_all(terms[2]), depth, vf_all(terms[1]));
        const vfloat square = vf_multiply_add(slope, depth, vf_all(terms[0]));
        size = vf_divide(size, vf_sqrt(vf_max(square, vf_all(1e-12F))));
    }
    size = vf_min(vf_max(size, vf_all(point->min)), vf_all(point->max));
    return vf_max(vf_scale(size, point->attenuated ? viewport_height : 1), vf_all(1));
}

static void write_point_sprites(const struct quad_plan *plan, mote_vertex *vertices)
{
    const mote_point *point = &plan->batch->material->passes[0]->point;
    const float *view = plan->camera->view, *projection = plan->camera->projection;
    const struct vec3 right = matrix_row(view, 0), up = matrix_row(view, 1);
    const float height = plan->viewport_height;
    const float half_pixel =
        1 / (fabsf(projection[5]) * (height > 1 ? height : 1) * vec3_dot(up, up));
    const vfloat half_cell = vf_all(point->sprite ? 0.5F : 0);
    const struct vuv cell = {half_cell, half_cell};
    for (size_t first = 0; first < plan->batch->count; first += LANES) {
        struct vinstance instance;
        store_instances(&instance, plan, first);
        const struct vvec3 middle = point_in_world(plan, instance.position);
        const vfloat z = vf_add(vv_dot(vv_all(matrix_row(view, 2)), middle), vf_all(view[14]));
        const vfloat half =
            vf_multiply(vf_scale(point_pixels(point, vf_abs(z), height), half_pixel),
                        vf_multiply_add(vf_all(projection[11]), z, vf_all(projection[15])));
        const struct quad_axes axes = {vv_scale(vv_all(right), half), vv_scale(vv_all(up), half)};
        const struct vquad quad =
            quad_around(middle, axes, upright_area(cell, cell), instance.colour);
        vertices = write_stored_quads(vertices, &quad, lanes_from(plan, first));
    }
}
