#include "tests/runtime/quads/awkward_batches.h"

#include <math.h>
#include <string.h>

/* Each call is a statement of its own, since C leaves the order of arguments open. */
static uint32_t below(uint64_t *state, uint32_t limit)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 33) % limit;
}

static void fill(uint64_t *state, float *values, size_t count, float reach)
{
    for (size_t i = 0; i < count; i++)
        values[i] = ((float)below(state, 2001) - 1000) / 1000 * reach;
}

static void fill_direction(uint64_t *state, float direction[3])
{
    static const float odd[][3] = {{0, 0, 0},        {0, 0, 2},           {0, -3, 0},
                                   {1, 0, 0},        {1e-30F, 2e-30F, 0}, {3e30F, 0, -1e30F},
                                   {INFINITY, 1, 0}, {NAN, 0, 1}};
    const uint32_t choice = below(state, 48);
    fill(state, direction, 3, 5);
    if (choice < sizeof odd / sizeof *odd)
        memcpy(direction, odd[choice], sizeof odd[choice]);
}

static void fill_particle(uint64_t *state, struct awkward_batch *made, size_t i, bool may_turn)
{
    mote_instance *instance = &made->instances[i];
    fill(state, instance->position, 3, 20);
    if (below(state, 12) == 0)
        memcpy(instance->position, (float[]){0, 0, 50}, sizeof instance->position);
    for (size_t k = 0; k < 4; k++)
        instance->colour[k] = (uint8_t)(below(state, 3) ? below(state, 256) : 255);
    fill(state, instance->size, 2, 4);
    if (may_turn && below(state, 4) == 0)
        fill(state, &instance->rotation, 1, 800);
    instance->frame = below(state, 40);
    fill_direction(state, made->headings[i].direction);
    made->headings[i].along = (float)below(state, 6) / 5;
    fill(state, made->orientations[i].quaternion, 4, 0.7F);
    fill_direction(state, made->strip[i].normal);
    fill(state, &made->strip[i].u, 1, 3);
}

static void fill_billboard(uint64_t *state, mote_billboard *billboard, uint32_t number)
{
    static const mote_shape shapes[] = {MOTE_SHAPE_FACING,
                                        MOTE_SHAPE_ORIENTED_COMMON,
                                        MOTE_SHAPE_ORIENTED_SELF,
                                        MOTE_SHAPE_PERPENDICULAR_COMMON,
                                        MOTE_SHAPE_PERPENDICULAR_SELF,
                                        MOTE_SHAPE_POINT_SPRITE,
                                        MOTE_SHAPE_RIBBON,
                                        MOTE_SHAPE_FREE,
                                        MOTE_SHAPE_STRIP};
    billboard->shape = shapes[number % (sizeof shapes / sizeof *shapes)];
    fill(state, billboard->centre, 2, (float)below(state, 2) / 2);
    fill(state, billboard->common_direction, 3, 2);
    fill(state, billboard->common_up, 3, 2);
    if (below(state, 4) == 0)
        memcpy(billboard->common_direction, (float[]){0, 0, 2}, sizeof(float[3]));
    if (below(state, 4) == 0)
        memcpy(billboard->common_up, billboard->common_direction, sizeof(float[3]));
    billboard->sheet_columns = below(state, 4);
    billboard->sheet_rows = 3;
    billboard->rotate_vertices = below(state, 2);
    billboard->accurate_facing = below(state, 2);
}

/* The eye is at (0, 0, 50), and looks along -Z. */
static mote_camera camera_of(bool has_eye)
{
    return (mote_camera){
        .view = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -50, 1},
        .projection = {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, -1, has_eye ? -1 : 0, 0, 0, -2, !has_eye}};
}

void make_awkward_batch(struct awkward_batch *made, uint32_t number)
{
    static const float models[][16] = {
        {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
        {0, 2, 0, 0, -0.6F, 0, 0.8F, 0, 2.4F, 0, 1.8F, 0, 3, -4, 5, 1},
        {-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    uint64_t state = number * 0x9e3779b97f4a7c15U;
    memset(made, 0, sizeof *made);
    fill_billboard(&state, &made->billboard, number);
    const bool may_turn = below(&state, 3);
    for (size_t i = 0; i < AWKWARD_PARTICLES; i++)
        fill_particle(&state, made, i, may_turn);
    made->pass.point =
        (mote_point){.size = 2, .min = 0.01F, .max = 9, .attenuation = {1, 0.5F, 0.1F}};
    made->pass.point.attenuated = below(&state, 2);
    made->pass.point.sprite = below(&state, 2);
    made->passes[0] = &made->pass;
    made->material = (mote_material){.passes = made->passes, .pass_count = 1};
    made->camera = camera_of(below(&state, 4));
    made->batch = (mote_batch){.material = &made->material,
                               .billboard = &made->billboard,
                               .instances = made->instances,
                               .headings = made->headings,
                               .orientations = made->orientations,
                               .strip = made->strip};
    made->batch.count = below(&state, AWKWARD_PARTICLES + 1);
    memcpy(made->batch.model, models[below(&state, 3)], sizeof made->batch.model);
}
