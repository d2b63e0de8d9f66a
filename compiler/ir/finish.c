#include "compiler/ir/finish.h"

#include "compiler/ir/sink.h"

struct finisher {
    struct ir_function function; /* a copy, whose rates change */
    bool *is_live;
    ir_value *partner; /* a LOOP's WHILE, a CARRY's NEXT */
    bool *has_result;  /* of a CARRY */
    ARRAY(ir_value) pending;
};

static void keep(struct finisher *finisher, ir_value value)
{
    if (!value || finisher->is_live[value])
        return;
    finisher->is_live[value] = true;
    PUSH(finisher->function.arena, finisher->pending, value);
}

static void keep_effects(struct finisher *finisher)
{
    const struct ir_function *function = &finisher->function;
    for (ir_value i = 1; i < function->code.count; i++) {
        const struct ir_instruction *instruction = ir_at(function, i);
        if (instruction->end && instruction->immediate.bits == IR_ABANDONED)
            i = instruction->end;
        else if (instruction->op == IR_WHILE)
            finisher->partner[instruction->region] = i;
        else if (instruction->op == IR_NEXT)
            finisher->partner[instruction->operands[0]] = i;
        else if (ir_ops[instruction->op].class == IR_EFFECT)
            keep(finisher, i);
    }
}

static void keep_what_is_needed(struct finisher *finisher)
{
    while (finisher->pending.count) {
        const ir_value value = finisher->pending.items[--finisher->pending.count];
        const struct ir_instruction *instruction = ir_at(&finisher->function, value);
        for (unsigned i = 0; i < ir_ops[instruction->op].operands; i++)
            keep(finisher, instruction->operands[i]);
        keep(finisher, instruction->region);
        keep(finisher, instruction->end);
        keep(finisher, finisher->partner[value]);
        if (instruction->op == IR_MERGE)
            keep(finisher, instruction->immediate.bits);
        if (instruction->op == IR_RESULT)
            finisher->has_result[instruction->operands[0]] = true;
    }
}

static enum ir_rate faster(enum ir_rate a, enum ir_rate b)
{
    return a > b ? a : b;
}

static enum ir_rate rate_of(const struct finisher *finisher, ir_value value, const bool *is_cold)
{
    const struct ir_function *function = &finisher->function;
    const struct ir_instruction *instruction = ir_at(function, value);
    const enum ir_class class = ir_ops[instruction->op].class;
    if (class == IR_VARYING_LEAF || class == IR_SHADER)
        return IR_VARYING;
    enum ir_rate rate =
        class >= IR_CONTROL || is_cold[instruction->region] ? IR_UNIFORM : IR_INVARIANT;
    for (unsigned i = 0; i < ir_ops[instruction->op].operands; i++)
        rate = faster(rate, ir_at(function, instruction->operands[i])->rate);
    rate = faster(rate, ir_at(function, finisher->partner[value])->rate);
    /* Lanes that leave a loop at different turns leave with different values. */
    if (finisher->has_result[value])
        rate = faster(rate, ir_at(function, instruction->region)->rate);
    return instruction->op == IR_LEAST_LANE && rate == IR_VARYING ? IR_UNIFORM : rate;
}

/* Rates only rise, and only a loop can make an earlier one rise, so this ends soon. */
static void settle_rates(struct finisher *finisher)
{
    struct ir_function *function = &finisher->function;
    bool *is_cold = NEW_ARRAY(function->arena, bool, function->code.count);
    for (ir_value i = 1; i < function->code.count; i++) {
        struct ir_instruction *instruction = &function->code.items[i];
        instruction->rate = IR_INVARIANT;
        is_cold[i] = instruction->end &&
                     (instruction->immediate.bits == IR_COLD || is_cold[instruction->region]);
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (ir_value i = 1; i < function->code.count; i++) {
            const enum ir_rate rate =
                finisher->is_live[i] ? rate_of(finisher, i, is_cold) : IR_INVARIANT;
            changed |= rate != ir_at(function, i)->rate;
            function->code.items[i].rate = rate;
        }
    }
}

/* The instructions named in `order`, in that order, renumbered. */
static struct ir_function *reorder(const struct ir_function *function, const ir_value *order,
                                   uint32_t count)
{
    struct arena *arena = function->arena;
    ir_value *numbers = NEW_ARRAY(arena, ir_value, function->code.count);
    for (uint32_t i = 0; i < count; i++)
        numbers[order[i]] = i + 1;

    struct ir_function *result = NEW(arena, struct ir_function);
    *result = (struct ir_function){
        .arena = arena, .name = function->name, .extent = function->extent, .body = 1};
    result->code.items = NEW_ARRAY(arena, struct ir_instruction, count + 1);
    result->code.count = result->code.capacity = count + 1;
    for (uint32_t i = 0; i < count; i++) {
        struct ir_instruction instruction = *ir_at(function, order[i]);
        for (unsigned k = 0; k < ir_ops[instruction.op].operands; k++)
            instruction.operands[k] = numbers[instruction.operands[k]];
        instruction.region = instruction.rate == IR_INVARIANT ? 0 : numbers[instruction.region];
        instruction.end = numbers[instruction.end];
        if (instruction.op == IR_MERGE)
            instruction.immediate.bits = numbers[instruction.immediate.bits];
        result->code.items[i + 1] = instruction;
        result->body += instruction.rate == IR_INVARIANT;
    }
    return result;
}

struct ir_function *ir_finish(const struct ir_function *function)
{
    struct arena *arena = function->arena;
    const uint32_t size = function->code.count;
    struct finisher finisher = {.function = *function,
                                .is_live = NEW_ARRAY(arena, bool, size),
                                .partner = NEW_ARRAY(arena, ir_value, size),
                                .has_result = NEW_ARRAY(arena, bool, size)};
    finisher.function.code.items =
        arena_copy(arena, function->code.items, size, sizeof *function->code.items);
    keep_effects(&finisher);
    keep_what_is_needed(&finisher);
    settle_rates(&finisher);

    ir_value *order = NEW_ARRAY(arena, ir_value, size);
    uint32_t count = 0;
    for (ir_value i = 1; i < size; i++)
        if (finisher.is_live[i] && ir_at(&finisher.function, i)->rate == IR_INVARIANT)
            order[count++] = i;
    for (ir_value i = 1; i < size; i++)
        if (finisher.is_live[i] && ir_at(&finisher.function, i)->rate != IR_INVARIANT)
            order[count++] = i;
    struct ir_function *kernel = reorder(&finisher.function, order, count);
    return reorder(kernel, order, ir_sink_columns(kernel, order));
}
