#include "runtime/cpu/instances.h"

#include "runtime/cpu/pass.h"
#include "runtime/cpu/sort.h"

/* Four million depths across the layer, so that a stray particle cannot make the rest tie. */
enum { DEPTH_BITS = 22, STRAND_BITS = 32 };

_Static_assert(sizeof(mote_instance) == INSTANCE_FIELDS * sizeof(scalar),
               "kernels write instances");
_Static_assert(sizeof(mote_heading) == HEADING_FIELDS * sizeof(scalar), "kernels write headings");

static const sort_entry *sort_far_to_near(sort_entry *entries, const scalar *depths, size_t count,
                                          struct extremes range)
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

static bool are_joined(sort_entry a, sort_entry b, const scalar *jumps)
{
    return entry_key(a) == entry_key(b) && jumps[entry_index(a)].bits == jumps[entry_index(b)].bits;
}

static void set_ribbon_headings(const struct draw_target *target, const sort_entry *order,
                                const scalar *jumps, size_t count)
{
    for (size_t first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && are_joined(order[last], order[last + 1], jumps))
            last++;
        for (size_t i = first; i <= last; i++) {
            const float *before = target->instances[i > first ? i - 1 : i].position;
            const float *after = target->instances[i < last ? i + 1 : i].position;
            target->headings[i] =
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

static bool write_sorted(struct cpu_executor *cpu, struct kernel_call *call,
                         const struct draw_target *target)
{
    const mote_shape shape = cpu->base.layer->billboard.shape;
    const size_t count = call->count;
    const size_t outputs = shape == MOTE_SHAPE_RIBBON ? RIBBON_OUTPUTS : 1;
    const size_t each = sizeof(mote_instance) + 2 * sizeof(sort_entry) + outputs * sizeof(scalar) +
                        sizeof(mote_heading);
    mote_instance *instances =
        buffer_reserve_aligned(target->account, target->scratch, each * padded(count));
    if (!instances)
        return false;
    sort_entry *entries = (sort_entry *)(instances + padded(count));
    scalar *keys = (scalar *)(entries + 2 * padded(count));
    mote_heading *headings = (mote_heading *)(keys + outputs * padded(count));
    call->instances = (scalar *)instances;
    call->headings = (scalar *)headings;
    call->outputs = (struct planes){keys, padded(count)};
    memcpy(&call->arguments[ARGUMENT_VIEW], target->view, sizeof target->view);
    const struct extremes range = run_reduction(cpu, call);

    const sort_entry *order = shape == MOTE_SHAPE_RIBBON
                                  ? sort_by_strand(entries, keys, count)
                                  : sort_far_to_near(entries, keys, count, range);
    copy_in_order(target->instances, instances, order, count);
    if (shape == MOTE_SHAPE_RIBBON)
        set_ribbon_headings(target, order, keys + RIBBON_JUMPS * padded(count), count);
    else if (has_headings(shape))
        for (size_t i = 0; i < count; i++)
            target->headings[i] = headings[entry_index(order[i])];
    return true;
}

bool write_instances(struct executor *executor, const struct draw_target *target)
{
    struct cpu_executor *cpu = (struct cpu_executor *)executor;
    struct kernel_call call;
    prepare_call(&call, cpu, executor->layer->draw);
    if (executor->layer->is_sorted || executor->layer->billboard.shape == MOTE_SHAPE_RIBBON)
        return write_sorted(cpu, &call, target);
    call.instances = (scalar *)target->instances;
    call.headings = (scalar *)target->headings;
    run_pass(cpu, &call);
    return true;
}
