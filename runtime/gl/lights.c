#include "runtime/gl/lights.h"

#include "runtime/draw/viewpoint.h"
#include "runtime/gl/renderer.h"

#include <float.h>

struct sky sky_of(const mote_scene *scene, mote_up up, bool is_linear)
{
    const struct vec3 stated = direction_of(vec3_at(scene->sun_direction));
    const struct vec3 sun =
        is_zero(stated) ? (struct vec3){0, up == MOTE_UP_Y, up == MOTE_UP_Z} : stated;
    /* One grey, as linear light and as written. The default sun adds what it lacks of white. */
    const float shade = is_linear ? 0.1005F : 0.35F;
    struct sky sky = {
        {shade, shade, shade}, {sun.x, sun.y, sun.z}, {1 - shade, 1 - shade, 1 - shade}};
    if (!is_zero(stated) || !is_zero(vec3_at(scene->ambient)) ||
        !is_zero(vec3_at(scene->sun_colour))) {
        memcpy(sky.ambient, scene->ambient, sizeof sky.ambient);
        memcpy(sky.sun_colour, scene->sun_colour, sizeof sky.sun_colour);
    }
    return sky;
}

/* ---- Where a batch's pixels can be ----------------------------------------------------------- */

enum { SIDES_OF_VIEW = 4 };

struct batch_reach {
    struct vec3 low, high;              /* of a box in the world */
    struct vec3 normals[SIDES_OF_VIEW]; /* of length 1, pointing into the view */
    float offsets[SIDES_OF_VIEW];
};

static float length_of(struct vec3 a)
{
    return sqrtf(vec3_dot(a, a));
}

/* How far a particle whose largest size is 1 can reach from its position, in the batch's space. */
static float unit_extent(const mote_batch *batch)
{
    const mote_billboard *billboard = batch->billboard;
    if (billboard->shape == MOTE_SHAPE_MESH) {
        const float *min = batch->mesh->bounds.min, *max = batch->mesh->bounds.max;
        return length_of(
            (struct vec3){fmaxf(-min[0], max[0]), fmaxf(-min[1], max[1]), fmaxf(-min[2], max[2])});
    }
    /* The common vectors stretch some shapes. */
    const float direction = fmaxf(length_of(vec3_at(billboard->common_direction)), 1);
    const float up = fmaxf(length_of(vec3_at(billboard->common_up)), 1);
    return (1 + fabsf(billboard->centre[0]) + fabsf(billboard->centre[1])) * direction * direction *
           up;
}

static void find_box(const mote_batch *batch, struct batch_reach *reach)
{
    const mote_shape shape = batch->billboard->shape;
    reach->low = (struct vec3){-INFINITY, -INFINITY, -INFINITY};
    reach->high = vec3_scale(reach->low, -1);
    if (batch->buffers || batch->shader->vertex_code || shape == MOTE_SHAPE_POINT_SPRITE)
        return;
    float low[3] = {FLT_MAX, FLT_MAX, FLT_MAX}, high[3] = {-FLT_MAX, -FLT_MAX, -FLT_MAX};
    const float extent = unit_extent(batch);
    float stretches[3];
    for (size_t axis = 0; axis < 3; axis++)
        stretches[axis] = extent * length_of(matrix_row(batch->model, axis));
    for (const mote_instance *one = batch->instances; one < batch->instances + batch->count;
         one++) {
        const float depth = shape == MOTE_SHAPE_MESH ? fabsf(one->rotation) : 0;
        const float size = fmaxf(fmaxf(fabsf(one->size[0]), fabsf(one->size[1])), depth);
        const struct vec3 at = matrix_times_point(batch->model, vec3_at(one->position));
        for (size_t axis = 0; axis < 3; axis++) {
            const float middle = (float[]){at.x, at.y, at.z}[axis], half = size * stretches[axis];
            low[axis] = middle - half < low[axis] ? middle - half : low[axis];
            high[axis] = middle + half > high[axis] ? middle + half : high[axis];
        }
    }
    reach->low = vec3_at(low);
    reach->high = vec3_at(high);
}

static void find_sides(const mote_camera *camera, struct batch_reach *reach)
{
    float to_clip[16];
    matrix_product(to_clip, camera->projection, camera->view);
    for (size_t side = 0; side < SIDES_OF_VIEW; side++) {
        const float sign = side % 2 ? -1 : 1;
        const struct vec3 normal =
            vec3_add(matrix_row(to_clip, 3), vec3_scale(matrix_row(to_clip, side / 2), sign));
        reach->normals[side] = vec3_scale(normal, 1 / length_of(normal));
        reach->offsets[side] = (to_clip[15] + sign * to_clip[12 + side / 2]) / length_of(normal);
    }
}

/* ---- Choosing -------------------------------------------------------------------------------- */

/* Grows with the light's brightness at the box, and with the area that it lights. It is above 0
 * only for a light that matters. */
static float strength_of(const mote_light *light, const struct batch_reach *reach)
{
    const struct vec3 at = vec3_at(light->position);
    for (size_t side = 0; side < SIDES_OF_VIEW; side++)
        if (vec3_dot(reach->normals[side], at) + reach->offsets[side] < -light->radius)
            return 0;
    const struct vec3 nearest = {fminf(fmaxf(at.x, reach->low.x), reach->high.x),
                                 fminf(fmaxf(at.y, reach->low.y), reach->high.y),
                                 fminf(fmaxf(at.z, reach->low.z), reach->high.z)};
    const float radius = light->radius - length_of(vec3_subtract(at, nearest));
    const float brightness =
        fabsf(light->colour[0]) + fabsf(light->colour[1]) + fabsf(light->colour[2]);
    return radius > 0 && isfinite(brightness) ? brightness * radius * radius : 0;
}

/* A chosen light holds its strength in `spare`. */
static void add_lights(struct lights *lights, const mote_light *given, size_t count,
                       const struct batch_reach *reach)
{
    mote_light *chosen = lights->chosen.start;
    for (size_t i = 0; i < count; i++) {
        mote_light light = given[i];
        light.spare = strength_of(&light, reach);
        if (light.spare > 0)
            chosen[lights->chosen_count++] = light;
    }
}

/* The same as the shaders' as_linear, so that a flame and its light have one hue. */
static void decode_colour(float colour[3])
{
    const float excess = fmaxf(fmaxf(colour[0], colour[1]), fmaxf(colour[2], 1));
    for (size_t i = 0; i < 3; i++) {
        const float share = colour[i] / excess;
        colour[i] =
            excess * (share <= 0.04045F ? share / 12.92F : powf((share + 0.055F) / 1.055F, 2.4F));
    }
}

static int strongest_first(const void *a, const void *b)
{
    const float first = ((const mote_light *)a)->spare, second = ((const mote_light *)b)->spare;
    return (first < second) - (first > second);
}

bool choose_lights(mote_renderer *renderer, const struct draw_call *call)
{
    struct lights *lights = &renderer->lights;
    const size_t count = renderer->scene.light_count + lights->listed_count;
    lights->chosen_count = 0;
    if (count == 0)
        return true;
    if (!make_room(&renderer->desc.allocator, &lights->chosen, count, sizeof(mote_light)))
        return false;
    struct batch_reach reach;
    find_box(call->batch, &reach);
    find_sides(call->camera, &reach);
    add_lights(lights, renderer->scene.lights, renderer->scene.light_count, &reach);
    const size_t first_listed = lights->chosen_count;
    add_lights(lights, lights->listed, lights->listed_count, &reach);
    for (size_t i = first_listed; call->is_linear && i < lights->chosen_count; i++)
        decode_colour(((mote_light *)lights->chosen.start)[i].colour);
    if (lights->chosen_count > MAX_BATCH_LIGHTS) {
        qsort(lights->chosen.start, lights->chosen_count, sizeof(mote_light), strongest_first);
        lights->chosen_count = MAX_BATCH_LIGHTS;
    }
    return true;
}
