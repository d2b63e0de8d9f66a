/* A device on OpenGL, and what it holds of each simulation and each layer. */
#pragma once

#include "runtime/gl/compute/programs.h"
#include "runtime/gl/growable.h"
#include "runtime/simulation/device.h"

/* Buffers that hold nothing from one step or drawing to the next, and so serve all the effects. */
enum scratch {
    SCRATCH_RANKS,
    SCRATCH_SPARE_PAGE,
    SCRATCH_SPANS,   /* of a scan */
    SCRATCH_ENTRIES, /* to sort, and then sorted */
    SCRATCH_SPARE_ENTRIES,
    SCRATCH_COUNTS, /* of a sort's digits, a sum's blocks, or the orders' wishes */
    SCRATCH_FIELDS, /* a kernel's inputs or outputs */
    SCRATCH_TERMS,
    SCRATCH_JOURNAL,
    SCRATCH_OFFSETS,
    SCRATCH_ORDERS,
    SCRATCH_EVENTS,
    SCRATCH_PLAN,
    SCRATCH_SPELLS,
    SCRATCH_GRANTS,
    SCRATCH_CELLS,
    SCRATCH_NEIGHBOURS,
    SCRATCH_PLACES, /* of instances by rank, or slots by cell */
    SCRATCH_STRAND_STARTS,
    SCRATCH_STRANDS,
    SCRATCH_COUNT
};

enum { DEVICE_NAME_SIZE = 128 };

struct gpu_device {
    mote_device base;
    struct gpu_driver driver;
    mote_device_info info;
    struct obstacle problem; /* as in the info */
    char name[DEVICE_NAME_SIZE];
    struct gpu_programs programs;
    struct gpu_buffer scratch[SCRATCH_COUNT];
    struct growable staging; /* for what is on its way to or from a buffer */
    struct gpu_batch *spare_batches;
    uint32_t system_count; /* at 0, the scratch and the spare batches are freed */
};

struct gpu_kernel {
    struct kernel_use use;
    struct gpu_program *program; /* null if the system does not run it on the GPU */
};

/* Which executor has a layer's particles as they are now. */
enum whereabouts { ON_HOST, ON_DEVICE, ON_BOTH };

struct gpu_layer {
    struct executor base;
    struct gpu_system *system;
    struct executor *host; /* the simulation's own */
    enum whereabouts whereabouts;
    uint32_t control_at; /* bytes into the system's control buffer */
    uint32_t results_at; /* words into the report's */

    struct growable pages; /* of gpu_buffer; all but the last have `page_tiles` */
    struct gpu_buffer live;
    uint32_t page_tiles, tile_count;

    uint64_t dropped;  /* the running sum, as last reported */
    uint32_t tail;     /* as last reported */
    uint32_t promised; /* the running sum of each step's most births, which may wrap round */
    uint32_t unreported_slots; /* the part of `promised` since the last report */
    scalar results[RESULT_FIXED_COUNT + RESULT_CAPACITY];
};

/* An image or a mesh's table, as it was last uploaded. */
struct asset_copy {
    const scalar *start;
    uint32_t size, revision;
};

struct gpu_tables {
    struct gpu_buffer state, assets;
    struct growable sent; /* what `state` holds */
    uint32_t sent_size, signal_size;
    struct asset_copy *copies; /* for each table */
};

enum { MOST_LATE_STEPS = 3 };

/* The control buffer as a step left it, followed by that step's events. */
struct late_report {
    struct gpu_buffer buffer;
    uint32_t turn; /* as the step ended */
    bool has_events;
};

/* What is known on the CPU of the step in hand. */
struct gpu_step {
    uint32_t turn;                     /* see step_report */
    uint64_t most_orders, most_events; /* so far; the events are in words */
    size_t appended;                   /* of the simulation's own orders */
};

struct gpu_system {
    struct device_system base;
    struct gpu_device *device; /* a reference */
    const struct description *description;
    struct account *account;
    const scalar *const *host_tables;
    const struct obstacle *failure; /* once there is one, the next step is the CPU's */

    struct gpu_kernel *kernels; /* one for each of the version's */
    uint32_t kernel_count;
    struct gpu_layer *layers;
    uint32_t *most_ordered; /* for each emitter, of its births in this step */
    struct gpu_tables tables;

    /* The step's report with its words, and then each layer's control. */
    struct gpu_buffer control;
    uint32_t report_size, tallies_at;
    struct growable control_copy, events;
    struct records records;
    struct late_report reports[MOST_LATE_STEPS];
    uint64_t serial;      /* of the last step */
    uint64_t last_wanted; /* the serial of the last step in which the CPU asked for births */
    struct gpu_step step;
};

static inline struct gpu_system *gpu_system_of(const struct simulation *simulation)
{
    return (struct gpu_system *)simulation->on_device;
}

/* In lockstep each pass waits, and the counts are exact. */
static inline bool is_in_lockstep(const struct gpu_system *system)
{
    return system->base.most_late_steps == 0;
}

/* However many slots the unreported births have taken, no more can live than the quota allows. */
static inline void set_unreported(struct gpu_layer *layer, uint32_t slots)
{
    layer->unreported_slots = slots;
    layer->base.unreported = at_most(slots, layer->base.layer->quota - layer->base.count);
}

static inline struct gpu_view scratch_view(const struct gpu_device *device, enum scratch which)
{
    return view_of(device->scratch[which]);
}

static inline bool reserve_scratch(struct gpu_device *device, enum scratch which, uint64_t words)
{
    /* Orders and events gather over several passes. */
    const bool is_kept = which == SCRATCH_ORDERS || which == SCRATCH_EVENTS;
    return gpu_reserve(&device->driver, &device->scratch[which], word_bytes(words),
                       is_kept ? BUFFER_TO_KEEP : BUFFER_TO_OVERWRITE);
}

/* Null on failure. */
static inline void *reserve_staging(struct gpu_device *device, size_t count, size_t size)
{
    if (make_room(&device->driver.desc.allocator, &device->staging, count + 1, size))
        return device->staging.start;
    gpu_fail(&device->driver, &out_of_memory);
    return NULL;
}

static inline void run_gpu_pass(struct gpu_device *device, enum gpu_pass pass,
                                const struct gpu_dispatch *dispatch)
{
    const struct gpu_program *program = &device->programs.passes[pass];
    gpu_dispatch(&device->driver, program->name, program->parameters, dispatch);
}

/* Ends what gpu_enter began, and keeps any failure for the host and for the next step. */
static inline bool leave_system(struct gpu_system *system)
{
    const struct obstacle *failure = gpu_leave(&system->device->driver);
    if (failure && !system->failure) {
        system->failure = failure;
        system->account->device_fault = failure->status;
    }
    return !failure;
}

static inline struct gpu_view control_of(const struct gpu_layer *layer)
{
    return part_of(view_of(layer->system->control), layer->control_at,
                   sizeof(struct layer_control));
}

#define CONTROL_MEMBER(layer, member)                                  \
    part_of(control_of(layer), offsetof(struct layer_control, member), \
            sizeof((struct layer_control *)NULL)->member)

/* One work group, with the system's buffers. */
static inline struct gpu_dispatch system_dispatch(const struct gpu_system *system)
{
    return (struct gpu_dispatch){
        .groups = 1,
        .given.turn = system->step.turn,
        .views = {[BIND_REPORT] = part_of(view_of(system->control), 0, system->report_size),
                  [BIND_STATE] = view_of(system->tables.state),
                  [BIND_ASSETS] = view_of(system->tables.assets)}};
}

/* The same, with the layer's buffers too, except its pages. */
static inline struct gpu_dispatch layer_dispatch(const struct gpu_layer *layer)
{
    struct gpu_dispatch dispatch = system_dispatch(layer->system);
    dispatch.views[BIND_LAYER] = control_of(layer);
    dispatch.views[BIND_LIVE] = view_of(layer->live);
    dispatch.views[BIND_RANKS] = scratch_view(layer->system->device, SCRATCH_RANKS);
    return dispatch;
}
