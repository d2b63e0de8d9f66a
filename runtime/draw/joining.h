/* Whether two batches are drawn alike, so that one draw call can serve both. */
#pragma once

#include "mote.h"

#include <string.h>

enum { TINT_FLOATS = 4 };

static inline bool are_equal(const float *a, const float *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

static inline bool are_alike(const mote_billboard *a, const mote_billboard *b)
{
    return a == b ||
           (a->shape == b->shape && are_equal(a->centre, b->centre, 2) &&
            are_equal(a->common_direction, b->common_direction, 3) &&
            are_equal(a->common_up, b->common_up, 3) && a->sheet_rows == b->sheet_rows &&
            a->sheet_columns == b->sheet_columns && a->rotate_vertices == b->rotate_vertices &&
            a->accurate_facing == b->accurate_facing);
}

static inline bool shade_alike(const mote_batch *a, const mote_batch *b)
{
    if (!a->shader || !b->shader)
        return a->shader == b->shader;
    if (a->shader->key != b->shader->key)
        return false;
    for (uint32_t i = 0; i < a->shader->image_count; i++)
        if (a->images[i]->key != b->images[i]->key)
            return false;
    return are_equal(a->uniforms, b->uniforms, a->shader->uniform_count);
}

/* A pass draws a whole system before the next pass, so joining could change a multi-pass look. */
static inline bool can_join(const mote_batch *a, const mote_batch *b)
{
    const mote_material *material = b->material;
    return !a->buffers && a->material->key == material->key &&
           (material->pass_count == 1 || material->commutative) &&
           (!material->animated || a->time == b->time) && are_alike(a->billboard, b->billboard) &&
           (a->mesh && b->mesh ? a->mesh->key == b->mesh->key : a->mesh == b->mesh) &&
           shade_alike(a, b) &&
           (a->tint && b->tint ? are_equal(a->tint, b->tint, TINT_FLOATS) : a->tint == b->tint) &&
           memcmp((const char *)a->model, (const char *)b->model, sizeof a->model) == 0;
}
