#include "cli/render/camera_fit.h"

#include "cli/common/array.h"

#include <stdlib.h>

enum { PARTICLES_PER_GLIMPSE = 2048 }; /* of each batch */

#define STRAYS 0.004F /* the share of the weight that may fall outside each edge */
#define FILL 0.94F    /* of the picture, by the rest */
#define FLAT 0.08F    /* thickness over width */
#define SHORT_STEP 1.3F
#define USUAL_HEIGHT 480.0F /* pixels, for sizing point sprites */
#define USUAL_PITCH 14.0F
#define BLIND_DISTANCE 10.0F

/* A ball that should be in the picture. */
struct sighting {
    vector centre;
    float radius;
    float weight;
};

static void note(struct survey *seen, vector centre, float radius, float weight)
{
    if (!isfinite(vector_dot(centre, centre) + radius * radius + weight) || weight <= 0)
        return;
    ARRAY_RESERVE(seen->sightings, seen->capacity, seen->count + 1);
    seen->sightings[seen->count++] = (struct sighting){centre, radius, weight};
}

/* How much a particle shows. Never nothing, as a material may ignore its colour. */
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

static void note_particle(struct survey *seen, const mote_batch *batch, size_t index,
                          const mote_camera *camera, float weight)
{
    /* A ribbon's particle has no quad of its own. */
    mote_billboard billboard = *batch->billboard;
    mote_instance instance = batch->instances[index];
    if (billboard.shape == MOTE_SHAPE_RIBBON) {
        instance.size[1] = instance.size[0];
        billboard.shape = MOTE_SHAPE_FACING;
    }

    mote_batch one = *batch;
    one.billboard = &billboard;
    one.instances = &instance;
    one.headings = batch->headings ? batch->headings + index : NULL;
    one.count = 1;
    mote_vertex quad[4];
    if (mote_batch_quads(&one, camera, USUAL_HEIGHT, quad) == 0)
        return;

    const vector first = vector_of(quad[0].position);
    const float side = fmaxf(vector_distance(first, vector_of(quad[1].position)),
                             vector_distance(first, vector_of(quad[2].position)));
    /* By length, not area or number, so that neither smoke nor sparks outvotes the other. */
    weight *= side * visibility(batch->material, instance.colour);
    /* These turn to the camera, which is not chosen yet. */
    if (billboard.shape == MOTE_SHAPE_FACING || billboard.shape == MOTE_SHAPE_POINT_SPRITE) {
        note(seen, vector_mix(first, vector_of(quad[3].position), 0.5F), side / 2, weight);
        return;
    }
    for (size_t corner = 0; corner < 4; corner++)
        note(seen, vector_of(quad[corner].position), 0, weight / 4);
}

/* A camera from which none of the effects is culled. False if they draw nothing. */
static bool overlook(mote_effect *const *effects, size_t count, mote_camera *camera)
{
    struct orbit view = {.pitch = USUAL_PITCH, .fov = 45};
    for (size_t i = 0; i < count; i++) {
        mote_box box;
        if (!mote_effect_bounds(effects[i], &box))
            continue;
        if (view.distance == 0)
            view.target = vector_mix(vector_of(box.min), vector_of(box.max), 0.5F);
        const float reach = fmaxf(vector_distance(view.target, vector_of(box.min)),
                                  vector_distance(view.target, vector_of(box.max)));
        view.distance = fmaxf(view.distance, 4 * reach);
    }
    if (view.distance == 0)
        return false;
    *camera = orbit_camera(&view, 1);
    return true;
}

void survey_glimpse(struct survey *seen, mote_effect *const *effects, size_t count, float weight)
{
    mote_camera camera;
    if (!overlook(effects, count, &camera))
        return;
    mote_draw_list *list = mote_draw_list_create(NULL);
    mote_draw_list_build(list, effects, count, &camera);
    const mote_batch *batch = NULL;
    for (size_t b = 0; (batch = mote_draw_list_batch(list, b)); b++) {
        const size_t stride = batch->count / PARTICLES_PER_GLIMPSE + 1;
        for (size_t i = stride / 2; i < batch->count; i += stride)
            note_particle(seen, batch, i, &camera, (float)stride * weight);
    }
    mote_draw_list_destroy(list);
}

struct extent {
    float reach, weight;
};

static int farthest_first(const void *a, const void *b)
{
    const float first = ((const struct extent *)a)->reach;
    const float second = ((const struct extent *)b)->reach;
    return (first < second) - (first > second);
}

/* How far the sightings go along `direction`, leaving out the farthest `ignored` of their weight.
 * Their radii count `girth` times. */
static float reach(const struct survey *seen, vector direction, float girth, float ignored)
{
    struct extent *extents = heap_allocate(seen->count, sizeof *extents);
    const float length = sqrtf(vector_dot(direction, direction));
    double total = 0;
    for (size_t i = 0; i < seen->count; i++) {
        const struct sighting *ball = &seen->sightings[i];
        extents[i].reach = vector_dot(ball->centre, direction) + girth * ball->radius * length;
        extents[i].weight = ball->weight;
        total += ball->weight;
    }
    qsort(extents, seen->count, sizeof *extents, farthest_first);
    size_t kept = 0;
    for (double left = total * ignored; kept + 1 < seen->count && extents[kept].weight < left;)
        left -= extents[kept++].weight;
    const float result = extents[kept].reach;
    free(extents);
    return result;
}

static float thickness(const struct survey *seen, vector axis)
{
    return reach(seen, axis, 0, 0.02F) + reach(seen, vector_between(axis, (vector){0}), 0, 0.02F);
}

static struct orbit best_direction(const struct survey *seen)
{
    const float x = thickness(seen, (vector){1, 0, 0});
    const float y = thickness(seen, (vector){0, 1, 0});
    const float z = thickness(seen, (vector){0, 0, 1});
    if (y < FLAT * fminf(x, z))
        return (struct orbit){.pitch = 40};
    if (z < FLAT * fminf(x, y))
        return (struct orbit){.pitch = 0};
    /* A jet that points at the usual camera shows best from the side. */
    return (struct orbit){.yaw = x < 0.4F * z ? 75.0F : 0.0F, .pitch = USUAL_PITCH};
}

struct apex {
    float across, depth;
};

/* Slides two opposite sides of the view in until they touch, and finds where they meet. */
static struct apex close_in(const struct survey *seen, vector across, vector forward, float slope,
                            float ignored)
{
    const vector back = vector_along((vector){0}, forward, -slope);
    const float high = reach(seen, vector_along(back, across, 1), 1, ignored);
    const float low = -reach(seen, vector_along(back, across, -1), 1, ignored);
    return (struct apex){.across = (low + high) / 2, .depth = (low - high) / (2 * slope)};
}

/* Keeps the view's direction, and sets its target and distance. */
static struct orbit fit(const struct survey *seen, struct orbit view, float aspect, float ignored)
{
    const struct axes frame = orbit_axes(&view);
    const float slope = orbit_slope(&view) * FILL;
    const struct apex wide = close_in(seen, frame.right, frame.forward, slope * aspect, ignored);
    const struct apex tall = close_in(seen, frame.up, frame.forward, slope, ignored);
    const float middle = reach(seen, frame.forward, 0, 0.5F);

    view.target = vector_along((vector){0}, frame.right, wide.across);
    view.target = vector_along(view.target, frame.up, tall.across);
    view.target = vector_along(view.target, frame.forward, middle);
    view.distance = middle - fminf(wide.depth, tall.depth);
    if (!isnormal(view.distance) || view.distance < 0)
        view.distance = BLIND_DISTANCE;
    return view;
}

struct orbit survey_frame(const struct survey *seen, float fov, float aspect)
{
    if (seen->count == 0)
        return (struct orbit){.distance = BLIND_DISTANCE, .pitch = USUAL_PITCH, .fov = fov};
    struct orbit view = best_direction(seen);
    view.fov = fov;
    const struct orbit most = fit(seen, view, aspect, STRAYS);
    const struct orbit all = fit(seen, view, aspect, 0);
    /* What a short step back would take in is a corner of the effect, and not a stray. */
    return all.distance < most.distance * SHORT_STEP ? all : most;
}

void survey_free(struct survey *seen)
{
    free(seen->sightings);
    *seen = (struct survey){0};
}
