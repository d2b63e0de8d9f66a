/* What a host can ask of an effect as a whole, with the copies that it plays. */
#include "base/float_mode.h"
#include "runtime/effect/effect.h"
#include "runtime/simulation/device.h"
#include "runtime/simulation/step.h"

size_t mote_effect_count(const mote_effect *effect)
{
    size_t count = 0;
    for (const mote_effect *member = effect; member; member = next_in_family(effect, member))
        count += simulation_count(&member->simulation);
    return count;
}

bool mote_effect_finished(const mote_effect *effect)
{
    return !effect || simulation_is_finished(&effect->simulation);
}

bool is_family_endless(const mote_effect *effect)
{
    if (simulation_is_endless(&effect->simulation))
        return true;
    for (const mote_effect *copy = effect->first_copy; copy; copy = copy->next_copy)
        if (copy->attachment.tie != TIE_PARTICLE && is_family_endless(copy))
            return true;
    return false;
}

static mote_box box_in_world(const struct pose *pose, const mote_box *local)
{
    float matrix[16];
    mote_box box;
    pose_matrix(pose, matrix);
    for (size_t row = 0; row < 3; row++) {
        box.min[row] = box.max[row] = matrix[12 + row];
        for (size_t column = 0; column < 3; column++) {
            const float a = matrix[4 * column + row] * local->min[column];
            const float b = matrix[4 * column + row] * local->max[column];
            box.min[row] += a < b ? a : b;
            box.max[row] += a < b ? b : a;
        }
    }
    return box;
}

static inline void find_box_around(mote_box *box, const scalar *results, float reach)
{
    UNROLLED
    for (size_t k = 0; k < 3; k++) {
        box->min[k] = results[RESULT_LOW + k].real - reach;
        box->max[k] = results[RESULT_HIGH + k].real + reach;
    }
}

static void find_local_bounds(mote_box *box, const struct executor *executor,
                              const struct pose *pose, float reach)
{
    const struct layer_description *layer = executor->layer;
    /* A light stays a sphere, however its space is stretched. */
    const bool is_light = layer->billboard.shape == MOTE_SHAPE_LIGHT;
    mote_box local;
    find_box_around(&local, executor->results, is_light ? 0 : reach);
    const float margin = layer->bounds_margin + (is_light ? reach * light_scale(layer, pose) : 0);
    *box = box_in_world(pose, &local);
    for (size_t k = 0; k < 3; k++) {
        box->min[k] -= margin;
        box->max[k] += margin;
    }
}

static inline void find_layer_bounds(mote_box *box, const struct executor *executor,
                                     const struct pose *pose)
{
    const struct layer_description *layer = executor->layer;
    const float reach = executor->results[RESULT_EXTENT].real * layer->reach;
    if (layer->is_local)
        find_local_bounds(box, executor, pose, reach);
    else
        find_box_around(box, executor->results, reach + layer->bounds_margin);
}

static void widen(mote_box *bounds, const mote_box *box)
{
    for (size_t k = 0; k < 3; k++) {
        bounds->min[k] = bounds->min[k] < box->min[k] ? bounds->min[k] : box->min[k];
        bounds->max[k] = bounds->max[k] > box->max[k] ? bounds->max[k] : box->max[k];
    }
}

static void map_box(const struct host_space *space, mote_box *box)
{
    map_point(space, false, box->min);
    map_point(space, false, box->max);
    widen(box, &(mote_box){{box->max[0], box->max[1], box->max[2]},
                           {box->min[0], box->min[1], box->min[2]}});
}

bool find_own_bounds(const mote_effect *root, const mote_effect *member, mote_box *bounds)
{
    bool has_any = false;
    if (root->is_converted && root->host.scale == 0)
        return false;
    for (uint32_t i = 0; i < member->simulation.description->layer_count; i++) {
        const struct executor *executor = member->simulation.layers[i].executor;
        if (!executor->count)
            continue;
        mote_box box;
        find_layer_bounds(has_any ? &box : bounds, executor, &member->pose);
        if (has_any)
            widen(bounds, &box);
        has_any = true;
    }
    if (has_any && root->is_converted)
        map_box(&root->host.space, bounds);
    return has_any;
}

static bool find_bounds(const mote_effect *effect, mote_box *bounds)
{
    bool has_any = false;
    for (const mote_effect *member = effect; member; member = next_in_family(effect, member)) {
        mote_box box;
        if (!find_own_bounds(effect, member, has_any ? &box : bounds))
            continue;
        if (has_any)
            widen(bounds, &box);
        has_any = true;
    }
    return has_any;
}

bool mote_effect_bounds(const mote_effect *effect, mote_box *bounds)
{
    ENTER_FLOAT_MODE(bool, mote_effect_bounds(effect, bounds));
    return effect && bounds && find_bounds(effect, bounds);
}

COLD double mote_effect_statistic(const mote_effect *effect, mote_statistic statistic)
{
    ENTER_FLOAT_MODE(double, mote_effect_statistic(effect, statistic));
    if (!effect)
        return 0;
    const struct description *description = effect->simulation.description;
    double quota = 0;
    switch (statistic) {
    case MOTE_STATISTIC_TIME:
        return effect->simulation.time;
    case MOTE_STATISTIC_BYTES:
        return (double)atomic_load(&effect->account.bytes);
    case MOTE_STATISTIC_DROPPED:
        return (double)atomic_load(&effect->account.dropped);
    case MOTE_STATISTIC_CROWDED:
        return (double)atomic_load(&effect->account.crowded);
    case MOTE_STATISTIC_RELOADS:
        return effect->reloads;
    case MOTE_STATISTIC_COMPILE_TIME:
        return effect->simulation.version->compile_seconds;
    case MOTE_STATISTIC_INTERPRETED:
        return effect->simulation.is_interpreted;
    case MOTE_STATISTIC_LATE_STEPS:
        return effect->simulation.on_device ? effect->simulation.on_device->late_steps : 0;
    case MOTE_STATISTIC_QUOTA:
        quota = description->played_quota;
        for (uint32_t i = 0; i < description->layer_count; i++)
            quota += description->layers[i].quota;
    }
    return quota;
}
