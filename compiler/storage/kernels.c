#include "compiler/storage/kernels.h"

#include "compiler/ir/copy.h"
#include "compiler/storage/drift.h"
#include "runtime/program/description.h"

#include <math.h>

struct kernel_rewriter {
    const struct graph *graph;
    const struct storage *storage;
    struct ir_copier code;
    struct ir_copier before, after; /* of formulas, at the old age and at the new */
    ir_value *ramp_ends;            /* for values of the update, the formulas that replace them */
};

static ir_value new_early_age(const struct kernel_rewriter *rewriter)
{
    const struct storage *storage = rewriter->storage;
    const ir_value *copies = rewriter->code.copies;
    struct ir_function *kernel = rewriter->code.to;
    return ir_select(kernel, copies[storage->rate_change.is_early],
                     copies[rewriter->graph->new_age],
                     ir_leaf(kernel, IR_LOAD, IR_FLOAT, storage->slots[SLOT_EARLY_AGE].column));
}

static ir_value replace_base(struct ir_copier *copier, ir_value value)
{
    const struct kernel_rewriter *rewriter = copier->context;
    const struct ir_instruction *leaf = ir_at(copier->from, value);
    if (leaf->op != IR_ATTRIBUTE)
        return 0;
    if (leaf->immediate.bits == SLOT_AGE && copier == &rewriter->after)
        return rewriter->code.copies[rewriter->graph->new_age];
    if (leaf->immediate.bits == SLOT_EARLY_AGE && copier == &rewriter->after)
        return new_early_age(rewriter);
    const struct slot_plan *plan = &rewriter->storage->slots[leaf->immediate.bits];
    if (plan->column != ABSENT)
        return ir_leaf(copier->to, IR_LOAD, leaf->type, plan->column);
    return ir_copy_expression(copier, plan->recomputed);
}

static ir_value replace_slot(struct ir_copier *copier, ir_value value)
{
    struct kernel_rewriter *rewriter = copier->context;
    const struct ir_instruction *leaf = ir_at(copier->from, value);
    if (leaf->op == IR_ATTRIBUTE)
        return ir_copy_expression(&rewriter->before,
                                  rewriter->storage->slots[leaf->immediate.bits].formula);
    if (rewriter->ramp_ends[value])
        return ir_copy_expression(&rewriter->after, rewriter->ramp_ends[value]);
    return rewriter->graph->kind == GRAPH_UPDATE && rewriter->storage->may_grow_old
               ? without_drift(rewriter->storage, copier, value)
               : 0;
}

static void copy_graph(struct kernel_rewriter *rewriter)
{
    const struct graph *graph = rewriter->graph;
    const struct storage *storage = rewriter->storage;
    struct ir_function *kernel = ir_create(graph->ir->arena, graph->ir->name);
    kernel->extent = graph->ir->extent;
    rewriter->code =
        ir_copier(graph->ir, kernel, graph->kind == GRAPH_BIRTH ? NULL : replace_slot, rewriter);
    rewriter->before = ir_copier(storage->formulas, kernel, replace_base, rewriter);
    rewriter->after = ir_copier(storage->formulas, kernel, replace_base, rewriter);
    rewriter->before.depth_limit = rewriter->after.depth_limit = UINT32_MAX;
    rewriter->ramp_ends = NEW_ARRAY(graph->ir->arena, ir_value, graph->ir->code.count);
    for (uint32_t i = 0; graph->kind == GRAPH_UPDATE && i < storage->code->slot_count; i++)
        if (storage->slots[i].class == STORAGE_RAMP)
            rewriter->ramp_ends[graph->outputs[i]] = storage->slots[i].formula;
    ir_copy_function(&rewriter->code);
}

static void store_slots(const struct kernel_rewriter *rewriter)
{
    const struct graph *graph = rewriter->graph;
    for (uint32_t i = 0; i < rewriter->storage->code->slot_count; i++) {
        const struct slot_plan *plan = &rewriter->storage->slots[i];
        const bool has_changed = plan->class == STORAGE_FREE && !leaves_alone(graph, i);
        if (graph->kind == GRAPH_BIRTH ? plan->column != ABSENT && !plan->is_alias : has_changed)
            ir_effect(rewriter->code.to, IR_STORE, plan->column,
                      rewriter->code.copies[graph->outputs[i]], 0);
    }
}

struct ir_function *kernel_of(struct storage *storage, const struct graph *graph)
{
    struct kernel_rewriter rewriter = {.graph = graph, .storage = storage};
    copy_graph(&rewriter);
    struct ir_function *kernel = rewriter.code.to;
    const ir_value extent = rewriter.code.copies[graph->extent];
    if (ir_is_constant(kernel, extent))
        storage->fixed_extent = fmaxf(storage->fixed_extent, ir_at(kernel, extent)->immediate.real);
    else if (extent)
        ir_effect(kernel, IR_HIGHEST, RESULT_EXTENT, extent, rewriter.code.copies[graph->survives]);
    store_slots(&rewriter);
    if (graph->kind == GRAPH_UPDATE && storage->rate_change.is_early)
        ir_effect(kernel, IR_STORE, storage->slots[SLOT_EARLY_AGE].column, new_early_age(&rewriter),
                  0);
    return kernel;
}

static ir_value replace_by_input(struct ir_copier *copier, ir_value value)
{
    const struct kernel_rewriter *rewriter = copier->context;
    const struct ir_instruction *leaf = ir_at(copier->from, value);
    return leaf->op == IR_ATTRIBUTE
               ? rewriter->code.copies[rewriter->graph->outputs[leaf->immediate.bits]]
               : 0;
}

/* The old version may not have kept the early age, so assume that all steps were as long as dt. */
static ir_value estimate_early_age(struct kernel_rewriter *rewriter, ir_value age)
{
    struct ir_function *kernel = rewriter->code.to;
    const ir_value dt = ir_leaf(kernel, IR_STATE, IR_FLOAT, STATE_DT);
    const ir_value change =
        ir_copy_expression(&rewriter->before, rewriter->storage->rate_change.age);
    const ir_value steps = ir_floor(kernel, ir_divide(kernel, change, dt));
    const ir_value last = ir_multiply(kernel, steps, dt);
    return ir_min(kernel, ir_max(kernel, last, ir_float(kernel, 0)), age);
}

static ir_value rewind_ramp(struct kernel_rewriter *rewriter, ir_value value, ir_value rate,
                            ir_value seconds)
{
    struct ir_function *kernel = rewriter->code.to;
    const ir_value change =
        ir_multiply(kernel, ir_copy_expression(&rewriter->before, rate), seconds);
    return ir_subtract(kernel, value, change);
}

/* A ramp goes on from its present value, so its base is the birth value that would lead there. */
struct ir_function *adoption_kernel_of(const struct storage *storage, const struct graph *graph)
{
    struct kernel_rewriter rewriter = {.graph = graph, .storage = storage};
    copy_graph(&rewriter);
    struct ir_function *kernel = rewriter.code.to;
    const ir_value *slots = graph->outputs;
    rewriter.before.replace = replace_by_input;
    const ir_value age = rewriter.code.copies[slots[SLOT_AGE]];
    const ir_value early = storage->rate_change.is_early ? estimate_early_age(&rewriter, age) : age;
    for (uint32_t i = 0; i < storage->code->slot_count; i++) {
        const struct slot_plan *plan = &storage->slots[i];
        ir_value base = i == SLOT_EARLY_AGE && storage->rate_change.is_early
                            ? early
                            : rewriter.code.copies[slots[i]];
        if (plan->late_rate)
            base = rewind_ramp(&rewriter, base, plan->late_rate, ir_subtract(kernel, age, early));
        if (plan->class == STORAGE_RAMP)
            base = rewind_ramp(&rewriter, base, plan->rate, plan->late_rate ? early : age);
        if (plan->column != ABSENT && !plan->is_alias)
            ir_effect(kernel, IR_STORE, plan->column, base, 0);
    }
    return kernel;
}
