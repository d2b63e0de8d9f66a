#include "compiler/particle/layer_kernels.h"

#include "compiler/particle/birth.h"
#include "compiler/particle/passes.h"
#include "compiler/particle/shading.h"
#include "compiler/storage/kernels.h"

static struct layer_code code_of_layer(struct model *model)
{
    const struct layer_model *layer = model->layer;
    struct layer_code code = {.slots = layer->scope->slots.items,
                              .slot_count = layer->scope->slots.count,
                              .update = layer->update,
                              .replaces = model->replaces};
    for (uint32_t i = 0; i < layer->births.count; i++)
        PUSH(model->arena, code.births, layer->births.items[i].graph);
    for (uint32_t i = 0; i < layer->picks.count; i++)
        PUSH(model->arena, code.other_writers, layer->picks.items[i].handler);
    for (uint32_t i = 0; i < model->code.images.count; i++)
        if (model->code.images.items[i].size_address)
            code.replaceable_images |= UINT64_C(1) << i;
    return code;
}

static uint32_t make_kernel(struct model *model, struct storage *storage, const struct graph *graph)
{
    return graph && !model->code.has_given_up ? add_kernel(model, kernel_of(storage, graph))
                                              : ABSENT;
}

/* Whether particles can move or change their size between steps. A formula reads no param, and no
 * slot that the host may write. */
static bool can_outgrow_bounds(const struct model *model)
{
    const struct slot *slots = model->scope->slots.items;
    return model->replaces || slots[SLOT_POSITION].is_writable || slots[SLOT_SIZE].is_writable ||
           slots[SLOT_SCALE].is_writable;
}

const struct slot_plan *make_layer_kernels(struct model *model,
                                           struct layer_description *description)
{
    const struct layer_model *layer = model->layer;
    const struct layer_code code = code_of_layer(model);
    struct storage storage = plan_storage(model->arena, &code);
    description->column_count = storage.column_count;
    description->may_grow_old = storage.may_grow_old;
    description->update = make_kernel(model, &storage, layer->update);
    for (uint32_t i = 0; i < layer->births.count; i++)
        *layer->births.items[i].kernel = make_kernel(model, &storage, layer->births.items[i].graph);
    for (uint32_t i = 0; i < layer->picks.count; i++) {
        const struct pick_graphs *pick = &layer->picks.items[i];
        struct handler_description handler = {
            .kind = HANDLER_PICK, .layer = layer->index, .address = pick->signal->address};
        handler.candidates = make_kernel(model, &storage, pick->candidates);
        handler.kernel = make_kernel(model, &storage, pick->handler);
        PUSH(model->arena, model->handlers, handler);
    }
    struct graph *draw = lower_draw(model);
    describe_shading(model, draw, description);
    description->draw = make_kernel(model, &storage, draw);
    description->read = make_kernel(model, &storage, lower_read(model));
    description->bounds =
        make_kernel(model, &storage, can_outgrow_bounds(model) ? lower_bounds(model) : NULL);
    description->snapshot =
        make_kernel(model, &storage, layer->radii.count ? lower_snapshot(model) : NULL);
    description->lineage =
        make_kernel(model, &storage, layer->has_followers ? lower_lineage(model) : NULL);
    description->adopt = model->replaces
                             ? add_kernel(model, adoption_kernel_of(&storage, lower_adopt(model)))
                             : ABSENT;
    description->empty_bounds[RESULT_EXTENT] = storage.fixed_extent;
    return storage.slots;
}
