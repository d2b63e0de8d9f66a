#include "runtime/gl/compute/fitness.h"

#include "runtime/gl/compute/pages.h"
#include "runtime/gl/compute/tables.h"

static const struct obstacle no_shaders = {"it was not compiled for the GPU: set `gpu` in the "
                                           "library's description, or compile with --gpu",
                                           MOTE_OK};
static const struct obstacle too_many_turns = {
    "its loops, or those of a MeshCollider, may take more turns than the driver allows", MOTE_OK};
static const struct obstacle switches_at_birth = {BIRTHS_SWITCH_BIRTHS_REASON, MOTE_OK};
static const struct obstacle did_not_link = {"a compute shader did not link", MOTE_ERROR_GRAPHICS};

/* ---- Kernels ------------------------------------------------------------------------------- */

static bool may_be_cut_short(const struct gpu_device *device, const struct compute_kernel *kernel)
{
    /* The frame's own loops, of which the longest goes through a timer's spells. */
    enum { FRAME_TURNS = 8192 };
    return device->info.loop_limit &&
           (uint64_t)kernel->most_turns + FRAME_TURNS > device->info.loop_limit;
}

struct kernel_list {
    struct gpu_kernel *kernels;
    const struct compute_description *compute;
};

static void list_kernel(struct kernel_list list, uint32_t index, struct kernel_use use)
{
    if (index == ABSENT)
        return;
    use.kernel = &list.compute->kernels[index];
    list.kernels[index].use = use;
}

static void list_layer(struct kernel_list list, const struct gpu_device *device,
                       const struct layer_description *layer)
{
    const bool may_rehearse = may_be_cut_short(device, &list.compute->kernels[layer->update]);
    list_kernel(
        list, layer->update,
        (struct kernel_use){.layer = layer, .role = ROLE_UPDATE, .may_rehearse = may_rehearse});
    list_kernel(list, layer->snapshot, (struct kernel_use){.layer = layer, .role = ROLE_OUTPUTS});
    list_kernel(list, layer->lineage, (struct kernel_use){.layer = layer, .role = ROLE_OUTPUTS});
    if (layer->billboard.shape != MOTE_SHAPE_LIGHT)
        list_kernel(list, layer->draw, (struct kernel_use){.layer = layer, .role = ROLE_DRAW});
}

static void list_kernels(struct gpu_kernel *kernels, const struct gpu_device *device,
                         const struct compute_description *compute,
                         const struct description *description)
{
    const struct kernel_list list = {kernels, compute};
    for (uint32_t i = 0; i < description->layer_count; i++)
        list_layer(list, device, &description->layers[i]);
    for (uint32_t i = 0; i < description->emitter_count; i++) {
        const struct emitter_description *emitter = &description->emitters[i];
        struct kernel_use use = {.layer = &description->layers[emitter->layer],
                                 .role = ROLE_SPAWN,
                                 .reads_time = emitter->reads_time};
        list_kernel(list, emitter->spawn, use);
        use.role = ROLE_SPAWN_ORDERED;
        list_kernel(list, emitter->spawn_ordered, use);
    }
    for (uint32_t i = 0; i < description->handler_count; i++) {
        const struct handler_description *handler = &description->handlers[i];
        const struct layer_description *layer = &description->layers[handler->layer];
        if (handler->kind != HANDLER_PICK)
            continue;
        list_kernel(list, handler->candidates,
                    (struct kernel_use){.layer = layer, .role = ROLE_OUTPUTS});
        list_kernel(list, handler->kernel, (struct kernel_use){.layer = layer, .role = ROLE_PICK});
    }
}

/* Starts to link the programs that are new. False if memory ran out. */
static bool find_programs(struct gpu_kernel *kernels, uint32_t count, struct gpu_device *device)
{
    for (struct gpu_kernel *kernel = kernels; kernel < kernels + count; kernel++)
        if (kernel->use.kernel &&
            !(kernel->program = gpu_find_program(&device->driver, &device->programs, &kernel->use)))
            return false;
    return true;
}

bool gpu_take_kernels(struct gpu_system *system, const struct compute_description *compute)
{
    list_kernels(system->kernels, system->device, compute, system->description);
    const bool has_all = find_programs(system->kernels, system->kernel_count, system->device);
    for (uint32_t i = 0; i < system->kernel_count; i++)
        if (system->kernels[i].program)
            system->kernels[i].program->users++;
    return has_all;
}

/* What a description's kernels do, all taken together. */
struct kernel_traits {
    unsigned needs;       /* of passes */
    unsigned sites;       /* a bit for each kind at which particles record */
    unsigned birth_sites; /* likewise, as they are born */
    bool has_picks, rehearses;
    bool has_long_loops; /* that the driver may cut short, and that cannot be rehearsed */
};

static unsigned needs_of(const struct kernel_use *use)
{
    const bool is_drawn = use->role == ROLE_DRAW;
    return (use->kernel->site_count ? NEEDED_FOR_RECORDS : 0) |
           (use->kernel->sum_count ? NEEDED_FOR_SUMS : 0) |
           (use->role == ROLE_SPAWN_ORDERED ? NEEDED_FOR_ORDERS : 0) |
           (use->layer->snapshot != ABSENT ? NEEDED_FOR_GRIDS : 0) |
           (is_drawn && use->layer->is_sorted ? NEEDED_FOR_DEPTHS : 0) |
           (is_drawn && is_ribbon(use->layer->billboard.shape) ? NEEDED_FOR_RIBBONS : 0);
}

static struct kernel_traits traits_of(const struct gpu_kernel *kernels, uint32_t count,
                                      const struct gpu_device *device,
                                      const struct description *description)
{
    struct kernel_traits traits = {.needs = NEEDED_ALWAYS};
    for (uint32_t i = 0; i < count; i++) {
        const struct kernel_use *use = &kernels[i].use;
        if (!use->kernel)
            continue;
        traits.needs |= needs_of(use);
        traits.has_picks |= use->role == ROLE_PICK;
        traits.rehearses |= use->may_rehearse;
        traits.has_long_loops |= !use->may_rehearse && may_be_cut_short(device, use->kernel);
        for (uint32_t k = 0; k < use->kernel->site_count; k++) {
            const enum site_kind kind = description->sites[use->kernel->sites[k]].kind;
            traits.sites |= 1U << kind;
            traits.birth_sites |= is_spawn(use) ? 1U << kind : 0;
        }
    }
    return traits;
}

/* ---- Whether it can run -------------------------------------------------------------------- */

/* An update can be rehearsed only if no pass before it changes what it will meet. */
static bool may_outrun_driver(const struct kernel_traits *traits)
{
    return traits->has_long_loops ||
           (traits->rehearses && (traits->has_picks || traits->sites & 1U << SITE_SWITCH));
}

struct examination {
    struct gpu_device *device;
    const struct compute_description *compute;
    struct gpu_kernel *kernels;
    bool waits, is_linking;
};

static const struct obstacle *link_programs(struct examination *work, unsigned needs)
{
    struct gpu_driver *driver = &work->device->driver;
    struct gpu_programs *programs = &work->device->programs;
    if (!gpu_begin_passes(driver, programs, needs) ||
        !find_programs(work->kernels, work->compute->kernel_count, work->device))
        return &out_of_memory;
    for (enum gpu_pass i = 0; !work->waits && i < PASS_COUNT; i++)
        work->is_linking |= !gpu_is_program_ready(driver, &programs->passes[i]);
    for (uint32_t i = 0; i < work->compute->kernel_count; i++) {
        struct gpu_program *program = work->kernels[i].program;
        if (program && !work->waits)
            work->is_linking |= !gpu_is_program_ready(driver, program);
        else if (program && !gpu_finish_program(driver, program))
            return &did_not_link;
    }
    return !work->waits || gpu_finish_passes(driver, programs, needs) ? NULL : &did_not_link;
}

static const struct obstacle *examine_system(struct examination *work,
                                             const struct description *description)
{
    const uint32_t count = work->compute->kernel_count;
    memset(work->kernels, 0, count * sizeof *work->kernels);
    list_kernels(work->kernels, work->device, work->compute, description);
    const struct kernel_traits traits = traits_of(work->kernels, count, work->device, description);
    return may_outrun_driver(&traits) ? &too_many_turns : link_programs(work, traits.needs);
}

const struct obstacle *gpu_examine(struct gpu_device *device, const struct version *version,
                                   bool waits, bool *is_linking)
{
    const struct description *description = version->description;
    if (device->problem.reason)
        return &device->problem;
    if (gpu_is_lost(&device->driver))
        return &lost_context;
    if (!description->compute)
        return &no_shaders;
    /* On the CPU such a switch holds from the next few hundred births on. */
    if (description->compute->births_switch_births)
        return &switches_at_birth;
    const mote_allocator *allocator = &device->driver.desc.allocator;
    struct examination work = {
        device, description->compute,
        memory_zeroed(allocator, description->compute->kernel_count * sizeof *work.kernels),
        .waits = waits};
    const struct obstacle *obstacle =
        work.kernels ? examine_system(&work, description) : &out_of_memory;
    for (uint32_t i = 0; !obstacle && i < description->played_count; i++)
        obstacle = examine_system(&work, description->played[i]);
    memory_free(allocator, work.kernels);
    if (is_linking)
        *is_linking = work.is_linking;
    return obstacle;
}

/* ---- How much it must wait ------------------------------------------------------------------ */

/* Without waiting, a layer whose births particles order must have room for its whole quota. */
static bool can_afford_quotas(const struct gpu_system *system)
{
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < system->description->layer_count; i++)
        bytes +=
            gpu_pool_bytes(&system->description->layers[i], system->description->layers[i].quota);
    return bytes <= system->account->budget / 2;
}

/* Whether what the CPU does within a step, or right after it, depends on the particles. */
static bool needs_lockstep(const struct gpu_system *system, const struct version *version,
                           const struct kernel_traits *traits)
{
    const struct description *description = system->description;
    const unsigned may_be_late = 1U << SITE_EMIT | 1U << SITE_NOTIFY;
    bool is_needed = traits->sites & ~may_be_late || traits->birth_sites & 1U << SITE_EMIT ||
                     traits->has_picks || version->description->played_count ||
                     description->unseen_timeout > 0 ||
                     version->description->compute->draws_results ||
                     (traits->sites & 1U << SITE_EMIT && !can_afford_quotas(system));
    for (uint32_t i = 0; i < description->handler_count; i++)
        is_needed |= description->handlers[i].kind == HANDLER_FINISH;
    for (uint32_t i = 0; i < description->layer_count; i++)
        is_needed |= description->layers[i].billboard.shape == MOTE_SHAPE_LIGHT ||
                     description->layers[i].lineage != ABSENT;
    return is_needed;
}

/* Whether a step depends on the particles of the one before. So does the order of the events, if
 * both the system and its particles notify. */
static bool needs_last_step(const struct gpu_system *system, const struct version *version,
                            const struct kernel_traits *traits)
{
    const struct description *description = system->description;
    const struct compute_description *compute = version->description->compute;
    bool is_needed =
        compute->reads_counts || (compute->system_notifies && traits->sites & 1U << SITE_NOTIFY);
    for (uint32_t i = 0; i < description->layer_count; i++) {
        const struct layer_description *layer = &description->layers[i];
        /* A layer with a snapshot has one total that no script reads. */
        is_needed |= layer->result_count > (layer->snapshot != ABSENT);
    }
    return is_needed;
}

uint32_t gpu_most_late_steps(const struct gpu_system *system, const struct version *version)
{
    const struct kernel_traits traits =
        traits_of(system->kernels, system->kernel_count, system->device, system->description);
    if (needs_lockstep(system, version, &traits))
        return 0;
    return needs_last_step(system, version, &traits) ? 1 : MOST_LATE_STEPS;
}
