#include "runtime/cpu/instances.h"

#include "runtime/cpu/pass.h"
#include "runtime/cpu/sort.h"

/* Four million depths across the layer, so that a stray particle cannot make the rest tie. */
enum { DEPTH_BITS = 22, STRAND_BITS = 32 };

_Static_assert(sizeof(mote_instance) == INSTANCE_FIELDS * sizeof(scalar),
               "kernels write instances");
_Static_assert(sizeof(mote_heading) == HEADING_FIELDS * sizeof(scalar), "kernels write headings");

static bool is_reordered(const struct layer_description *layer)
{
    return layer->is_sorted || layer->billboard.shape == MOTE_SHAPE_RIBBON;
}

size_t scratch_for_instances(const struct layer_description *layer, size_t count)
{
    const size_t each =
        sizeof(mote_instance) + sizeof(mote_heading) + 2 * sizeof(sort_entry) + sizeof(scalar);
    return is_reordered(layer) ? each * padded(count) : 0;
}

static const sort_entry *sort_far_to_near(sort_entry *entries, const scalar *depths, size_t count,
                                          struct measures range)
{
    const float last = (1 << DEPTH_BITS) - 1;
    const float scale = last / (range.most - range.least);
    for (size_t i = 0; i < count; i++) {
        const float key = (range.most - depths[i].real) * scale;
        entries[i] = make_entry((uint32_t)(int32_t)(key < last ? key : last), i);
    }
    return sort_entries(entries, count, DEPTH_BITS);
}

static const sort_entry *sort_by_strand(sort_entry *entries, const scalar *strands, size_t count)
{
    for (size_t i = 0; i < count; i++)
        entries[i] = make_entry(strands[i].bits, i);
    return sort_entries(entries, count, STRAND_BITS);
}

static void head_along_strands(const struct instance_job *job, const sort_entry *order,
                               size_t count)
{
    for (size_t first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && entry_key(order[last + 1]) == entry_key(order[first]))
            last++;
        for (size_t i = first; i <= last; i++) {
            const float *before = job->instances[i > first ? i - 1 : i].position;
            const float *after = job->instances[i < last ? i + 1 : i].position;
            job->headings[i] =
                (mote_heading){{after[0] - before[0], after[1] - before[1], after[2] - before[2]},
                               i == first ? 0 : (float)(i - first) / (float)(last - first)};
        }
    }
}

static void copy_in_order(mote_instance *to, const mote_instance *from, const sort_entry *order,
                          size_t count)
{
    enum { FETCH_AHEAD = 32 };
    for (size_t i = 0; i < count; i++) {
        if (i + FETCH_AHEAD < count)
            __builtin_prefetch(&from[entry_index(order[i + FETCH_AHEAD])]);
        to[i] = from[entry_index(order[i])];
    }
}

static void write_reordered(struct simulation *simulation, uint32_t layer, struct kernel_call *call,
                            const struct instance_job *job)
{
    const mote_shape shape = simulation->description->layers[layer].billboard.shape;
    const size_t count = call->count;
    mote_instance *instances = (mote_instance *)job->scratch;
    sort_entry *entries = (sort_entry *)(instances + padded(count));
    scalar *keys = (scalar *)(entries + 2 * padded(count));
    mote_heading *headings = (mote_heading *)(keys + padded(count));
    call->instances = (scalar *)instances;
    call->headings = (scalar *)headings;
    call->outputs.start = keys;
    memcpy(&call->arguments[ARGUMENT_VIEW], job->view, sizeof job->view);
    const struct measures range = run_survey(simulation, layer, call);

    const sort_entry *order = shape == MOTE_SHAPE_RIBBON
                                  ? sort_by_strand(entries, keys, count)
                                  : sort_far_to_near(entries, keys, count, range);
    copy_in_order(job->instances, instances, order, count);
    if (shape == MOTE_SHAPE_RIBBON)
        head_along_strands(job, order, count);
    else if (has_headings(shape))
        for (size_t i = 0; i < count; i++)
            job->headings[i] = headings[entry_index(order[i])];
}

void write_instances(struct simulation *simulation, uint32_t layer, const struct instance_job *job)
{
    const struct layer_description *description = &simulation->description->layers[layer];
    struct kernel_call call;
    prepare_call(&call, simulation, &simulation->layers[layer], description->draw);
    if (is_reordered(description)) {
        write_reordered(simulation, layer, &call, job);
        return;
    }
    call.instances = (scalar *)job->instances;
    call.headings = (scalar *)job->headings;
    run_pass(simulation, description, &call);
}
