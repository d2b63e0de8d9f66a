#include "compiler/image/metering.h"

#include "compiler/ir/finish.h"
#include "compiler/ir/regions.h"

struct meter {
    const struct ir_function *from;
    struct ir_function *to;
    ir_value *copies;
    ir_value *entry_totals; /* for an IF, the total before it; for a LOOP, the total's CARRY */
    ir_value total;
    uint32_t uncounted; /* operations copied since the total was last added to */
};

static void add_uncounted(struct meter *meter)
{
    if (meter->uncounted == 0)
        return;
    /* Appended as it is, since ir_add might reuse a sum from a region that has ended. */
    const ir_value amount = ir_append(
        meter->to, (struct ir_instruction){.op = IR_CONSTANT,
                                           .type = IR_FLOAT,
                                           .immediate = {.real = (float)meter->uncounted}});
    meter->total = ir_append(
        meter->to, (struct ir_instruction){
                       .op = IR_ADD, .type = IR_FLOAT, .operands = {meter->total, amount}});
    meter->uncounted = 0;
}

/* Unlike ir_copy_function, this folds nothing, so the regions stay as they are. */
static ir_value copy_instruction(struct meter *meter, ir_value value)
{
    struct ir_instruction copy = *ir_at(meter->from, value);
    for (unsigned i = 0; i < ir_ops[copy.op].operands; i++)
        copy.operands[i] = meter->copies[copy.operands[i]];
    if (copy.op == IR_MERGE)
        copy.immediate.bits = meter->copies[copy.immediate.bits];
    return meter->copies[value] = ir_append(meter->to, copy);
}

static void open_region(struct meter *meter, ir_value value)
{
    meter->to->region = copy_instruction(meter, value);
    if (ir_at(meter->from, value)->op == IR_LOOP)
        meter->total = ir_loop_step(meter->to, IR_CARRY, meter->total, 0);
    meter->entry_totals[value] = meter->total;
}

static void close_region(struct meter *meter, ir_value value)
{
    struct ir_function *to = meter->to;
    const ir_value opening = ir_at(meter->from, value)->region, start = meter->copies[opening];
    const ir_value entry_total = meter->entry_totals[opening];
    const bool is_loop = ir_at(to, start)->op == IR_LOOP;
    if (is_loop)
        ir_loop_step(to, IR_NEXT, entry_total, meter->total);
    const ir_value end = copy_instruction(meter, value);
    to->code.items[start].end = end;
    to->region = ir_at(to, start)->region;
    const struct ir_if branch = {ir_at(to, start)->operands[0], start};
    meter->total = is_loop ? ir_loop_step(to, IR_RESULT, entry_total, 0)
                           : ir_merge(to, &branch, meter->total, entry_total);
}

const struct ir_function *add_meter(const struct ir_function *kernel, uint32_t field)
{
    struct meter meter = {.from = kernel,
                          .to = ir_create(kernel->arena, kernel->name),
                          .copies = NEW_ARRAY(kernel->arena, ir_value, kernel->code.count),
                          .entry_totals = NEW_ARRAY(kernel->arena, ir_value, kernel->code.count)};
    meter.total = ir_float(meter.to, 0);
    for (ir_value i = 1; i < kernel->code.count; i++) {
        const enum ir_op op = ir_at(kernel, i)->op;
        if (ir_ops[op].class == IR_CONTROL)
            add_uncounted(&meter);
        else if (i >= kernel->body)
            meter.uncounted++;
        if (op == IR_IF || op == IR_LOOP)
            open_region(&meter, i);
        else if (op == IR_END_IF || op == IR_END_LOOP)
            close_region(&meter, i);
        else
            copy_instruction(&meter, i);
    }
    add_uncounted(&meter);
    ir_effect(meter.to, IR_OUTPUT, field, meter.total, 0);
    return ir_finish(meter.to);
}
