#include "runtime/cpu/instances.h"

#include "base/vec3.h"
#include "runtime/cpu/pass.h"
#include "runtime/cpu/sort.h"

_Static_assert(sizeof(mote_instance) == INSTANCE_FIELDS * sizeof(scalar),
               "kernels write instances");
_Static_assert(sizeof(mote_heading) == HEADING_FIELDS * sizeof(scalar), "kernels write headings");
_Static_assert(sizeof(mote_orientation) == sizeof(mote_heading), "they share a place");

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

static void copy_in_order(mote_instance *to, const mote_instance *from, const sort_entry *order,
                          size_t count)
{
    enum { FETCH_AHEAD = 32 };
    for (size_t i = 0; i < count; i++) {
        if (i + FETCH_AHEAD < count)
            PREFETCH(&from[entry_index(order[i + FETCH_AHEAD])]);
        to[i] = from[entry_index(order[i])];
    }
}

/* ---- Running the kernel -------------------------------------------------------------------- */

/* What the draw kernel gave, in the order of the pool. */
struct drawn {
    mote_instance *instances;
    mote_heading *headings;
    struct planes outputs;
    const sort_entry *order; /* in which to draw; null for that of the pool */
};

static size_t extra_count_of(const struct layer_description *layer)
{
    return layer->shader ? layer->shader->extra_count : 0;
}

static void aim_call(struct kernel_call *call, struct cpu_executor *cpu, const struct drawn *drawn)
{
    prepare_call(call, cpu, cpu->base.layer->draw);
    call->instances = (scalar *)drawn->instances;
    call->headings = (scalar *)drawn->headings;
    call->outputs = drawn->outputs;
}

static bool draw_in_place(struct cpu_executor *cpu, const struct draw_target *target,
                          struct drawn *drawn)
{
    const size_t extra_count = extra_count_of(cpu->base.layer);
    *drawn = (struct drawn){.instances = target->instances, .headings = target->headings};
    if (extra_count) {
        drawn->outputs = buffer_planes(target->account, target->scratch,
                                       FIRST_EXTRA_OUTPUT + extra_count, cpu->base.count);
        if (!drawn->outputs.start)
            return false;
    }
    struct kernel_call call;
    aim_call(&call, cpu, drawn);
    run_pass(cpu, &call);
    return true;
}

/* Uses only the target's view and its scratch buffer. */
static bool draw_and_sort(struct cpu_executor *cpu, const struct draw_target *target,
                          struct drawn *drawn)
{
    const struct layer_description *layer = cpu->base.layer;
    const size_t count = cpu->base.count, room = padded(count) | MAX_LANES;
    const uint64_t each = sizeof(mote_instance) + sizeof(mote_heading) + 2 * sizeof(sort_entry) +
                          (FIRST_EXTRA_OUTPUT + extra_count_of(layer)) * sizeof(scalar);
    drawn->instances = buffer_reserve_aligned(target->account, target->scratch, each * room);
    if (!drawn->instances)
        return false;
    drawn->headings = (mote_heading *)(drawn->instances + room);
    sort_entry *entries = (sort_entry *)(drawn->headings + room);
    drawn->outputs = (struct planes){(scalar *)(entries + 2 * room), room};

    struct kernel_call call;
    aim_call(&call, cpu, drawn);
    memcpy(&call.arguments[ARGUMENT_VIEW], target->view, sizeof target->view);
    const struct extremes range = run_reduction(cpu, &call);
    drawn->order = is_ribbon(layer->billboard.shape)
                       ? sort_by_strand(entries, drawn->outputs.start, count)
                       : sort_far_to_near(entries, drawn->outputs.start, count, range);
    return true;
}

/* ---- Ribbons ------------------------------------------------------------------------------- */

/* The places in the order, both included, of particles that are joined. */
struct strand {
    size_t first, last;
};

static struct strand strand_from(const struct drawn *drawn, size_t first, size_t count)
{
    const scalar *jumps = drawn->outputs.start + RIBBON_JUMPS * drawn->outputs.stride;
    const sort_entry *order = drawn->order;
    size_t last = first;
    while (last + 1 < count && entry_key(order[last]) == entry_key(order[last + 1]) &&
           jumps[entry_index(order[last])].bits == jumps[entry_index(order[last + 1])].bits)
        last++;
    return (struct strand){first, last};
}

static void set_ribbon_headings(const struct draw_target *target, struct strand strand)
{
    const size_t first = strand.first, last = strand.last;
    for (size_t i = first; i <= last; i++) {
        const float *before = target->instances[i > first ? i - 1 : i].position;
        const float *after = target->instances[i < last ? i + 1 : i].position;
        target->headings[i] =
            (mote_heading){{after[0] - before[0], after[1] - before[1], after[2] - before[2]},
                           i == first ? 0 : (float)(i - first) / (float)(last - first)};
    }
}

/* The u at a place in the order, given that of the place before. It stays finite. */
static float next_u(const struct drawn *drawn, size_t place, float u, float unit)
{
    const struct vec3 segment =
        vec3_subtract(vec3_at(drawn->instances[entry_index(drawn->order[place])].position),
                      vec3_at(drawn->instances[entry_index(drawn->order[place - 1])].position));
    const float next = u + sqrtf(vec3_dot(segment, segment)) / unit;
    return isfinite(next) ? next : u;
}

static scalar *distances_of(const struct cpu_executor *cpu)
{
    const struct planes columns = pool_columns(&cpu->pool, 0);
    return columns.start + cpu->base.layer->distance_column * columns.stride;
}

static void set_strip_points(const struct cpu_executor *cpu, const struct draw_target *target,
                             const struct drawn *drawn, struct strand strand)
{
    const struct layer_description *layer = cpu->base.layer;
    const bool is_tiled = layer->ribbon_uv == RIBBON_UV_TILE;
    float u = is_tiled ? distances_of(cpu)[entry_index(drawn->order[strand.first])].real : 0;
    for (size_t i = strand.first; i <= strand.last; i++) {
        const float *normal = drawn->headings[entry_index(drawn->order[i])].direction;
        if (i > strand.first)
            u = next_u(drawn, i, u, is_tiled ? layer->ribbon_tile : 1);
        target->strip[i] = (mote_strip_point){{normal[0], normal[1], normal[2]}, u};
    }
    const bool is_by_length = layer->ribbon_uv == RIBBON_UV_LENGTH && u > 0;
    for (size_t i = strand.first; !is_tiled && i <= strand.last; i++)
        target->strip[i].u = is_by_length ? target->strip[i].u / u : target->headings[i].along;
}

static void write_ribbons(const struct cpu_executor *cpu, const struct draw_target *target,
                          const struct drawn *drawn)
{
    for (size_t first = 0; first < cpu->base.count;) {
        const struct strand strand = strand_from(drawn, first, cpu->base.count);
        set_ribbon_headings(target, strand);
        if (cpu->base.layer->billboard.shape == MOTE_SHAPE_STRIP)
            set_strip_points(cpu, target, drawn, strand);
        first = strand.last + 1;
    }
}

/* If memory runs out, the texture may slip along the strip for a step. */
void measure_strands(struct executor *executor)
{
    /* A strand's u steps back by this many tiles at a time, so as to stay precise. */
    static const float CYCLE = 256;
    struct cpu_executor *cpu = (struct cpu_executor *)executor;
    const struct draw_target target = {.scratch = &cpu->device->scratch,
                                       .account = cpu->device->context.account};
    struct drawn drawn;
    if (!executor->count || !draw_and_sort(cpu, &target, &drawn))
        return;
    scalar *distances = distances_of(cpu);
    for (size_t first = 0; first < executor->count;) {
        const struct strand strand = strand_from(&drawn, first, executor->count);
        float u = fmodf(distances[entry_index(drawn.order[first])].real, CYCLE);
        for (size_t i = first; i <= strand.last; i++) {
            u = i > first ? next_u(&drawn, i, u, executor->layer->ribbon_tile) : u;
            distances[entry_index(drawn.order[i])].real = u;
        }
        first = strand.last + 1;
    }
}

/* ---- Instances ----------------------------------------------------------------------------- */

static void interleave_extras(float *extras, size_t extra_count, const struct drawn *drawn,
                              size_t count)
{
    const size_t stride = drawn->outputs.stride;
    const scalar *planes = drawn->outputs.start + FIRST_EXTRA_OUTPUT * stride;
    for (size_t i = 0; i < count; i++) {
        const scalar *own = planes + (drawn->order ? entry_index(drawn->order[i]) : i);
        for (size_t k = 0; k < extra_count; k++)
            *extras++ = own[k * stride].real;
    }
}

static bool write_sorted(struct cpu_executor *cpu, const struct draw_target *target,
                         struct drawn *drawn)
{
    const mote_shape shape = cpu->base.layer->billboard.shape;
    if (!draw_and_sort(cpu, target, drawn))
        return false;
    copy_in_order(target->instances, drawn->instances, drawn->order, cpu->base.count);
    if (is_ribbon(shape))
        write_ribbons(cpu, target, drawn);
    else if (has_headings(shape) || has_orientations(shape))
        for (size_t i = 0; i < cpu->base.count; i++)
            target->headings[i] = drawn->headings[entry_index(drawn->order[i])];
    return true;
}

bool write_instances(struct executor *executor, const struct draw_target *target)
{
    struct cpu_executor *cpu = (struct cpu_executor *)executor;
    const struct layer_description *layer = executor->layer;
    const bool needs_sorting = layer->is_sorted || is_ribbon(layer->billboard.shape);
    struct drawn drawn;
    if (!(needs_sorting ? write_sorted(cpu, target, &drawn) : draw_in_place(cpu, target, &drawn)))
        return false;
    if (drawn.outputs.start && extra_count_of(layer))
        interleave_extras(target->extras, extra_count_of(layer), &drawn, executor->count);
    return true;
}
