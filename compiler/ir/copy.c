#include "compiler/ir/copy.h"

#include "compiler/ir/regions.h"

enum { MAX_EXPRESSION_DEPTH = 200 };

struct ir_copier ir_copier(const struct ir_function *from, struct ir_function *to,
                           ir_value (*replace)(struct ir_copier *, ir_value), void *context)
{
    return (struct ir_copier){.from = from,
                              .to = to,
                              .copies = NEW_ARRAY(to->arena, ir_value, from->code.count),
                              .replace = replace,
                              .context = context,
                              .depth_limit = MAX_EXPRESSION_DEPTH};
}

static ir_value copy_from_operands(struct ir_copier *copier, struct ir_instruction model)
{
    if (model.op == IR_MERGE)
        model.op = IR_SELECT;
    copier->failed |= ir_ops[model.op].class == IR_CONTROL || copier->depth == copier->depth_limit;
    ir_value operands[3] = {0};
    copier->depth++;
    for (unsigned i = 0; i < ir_ops[model.op].operands; i++)
        operands[i] = ir_copy_expression(copier, model.operands[i]);
    copier->depth--;
    return copier->failed ? 0 : ir_repeat(copier->to, &model, operands);
}

ir_value ir_copy_expression(struct ir_copier *copier, ir_value value)
{
    ir_value *copy = &copier->copies[value];
    if (!*copy && !copier->failed && copier->replace)
        *copy = copier->replace(copier, value);
    if (!*copy && !copier->failed)
        *copy = copy_from_operands(copier, *ir_at(copier->from, value));
    return copier->failed ? 0 : *copy;
}

static ir_value copy_instruction(struct ir_copier *copier, ir_value value, struct ir_if *branches)
{
    const struct ir_instruction *model = ir_at(copier->from, value);
    ir_value operands[3] = {0};
    for (unsigned i = 0; i < ir_ops[model->op].operands; i++)
        operands[i] = copier->copies[model->operands[i]];
    switch (model->op) {
    case IR_NOTHING:
        return 0;
    case IR_IF:
        branches[value] = ir_begin_if(copier->to, operands[0], model->immediate.bits);
        return 0;
    case IR_END_IF:
        ir_end_if(copier->to, &branches[model->region]);
        return 0;
    case IR_MERGE:
        return ir_merge(copier->to, &branches[model->immediate.bits], operands[1], operands[2]);
    case IR_LOOP:
        return ir_begin_loop(copier->to);
    case IR_END_LOOP:
        ir_end_loop(copier->to, copier->copies[model->region], IR_PLAIN);
        return 0;
    case IR_WHILE:
        return ir_while(copier->to, operands[0], model->immediate.bits);
    case IR_CARRY:
    case IR_NEXT:
    case IR_RESULT:
        return ir_loop_step(copier->to, model->op, operands[0], operands[1]);
    default:
        return ir_repeat(copier->to, model, operands);
    }
}

void ir_copy_function(struct ir_copier *copier)
{
    const struct ir_function *from = copier->from;
    struct ir_if *branches = NEW_ARRAY(copier->to->arena, struct ir_if, from->code.count);
    ir_value skip_until = 0;
    for (ir_value i = 1; i < from->code.count; i++) {
        const struct ir_instruction *model = ir_at(from, i);
        if (i > skip_until && model->end && model->immediate.bits == IR_ABANDONED)
            skip_until = model->end;
        /* A constant belongs to no region, wherever it was first needed. */
        if (copier->copies[i] || (i <= skip_until && model->op != IR_CONSTANT))
            continue;
        /* A stand-in may take instructions of its own, which cannot come between merges. */
        const bool is_replaceable = copier->replace && ir_ops[model->op].class < IR_CONTROL;
        copier->copies[i] = is_replaceable ? copier->replace(copier, i) : 0;
        if (!copier->copies[i])
            copier->copies[i] = copy_instruction(copier, i, branches);
    }
}
