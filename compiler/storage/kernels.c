/* From graphs to kernels: slots become loads, stores and formulas. */
#include "compiler/storage/storage.h"

#include <math.h>

/* Of all the kernels of a system. It bounds the time that the back end takes. */
enum { MAX_INSTRUCTIONS = 2 * MAX_SYSTEM_NODES };

uint32_t add_kernel(struct lowering *lowering, const struct ir_function *function)
{
    if (lowering->diagnostics->errors > lowering->earlier_errors)
        return ABSENT;
    const struct ir_function *kernel = ir_finish(function);
    if (kernel->code.count == 1)
        return ABSENT;
    lowering->instructions += kernel->code.count;
    if (lowering->instructions > MAX_INSTRUCTIONS) {
        report_limit(
            lowering, lowering->scopes.items[0]->system->where,
            "this system compiles to too many instructions", MAX_INSTRUCTIONS,
            "each emitter has its own copy of the birth code; use fewer, or split the system");
        lowering->has_given_up = true;
    }
    PUSH(lowering->arena, lowering->kernels, kernel);
    return lowering->kernels.count - 1;
}

struct realiser {
    const struct graph *graph;
    const struct storage *storage;
    uint32_t slot_count;
    struct ir_copier code;
    struct ir_copier before, after; /* of formulas, at the old age and at the new */
    ir_value *ramp_ends;            /* for values of the update, the formulas that replace them */
};

static ir_value new_early_age(const struct realiser *realiser)
{
    const struct storage *storage = realiser->storage;
    const ir_value *copies = realiser->code.copies;
    struct ir_function *kernel = realiser->code.to;
    return ir_select(kernel, copies[storage->bend.is_early], copies[realiser->graph->new_age],
                     ir_leaf(kernel, IR_LOAD, IR_FLOAT, storage->slots[SLOT_EARLY_AGE].column));
}

static ir_value replace_base(struct ir_copier *copier, ir_value value)
{
    const struct realiser *realiser = copier->context;
    const struct ir_instruction *leaf = ir_at(copier->from, value);
    if (leaf->op != IR_ATTRIBUTE)
        return 0;
    if (leaf->immediate.bits == SLOT_AGE && copier == &realiser->after)
        return realiser->code.copies[realiser->graph->new_age];
    if (leaf->immediate.bits == SLOT_EARLY_AGE && copier == &realiser->after)
        return new_early_age(realiser);
    const struct slot_plan *plan = &realiser->storage->slots[leaf->immediate.bits];
    if (plan->column != ABSENT)
        return ir_leaf(copier->to, IR_LOAD, leaf->type, plan->column);
    return ir_copy_expression(copier, plan->recomputed);
}

static ir_value replace_slot(struct ir_copier *copier, ir_value value)
{
    struct realiser *realiser = copier->context;
    const struct ir_instruction *leaf = ir_at(copier->from, value);
    if (leaf->op == IR_ATTRIBUTE)
        return ir_copy_expression(&realiser->before,
                                  realiser->storage->slots[leaf->immediate.bits].formula);
    return realiser->ramp_ends[value]
               ? ir_copy_expression(&realiser->after, realiser->ramp_ends[value])
               : 0;
}

static void copy_graph(struct lowering *lowering, struct realiser *realiser)
{
    const struct graph *graph = realiser->graph;
    const struct storage *storage = realiser->storage;
    struct ir_function *kernel = ir_create(lowering->arena, graph->ir->name);
    kernel->extent = graph->ir->extent;
    realiser->slot_count = lowering->scope->slots.count;
    realiser->code = ir_copier(graph->ir, kernel,
                               graph->context == CONTEXT_BIRTH ? NULL : replace_slot, realiser);
    realiser->before = ir_copier(storage->formulas, kernel, replace_base, realiser);
    realiser->after = ir_copier(storage->formulas, kernel, replace_base, realiser);
    realiser->before.depth_limit = realiser->after.depth_limit = UINT32_MAX;
    realiser->ramp_ends = NEW_ARRAY(lowering->arena, ir_value, graph->ir->code.count);
    for (uint32_t i = 0; graph->context == CONTEXT_UPDATE && i < realiser->slot_count; i++)
        if (storage->slots[i].course == COURSE_RAMP)
            realiser->ramp_ends[graph->cells.items[i]] = storage->slots[i].formula;
    ir_copy_function(&realiser->code);
}

static void store_slots(const struct realiser *realiser)
{
    const struct graph *graph = realiser->graph;
    for (uint32_t i = 0; i < realiser->slot_count; i++) {
        const struct slot_plan *plan = &realiser->storage->slots[i];
        const bool has_changed = plan->course == COURSE_FREE && !leaves_alone(graph, i);
        if (graph->context == CONTEXT_BIRTH ? plan->column != ABSENT && !plan->is_alias
                                            : has_changed)
            ir_effect(realiser->code.to, IR_STORE, plan->column,
                      realiser->code.copies[graph->cells.items[i]], 0);
    }
}

static struct ir_function *realise(struct lowering *lowering, const struct storage *storage,
                                   const struct graph *graph, struct layer_description *description)
{
    struct realiser realiser = {.graph = graph, .storage = storage};
    copy_graph(lowering, &realiser);
    struct ir_function *kernel = realiser.code.to;
    const ir_value extent = realiser.code.copies[graph->extent];
    float *fixed = &description->empty_bounds[RESULT_EXTENT];
    if (ir_is_constant(kernel, extent))
        *fixed = fmaxf(*fixed, ir_at(kernel, extent)->immediate.real);
    else if (extent)
        ir_effect(kernel, IR_HIGHEST, RESULT_EXTENT, extent, realiser.code.copies[graph->survives]);
    store_slots(&realiser);
    if (graph->context == CONTEXT_UPDATE && storage->bend.is_early)
        ir_effect(kernel, IR_STORE, storage->slots[SLOT_EARLY_AGE].column, new_early_age(&realiser),
                  0);
    return kernel;
}

static ir_value replace_by_input(struct ir_copier *copier, ir_value value)
{
    const struct realiser *realiser = copier->context;
    const struct ir_instruction *leaf = ir_at(copier->from, value);
    return leaf->op == IR_ATTRIBUTE
               ? realiser->code.copies[realiser->graph->cells.items[leaf->immediate.bits]]
               : 0;
}

/* The old version may not have kept the early age, so assume that all steps were as long as dt. */
static ir_value estimate_early_age(struct realiser *realiser, ir_value age)
{
    struct ir_function *kernel = realiser->code.to;
    const ir_value dt = ir_leaf(kernel, IR_STATE, IR_FLOAT, STATE_DT);
    const ir_value bend = ir_copy_expression(&realiser->before, realiser->storage->bend.age);
    const ir_value steps = ir_unary(kernel, IR_FLOOR, ir_binary(kernel, IR_DIVIDE, bend, dt));
    const ir_value last = ir_binary(kernel, IR_MULTIPLY, steps, dt);
    return ir_binary(kernel, IR_MIN, ir_binary(kernel, IR_MAX, last, ir_float(kernel, 0)), age);
}

static ir_value take_back(struct realiser *realiser, ir_value value, ir_value rate,
                          ir_value seconds)
{
    struct ir_function *kernel = realiser->code.to;
    const ir_value change =
        ir_binary(kernel, IR_MULTIPLY, ir_copy_expression(&realiser->before, rate), seconds);
    return ir_binary(kernel, IR_SUBTRACT, value, change);
}

/* A ramp takes up from its present value, so its base is where it would have had to start. */
static struct ir_function *realise_adoption(struct lowering *lowering,
                                            const struct storage *storage)
{
    struct realiser realiser = {.graph = lower_adopt(lowering), .storage = storage};
    copy_graph(lowering, &realiser);
    struct ir_function *kernel = realiser.code.to;
    const ir_value *slots = realiser.graph->cells.items;
    realiser.before.replace = replace_by_input;
    const ir_value age = realiser.code.copies[slots[SLOT_AGE]];
    const ir_value early = storage->bend.is_early ? estimate_early_age(&realiser, age) : age;
    for (uint32_t i = 0; i < realiser.slot_count; i++) {
        const struct slot_plan *plan = &storage->slots[i];
        ir_value base =
            i == SLOT_EARLY_AGE && storage->bend.is_early ? early : realiser.code.copies[slots[i]];
        if (plan->late_rate)
            base = take_back(&realiser, base, plan->late_rate,
                             ir_binary(kernel, IR_SUBTRACT, age, early));
        if (plan->course == COURSE_RAMP)
            base = take_back(&realiser, base, plan->rate, plan->late_rate ? early : age);
        if (plan->column != ABSENT && !plan->is_alias)
            ir_effect(kernel, IR_STORE, plan->column, base, 0);
    }
    return kernel;
}

static uint32_t make_kernel(struct lowering *lowering, const struct storage *storage,
                            const struct graph *graph, struct layer_description *description)
{
    return graph && !lowering->has_given_up
               ? add_kernel(lowering, realise(lowering, storage, graph, description))
               : ABSENT;
}

const uint32_t *make_layer_kernels(struct lowering *lowering, struct layer_description *description)
{
    const struct layer *layer = lowering->layer;
    struct storage storage = plan_storage(lowering);
    assign_columns(lowering, &storage,
                   ir_finish(realise(lowering, &storage, layer->update, description)));
    description->column_count = storage.column_count;
    description->update = make_kernel(lowering, &storage, layer->update, description);
    for (uint32_t i = 0; i < layer->births.count; i++)
        *layer->births.items[i].kernel =
            make_kernel(lowering, &storage, layer->births.items[i].graph, description);
    for (uint32_t i = 0; i < layer->picks.count; i++) {
        const struct pick *pick = &layer->picks.items[i];
        struct handler_description handler = {
            .kind = HANDLER_PICK, .layer = layer->index, .address = pick->signal->address};
        handler.candidates = make_kernel(lowering, &storage, pick->candidates, description);
        handler.kernel = make_kernel(lowering, &storage, pick->handler, description);
        PUSH(lowering->arena, lowering->handlers, handler);
    }
    description->draw = make_kernel(lowering, &storage, lower_draw(lowering), description);
    description->read = make_kernel(lowering, &storage, lower_read(lowering), description);
    description->snapshot = make_kernel(
        lowering, &storage, layer->radii.count ? lower_snapshot(lowering) : NULL, description);
    description->lineage = make_kernel(
        lowering, &storage, layer->has_followers ? lower_lineage(lowering) : NULL, description);
    description->adopt =
        lowering->replaces ? add_kernel(lowering, realise_adoption(lowering, &storage)) : ABSENT;

    uint32_t *columns = NEW_ARRAY(lowering->arena, uint32_t, layer->scope->slots.count);
    for (uint32_t i = 0; i < layer->scope->slots.count; i++)
        columns[i] = storage.slots[i].column;
    return columns;
}
