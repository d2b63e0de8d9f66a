#include "runtime/gl/compute/kernels.h"

#include "runtime/gl/compute/pages.h"
#include "runtime/gl/compute/scan.h"
#include "runtime/gl/compute/tables.h"
#include "runtime/simulation/messages.h"
#include "runtime/simulation/orders.h"

/* More than the simulation would keep of all kinds together. */
enum { MOST_RECORDS = 1 << 22 };

/* ---- Orders and events --------------------------------------------------------------------- */

static uint32_t order_words(const struct gpu_system *system)
{
    return ORDER_PARENT + system->description->parent_size;
}

uint32_t gpu_order_capacity(const struct gpu_system *system)
{
    return at_most(system->step.most_orders, MAX_ORDERS);
}

/* Late events are all notifications, of which only so many are kept. */
uint32_t gpu_event_capacity(const struct gpu_system *system)
{
    const struct description *description = system->description;
    uint32_t limit = is_in_lockstep(system) ? MAX_JOURNAL_BYTES / sizeof(scalar) : 0;
    for (uint32_t i = 0; i < description->site_count; i++) {
        const uint32_t words = MAX_MESSAGES * (RECORD_WORDS + description->sites[i].value_count);
        if (description->sites[i].kind == SITE_NOTIFY && words > limit)
            limit = words;
    }
    return at_most(system->step.most_events, limit);
}

static bool reserve_orders_and_events(struct gpu_system *system)
{
    return reserve_scratch(system->device, SCRATCH_ORDERS,
                           (uint64_t)gpu_order_capacity(system) * order_words(system)) &&
           reserve_scratch(system->device, SCRATCH_EVENTS, gpu_event_capacity(system));
}

/* For a pass that appends orders or events, after which the other turn is current. */
static struct gpu_dispatch appending_dispatch(struct gpu_system *system)
{
    struct gpu_dispatch dispatch = system_dispatch(system);
    dispatch.given.order_capacity = gpu_order_capacity(system);
    dispatch.given.event_capacity = gpu_event_capacity(system);
    dispatch.views[BIND_JOURNAL] = scratch_view(system->device, SCRATCH_JOURNAL);
    dispatch.views[BIND_OFFSETS] = scratch_view(system->device, SCRATCH_OFFSETS);
    dispatch.views[BIND_ORDERS] = scratch_view(system->device, SCRATCH_ORDERS);
    dispatch.views[BIND_EVENTS] = scratch_view(system->device, SCRATCH_EVENTS);
    system->step.turn ^= 1;
    return dispatch;
}

static void write_order(scalar *words, const struct order *order, uint32_t parent_size)
{
    words[ORDER_EMITTER].bits = order->emitter;
    words[ORDER_COUNT].bits = order->count;
    words[ORDER_JUMPS].bits = order->jumps;
    words[ORDER_FIRST_SPELL].bits = order->schedule.first;
    words[ORDER_END_SPELL].bits = order->schedule.end;
    words[ORDER_FROM].real = order->from;
    words[ORDER_UNTIL].real = order->until;
    words[ORDER_IS_SPREAD].bits = order->is_spread;
    memcpy(&words[ORDER_LAST_POSITION], order->last_position, sizeof order->last_position);
    memcpy(&words[ORDER_PARENT], order->parent, word_bytes(parent_size));
}

void gpu_append_orders(struct gpu_system *system, const struct simulation *simulation)
{
    struct gpu_device *device = system->device;
    const size_t count = order_count(simulation, &simulation->orders) - system->step.appended;
    const size_t size = count * order_words(system);
    system->step.most_orders += count;
    scalar *words = count ? reserve_staging(device, size, sizeof *words) : NULL;
    if (!words || !reserve_scratch(device, SCRATCH_JOURNAL, 1 + size) ||
        !reserve_orders_and_events(system))
        return;
    for (size_t i = 0; i < count; i++) {
        const struct order *order =
            order_at(simulation, &simulation->orders, system->step.appended++);
        write_order(words + i * order_words(system), order, system->description->parent_size);
        uint32_t *most = &system->most_ordered[order->emitter];
        *most = at_most((uint64_t)*most + order->count, MAX_QUOTA);
    }
    struct gpu_dispatch dispatch = appending_dispatch(system);
    gpu_write(&device->driver,
              part_of(dispatch.views[BIND_JOURNAL], word_bytes(1), word_bytes(size)), words);
    dispatch.given.count = (uint32_t)count;
    dispatch.groups = groups_over(size);
    run_gpu_pass(device, PASS_APPEND_ORDERS, &dispatch);
}

/* ---- Records ------------------------------------------------------------------------------- */

/* What one run of a kernel can record. */
struct journal_shape {
    uint32_t capacity, record_size;
    uint32_t orders_each, events_each; /* the most for one record; the events are in words */
};

static struct journal_shape journal_for(const struct gpu_system *system,
                                        const struct kernel_use *use, uint32_t most)
{
    struct journal_shape shape = {0};
    uint32_t widest = 0, narrowest = UINT16_MAX;
    for (uint32_t i = 0; i < use->kernel->site_count; i++) {
        const struct site_description *site = &system->description->sites[use->kernel->sites[i]];
        const bool is_order = makes_orders(use, site);
        uint32_t *each = is_order ? &shape.orders_each : &shape.events_each;
        const uint32_t size = is_order ? site->emitter_count : RECORD_WORDS + site->value_count;
        *each = size > *each ? size : *each;
        widest = site->value_count > widest ? site->value_count : widest;
        narrowest = at_most(site->value_count, narrowest);
    }
    shape.record_size = NOTE_VALUES + widest;
    const uint64_t on_cpu = MAX_JOURNAL_BYTES / word_bytes(RECORD_WORDS + narrowest);
    const uint64_t fitting = system->device->driver.largest_buffer / word_bytes(shape.record_size);
    shape.capacity = at_most((uint64_t)most * use->kernel->most_records,
                             at_most(on_cpu, at_most(fitting - 1, MOST_RECORDS)));
    return shape;
}

static bool reserve_records(const struct gpu_layer *layer, const struct kernel_use *use,
                            uint32_t most)
{
    struct gpu_system *system = layer->system;
    const struct journal_shape shape = journal_for(system, use, most);
    system->step.most_orders += (uint64_t)shape.capacity * shape.orders_each;
    system->step.most_events += (uint64_t)shape.capacity * shape.events_each;
    return reserve_scratch(system->device, SCRATCH_JOURNAL,
                           1 + (uint64_t)shape.capacity * shape.record_size) &&
           reserve_scratch(system->device, SCRATCH_OFFSETS, paired_words(layer->tile_count)) &&
           reserve_orders_and_events(system);
}

static void route_records(const struct gpu_layer *layer, const struct kernel_use *use,
                          const struct journal_shape *shape)
{
    struct gpu_system *system = layer->system;
    struct gpu_dispatch dispatch = appending_dispatch(system);
    gpu_scan_pairs(system->device, dispatch.views[BIND_OFFSETS], tiles_for(most_slots(layer)));
    dispatch.given.record_size = shape->record_size;
    dispatch.groups = groups_over(shape->capacity);
    run_gpu_pass(system->device, PASS_ROUTE_RECORDS, &dispatch);
    for (uint32_t i = 0; i < use->kernel->site_count; i++) {
        const struct site_description *site = &system->description->sites[use->kernel->sites[i]];
        for (uint32_t k = 0; makes_orders(use, site) && k < site->emitter_count; k++)
            if (is_target(system->description, site, site->first_emitter + k))
                system->most_ordered[site->first_emitter + k] = MAX_QUOTA;
    }
}

/* ---- Sums ---------------------------------------------------------------------------------- */

static uint32_t block_size_of(const struct kernel_use *use)
{
    return use->role == ROLE_SPAWN_ORDERED ? CHUNK : BLOCK;
}

static void add_terms(const struct gpu_layer *layer, const struct kernel_use *use, uint32_t most)
{
    struct gpu_device *device = layer->system->device;
    struct gpu_dispatch dispatch = layer_dispatch(layer);
    dispatch.views[BIND_TERMS] = scratch_view(device, SCRATCH_TERMS);
    dispatch.views[BIND_ITEMS] = scratch_view(device, SCRATCH_COUNTS);
    dispatch.given.term_stride = most;
    dispatch.given.block_size = block_size_of(use);
    for (uint32_t i = 0; i < use->kernel->sum_count; i++) {
        dispatch.given.term = i;
        dispatch.given.result = use->kernel->sums[i];
        dispatch.groups = at_most(most / block_size_of(use) / (TILE / MAX_LANES) + 1, UINT16_MAX);
        run_gpu_pass(device, PASS_SUM_BLOCKS, &dispatch);
        dispatch.groups = 1;
        run_gpu_pass(device, PASS_ADD_BLOCKS, &dispatch);
    }
}

/* ---- The whole run ------------------------------------------------------------------------- */

bool gpu_reserve_kernel(const struct gpu_layer *layer, const struct gpu_kernel *kernel,
                        uint32_t most)
{
    struct gpu_device *device = layer->system->device;
    const struct kernel_use *use = &kernel->use;
    const uint64_t term_count = (uint64_t)use->kernel->sum_count * most;
    return gpu_reserve_ranks(layer) &&
           (!term_count ||
            (reserve_scratch(device, SCRATCH_TERMS, 1 + term_count) &&
             reserve_scratch(device, SCRATCH_COUNTS, most / block_size_of(use) + 1))) &&
           (!use->kernel->site_count || reserve_records(layer, use, most));
}

/* Zeroes the array's length, which a run that has no particles would not set. */
static struct gpu_view empty_array(struct gpu_device *device, enum scratch which)
{
    gpu_clear(&device->driver, part_of(scratch_view(device, which), 0, word_bytes(1)));
    return scratch_view(device, which);
}

static void run_frame(const struct gpu_layer *layer, const struct gpu_kernel *kernel, uint32_t most,
                      struct gpu_dispatch *dispatch)
{
    /* By cell, any page's worth of the order may hold particles of any page. */
    const uint32_t run_count = runs_by_cell(&kernel->use) ? pages_for(layer, most) : 1;
    for (uint32_t i = 0; i < run_count; i++) {
        dispatch->given.first_tile = i * layer->page_tiles;
        gpu_run_on_pages(layer, kernel->program, dispatch);
    }
}

void gpu_run_kernel(const struct gpu_layer *layer, const struct gpu_kernel *kernel, uint32_t most,
                    struct gpu_dispatch *dispatch)
{
    struct gpu_system *system = layer->system;
    struct gpu_device *device = system->device;
    const struct kernel_use *use = &kernel->use;
    gpu_send_state(system);
    if (!gpu_reserve_kernel(layer, kernel, most) || device->driver.failure)
        return;
    if (needs_ranks(use))
        gpu_rank(layer);
    const struct gpu_dispatch common = layer_dispatch(layer);
    for (size_t i = 0; i <= BIND_RANKS; i++)
        dispatch->views[i] = common.views[i];
    const struct journal_shape journal = journal_for(system, use, most);
    dispatch->given.term_stride = most;
    dispatch->given.record_size = journal.record_size;
    dispatch->given.record_capacity = journal.capacity;
    if (use->kernel->sum_count)
        dispatch->views[BIND_TERMS] = empty_array(device, SCRATCH_TERMS);
    if (use->kernel->site_count) {
        dispatch->views[BIND_JOURNAL] = empty_array(device, SCRATCH_JOURNAL);
        dispatch->views[BIND_OFFSETS] = empty_array(device, SCRATCH_OFFSETS);
    }
    if (use->role == ROLE_OUTPUTS || use->role == ROLE_DRAW)
        gpu_clear(&device->driver, CONTROL_MEMBER(layer, extremes));
    run_frame(layer, kernel, most, dispatch);
    if (dispatch->given.is_rehearsal)
        return;
    add_terms(layer, use, most);
    if (use->kernel->site_count)
        route_records(layer, use, &journal);
}
