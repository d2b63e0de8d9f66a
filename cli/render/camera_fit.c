#include "cli/render/camera_fit.h"

#include "cli/common/heap.h"

#include <stdlib.h>

enum { PARTICLES_PER_SAMPLE = 2048, VERTICES_PER_SAMPLE = 8192 }; /* of each batch */
enum { BOX_CORNERS = 8 };

#define OUTLIERS 0.004F /* the share of the weight that may fall outside each edge */
#define FILL 0.94F      /* the share of the picture that the effect fills */
#define FLAT 0.08F      /* an effect is flat below this ratio of thickness to width */
#define MAX_STEP_BACK 1.3F
#define VIEWPORT_HEIGHT 480.0F /* pixels, for sizing point sprites */
#define DEFAULT_PITCH 14.0F
#define DEFAULT_DISTANCE 10.0F

/* A sphere that should be in the picture. */
struct fit_sphere {
    struct vec3 centre;
    float radius;
    float weight;
};

static void add_sphere(struct camera_fit *fit, struct vec3 centre, float radius, float weight)
{
    if (!isfinite(vec3_dot(centre, centre) + radius * radius + weight) || weight <= 0)
        return;
    HEAP_RESERVE(fit->spheres, fit->capacity, fit->count + 1);
    fit->spheres[fit->count++] = (struct fit_sphere){centre, radius, weight};
}

/* How much a particle shows, up to 1. Never 0, as a material may ignore the particle's colour. */
static float visibility(const mote_material *material, const uint8_t colour[4])
{
    float shown = 1;
    if (material->pass_count == 0)
        return shown;
    const mote_blend blend = material->passes[0]->colour_blend;
    if (blend.source == MOTE_FACTOR_SRC_ALPHA)
        shown *= (float)colour[3] / 255;
    if (blend.destination == MOTE_FACTOR_ONE)
        shown *= fmaxf(colour[0], fmaxf(colour[1], colour[2])) / 255;
    return fmaxf(shown, 0.001F);
}

static void add_particle(struct camera_fit *fit, const mote_batch *batch, size_t index,
                         const mote_camera *camera, float weight)
{
    /* A ribbon's particle has no quad of its own. */
    mote_billboard billboard = *batch->billboard;
    mote_instance instance = batch->instances[index];
    if (billboard.shape == MOTE_SHAPE_RIBBON || billboard.shape == MOTE_SHAPE_STRIP) {
        instance.size[1] = instance.size[0];
        billboard.shape = MOTE_SHAPE_FACING;
    }

    mote_batch one = *batch;
    one.billboard = &billboard;
    one.instances = &instance;
    one.headings = batch->headings ? batch->headings + index : NULL;
    one.orientations = batch->orientations ? batch->orientations + index : NULL;
    one.count = 1;
    mote_vertex quad[4];
    if (mote_batch_quads(&one, camera, VIEWPORT_HEIGHT, quad) == 0)
        return;

    const struct vec3 first = vec3_at(quad[0].position);
    const float side = fmaxf(vec3_distance(first, vec3_at(quad[1].position)),
                             vec3_distance(first, vec3_at(quad[2].position)));
    /* By length, not area or number, so that neither smoke nor sparks outvotes the other. */
    weight *= side * visibility(batch->material, instance.colour);
    /* These shapes turn to face the camera, which is not chosen yet, so a sphere bounds them. */
    if (billboard.shape == MOTE_SHAPE_FACING || billboard.shape == MOTE_SHAPE_POINT_SPRITE) {
        add_sphere(fit, vec3_mix(first, vec3_at(quad[3].position), 0.5F), side / 2, weight);
        return;
    }
    for (size_t corner = 0; corner < 4; corner++)
        add_sphere(fit, vec3_at(quad[corner].position), 0, weight / 4);
}

static struct vec3 mesh_to_world(const mote_batch *batch, size_t index, struct vec3 point)
{
    const mote_instance *instance = &batch->instances[index];
    const float *turn = batch->orientations[index].quaternion, *model = batch->model;
    point = (struct vec3){point.x * instance->size[0], point.y * instance->size[1],
                          point.z * instance->rotation};
    const struct vec3 axis = vec3_at(turn);
    point =
        vec3_along(point, vec3_cross(axis, vec3_along(vec3_cross(axis, point), point, turn[3])), 2);
    point = vec3_add(point, vec3_at(instance->position));
    struct vec3 placed = vec3_along(vec3_at(model + 12), vec3_at(model), point.x);
    placed = vec3_along(placed, vec3_at(model + 4), point.y);
    return vec3_along(placed, vec3_at(model + 8), point.z);
}

static struct vec3 corner_of(const mote_box *box, size_t corner)
{
    return (struct vec3){(corner & 1 ? box->max : box->min)[0],
                         (corner & 2 ? box->max : box->min)[1],
                         (corner & 4 ? box->max : box->min)[2]};
}

/* By its vertices if the batch has few, and otherwise by the corners of its box. */
static void add_mesh(struct camera_fit *fit, const mote_batch *batch, size_t index, float weight)
{
    const mote_mesh *mesh = batch->mesh;
    const bool is_exact = batch->count * mesh->vertex_count <= VERTICES_PER_SAMPLE;
    const size_t count = is_exact ? mesh->vertex_count : BOX_CORNERS;
    weight *= visibility(batch->material, batch->instances[index].colour) *
              vec3_distance(mesh_to_world(batch, index, vec3_at(mesh->bounds.min)),
                            mesh_to_world(batch, index, vec3_at(mesh->bounds.max)));
    for (size_t i = 0; i < count; i++) {
        const struct vec3 point =
            is_exact ? vec3_at(mesh->vertices[i].position) : corner_of(&mesh->bounds, i);
        add_sphere(fit, mesh_to_world(batch, index, point), 0, weight / (float)count);
    }
}

/* A camera from which none of the effects is culled. False if they draw nothing. */
static bool enclosing_camera(mote_effect *const *effects, size_t count, mote_camera *camera)
{
    struct orbit view = {.pitch = DEFAULT_PITCH, .fov = 45};
    for (size_t i = 0; i < count; i++) {
        mote_box box;
        if (!mote_effect_bounds(effects[i], &box))
            continue;
        if (view.distance == 0)
            view.target = vec3_mix(vec3_at(box.min), vec3_at(box.max), 0.5F);
        const float reach = fmaxf(vec3_distance(view.target, vec3_at(box.min)),
                                  vec3_distance(view.target, vec3_at(box.max)));
        view.distance = fmaxf(view.distance, 4 * reach);
    }
    if (view.distance == 0)
        return false;
    *camera = camera_looking_at(orbit_eye(&view), view.target, view.fov, 1);
    return true;
}

void camera_fit_sample(struct camera_fit *fit, mote_effect *const *effects, size_t count,
                       float weight)
{
    mote_camera camera;
    if (!enclosing_camera(effects, count, &camera))
        return;
    mote_draw_list *list = mote_draw_list_create(NULL);
    mote_draw_list_build(list, effects, count, &camera);
    const mote_batch *batch = NULL;
    for (size_t b = 0; (batch = mote_draw_list_batch(list, b)); b++) {
        const size_t stride = batch->count / PARTICLES_PER_SAMPLE + 1;
        for (size_t i = stride / 2; i < batch->count; i += stride) {
            if (batch->billboard->shape == MOTE_SHAPE_MESH)
                add_mesh(fit, batch, i, (float)stride * weight);
            else
                add_particle(fit, batch, i, &camera, (float)stride * weight);
        }
    }
    mote_draw_list_destroy(list);
}

struct weighted_reach {
    float reach, weight;
};

static int farthest_first(const void *a, const void *b)
{
    const float first = ((const struct weighted_reach *)a)->reach;
    const float second = ((const struct weighted_reach *)b)->reach;
    return (first < second) - (first > second);
}

/* How far the spheres reach along `direction`, with their radii scaled, leaving out the farthest
 * ones up to the share `ignored` of the total weight. */
static float reach(const struct camera_fit *fit, struct vec3 direction, float radius_scale,
                   float ignored)
{
    struct weighted_reach *extents = heap_allocate(fit->count, sizeof *extents);
    const float length = sqrtf(vec3_dot(direction, direction));
    double total = 0;
    for (size_t i = 0; i < fit->count; i++) {
        const struct fit_sphere *sphere = &fit->spheres[i];
        extents[i].reach =
            vec3_dot(sphere->centre, direction) + radius_scale * sphere->radius * length;
        extents[i].weight = sphere->weight;
        total += sphere->weight;
    }
    qsort(extents, fit->count, sizeof *extents, farthest_first);
    size_t kept = 0;
    for (double left = total * ignored; kept + 1 < fit->count && extents[kept].weight < left;)
        left -= extents[kept++].weight;
    const float result = extents[kept].reach;
    free(extents);
    return result;
}

static float thickness(const struct camera_fit *fit, struct vec3 axis)
{
    return reach(fit, axis, 0, 0.02F) + reach(fit, vec3_subtract((struct vec3){0}, axis), 0, 0.02F);
}

static struct orbit best_direction(const struct camera_fit *fit)
{
    const float x = thickness(fit, (struct vec3){1, 0, 0});
    const float y = thickness(fit, (struct vec3){0, 1, 0});
    const float z = thickness(fit, (struct vec3){0, 0, 1});
    if (y < FLAT * fminf(x, z))
        return (struct orbit){.pitch = 40};
    if (z < FLAT * fminf(x, y))
        return (struct orbit){.pitch = 0};
    /* A jet that points at the default camera shows best from the side. */
    return (struct orbit){.yaw = x < 0.4F * z ? 75.0F : 0.0F, .pitch = DEFAULT_PITCH};
}

struct apex {
    float across, depth;
};

/* Where two opposite planes of the frustum meet, once moved in to touch the spheres. */
static struct apex find_apex(const struct camera_fit *fit, struct vec3 across, struct vec3 forward,
                             float slope, float ignored)
{
    const struct vec3 back = vec3_along((struct vec3){0}, forward, -slope);
    const float high = reach(fit, vec3_add(back, across), 1, ignored);
    const float low = -reach(fit, vec3_subtract(back, across), 1, ignored);
    return (struct apex){.across = (low + high) / 2, .depth = (low - high) / (2 * slope)};
}

static struct orbit fit_flat_view(const struct camera_fit *fit, struct orbit view, float aspect,
                                  float ignored)
{
    const float left = -reach(fit, (struct vec3){-1, 0, 0}, 1, ignored);
    const float right = reach(fit, (struct vec3){1, 0, 0}, 1, ignored);
    const float bottom = -reach(fit, (struct vec3){0, -1, 0}, 1, ignored);
    const float top = reach(fit, (struct vec3){0, 1, 0}, 1, ignored);
    view.target = (struct vec3){(left + right) / 2, (bottom + top) / 2, 0};
    view.distance = fmaxf(top - bottom, (right - left) / aspect) / (2 * slope_of(view.fov) * FILL);
    return view;
}

/* Keeps the view's direction, and sets its target and distance. */
static struct orbit fit_perspective_view(const struct camera_fit *fit, struct orbit view,
                                         float aspect, float ignored)
{
    const struct camera_axes axes = orbit_axes(&view);
    const float slope = slope_of(view.fov) * FILL;
    const struct apex wide = find_apex(fit, axes.right, axes.forward, slope * aspect, ignored);
    const struct apex tall = find_apex(fit, axes.up, axes.forward, slope, ignored);
    const float middle = reach(fit, axes.forward, 0, 0.5F);

    view.target = vec3_along((struct vec3){0}, axes.right, wide.across);
    view.target = vec3_along(view.target, axes.up, tall.across);
    view.target = vec3_along(view.target, axes.forward, middle);
    view.distance = middle - fminf(wide.depth, tall.depth);
    return view;
}

static struct orbit fit_view(const struct camera_fit *fit, struct orbit view, float aspect,
                             float ignored)
{
    view =
        (orbit_is_flat(&view) ? fit_flat_view : fit_perspective_view)(fit, view, aspect, ignored);
    if (!isnormal(view.distance) || view.distance < 0)
        view.distance = DEFAULT_DISTANCE;
    return view;
}

struct orbit camera_fit_solve(const struct camera_fit *fit, enum projection projection, float fov,
                              float aspect)
{
    struct orbit view = fit->count
                            ? best_direction(fit)
                            : (struct orbit){.distance = DEFAULT_DISTANCE, .pitch = DEFAULT_PITCH};
    view.fov = fov;
    view.projection = projection;
    if (fit->count == 0)
        return view;
    const struct orbit most = fit_view(fit, view, aspect, OUTLIERS);
    const struct orbit all = fit_view(fit, view, aspect, 0);
    /* If a short step back takes in everything, the outliers were part of the effect's shape. */
    return all.distance < most.distance * MAX_STEP_BACK ? all : most;
}

void camera_fit_free(struct camera_fit *fit)
{
    free(fit->spheres);
    *fit = (struct camera_fit){0};
}
