#include "compiler/backend/glsl/compute.h"

#include "compiler/backend/glsl/kernel.h"

struct compute_writer {
    struct arena *lasting;
    const struct ir_function *const *functions;
    struct compute_kernel *kernels;
};

static void add_kernel(const struct compute_writer *writer, uint32_t index)
{
    if (index != ABSENT)
        writer->kernels[index] = describe_kernel(writer->lasting, writer->functions[index]);
}

/* Each emitter has two spawn kernels, and `index` counts through them all. */
static uint32_t spawn_kernel(const struct description *description, uint32_t index)
{
    const struct emitter_description *emitter = &description->emitters[index / 2];
    return index % 2 ? emitter->spawn_ordered : emitter->spawn;
}

/* The other kernels run between steps, on a copy of the particles in the host's memory. */
static void add_kernels_of(const struct compute_writer *writer,
                           const struct description *description)
{
    for (uint32_t i = 0; i < description->layer_count; i++) {
        const struct layer_description *layer = &description->layers[i];
        add_kernel(writer, layer->update);
        add_kernel(writer, layer->draw);
        add_kernel(writer, layer->snapshot);
        add_kernel(writer, layer->lineage);
    }
    for (uint32_t i = 0; i < 2 * description->emitter_count; i++)
        add_kernel(writer, spawn_kernel(description, i));
    for (uint32_t i = 0; i < description->handler_count; i++) {
        if (description->handlers[i].kind != HANDLER_PICK)
            continue;
        add_kernel(writer, description->handlers[i].candidates);
        add_kernel(writer, description->handlers[i].kernel);
    }
}

static bool reads_address(const struct compute_writer *writer, uint32_t kernel, uint32_t address)
{
    const struct ir_function *function = kernel == ABSENT ? NULL : writer->functions[kernel];
    for (ir_value i = 1; function && i < function->code.count; i++)
        if (ir_at(function, i)->op == IR_STATE && ir_at(function, i)->immediate.bits == address)
            return true;
    return false;
}

/* Whether the kernel reads a count of any layer, or with `with_totals` a total too. */
static bool reads_results(const struct compute_writer *writer, uint32_t kernel,
                          const struct description *description, bool with_totals)
{
    bool reads = false;
    for (uint32_t i = 0; i < description->layer_count; i++) {
        const struct layer_description *layer = &description->layers[i];
        reads |= layer->address != ABSENT &&
                 (reads_address(writer, kernel, layer->address + LAYER_COUNT) ||
                  reads_address(writer, kernel, layer->address + LAYER_EMITTED));
        for (uint32_t k = 0; with_totals && k < layer->result_count; k++)
            reads |= reads_address(writer, kernel, layer->results[k].address);
    }
    return reads;
}

static bool is_read_at_birth(const struct compute_writer *writer,
                             const struct description *description, uint32_t address)
{
    for (uint32_t i = 0; i < 2 * description->emitter_count; i++)
        if (reads_address(writer, spawn_kernel(description, i), address))
            return true;
    return false;
}

static bool births_switch_births(const struct compute_writer *writer,
                                 const struct description *description)
{
    for (uint32_t i = 0; i < 2 * description->emitter_count; i++) {
        const uint32_t kernel = spawn_kernel(description, i);
        for (uint32_t k = 0; kernel != ABSENT && k < writer->kernels[kernel].site_count; k++) {
            const struct site_description *site =
                &description->sites[writer->kernels[kernel].sites[k]];
            if (site->kind == SITE_SWITCH && is_read_at_birth(writer, description, site->address))
                return true;
        }
    }
    return false;
}

static bool system_notifies(const struct compute_writer *writer,
                            const struct description *description)
{
    for (uint32_t i = 0; i < description->handler_count; i++) {
        const struct handler_description *handler = &description->handlers[i];
        if (handler->kind == HANDLER_PICK || handler->kernel == ABSENT)
            continue;
        const struct ir_function *function = writer->functions[handler->kernel];
        for (ir_value k = 1; k < function->code.count; k++)
            if (ir_at(function, k)->op == IR_RECORD &&
                description->sites[ir_at(function, k)->immediate.bits].kind == SITE_NOTIFY)
                return true;
    }
    return false;
}

const struct compute_description *describe_compute(struct arena *lasting,
                                                   const struct description *description,
                                                   const struct ir_function *const *kernels,
                                                   uint32_t kernel_count)
{
    const struct compute_writer writer = {lasting, kernels,
                                          NEW_ARRAY(lasting, struct compute_kernel, kernel_count)};
    struct compute_description *compute = NEW(lasting, struct compute_description);
    *compute =
        (struct compute_description){.kernels = writer.kernels,
                                     .kernel_count = kernel_count,
                                     .system_notifies = system_notifies(&writer, description)};
    for (uint32_t i = 0; i <= description->played_count; i++) {
        const struct description *system = i ? description->played[i - 1] : description;
        add_kernels_of(&writer, system);
        compute->births_switch_births |= births_switch_births(&writer, system);
    }
    for (uint32_t i = 0; i < kernel_count; i++)
        compute->reads_counts |= reads_results(&writer, i, description, false);
    for (uint32_t i = 0; i < description->layer_count; i++)
        compute->draws_results |=
            reads_results(&writer, description->layers[i].draw, description, true) ||
            reads_results(&writer, description->layers[i].uniforms, description, true);
    return compute;
}
