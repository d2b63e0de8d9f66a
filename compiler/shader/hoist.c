#include "compiler/shader/hoist.h"

#include "compiler/ir/regions.h"
#include "compiler/shader/space.h"

static enum frequency higher(enum frequency a, enum frequency b)
{
    return a > b ? a : b;
}

static enum frequency own_frequency(const struct ir_instruction *instruction)
{
    const enum ir_class class = ir_ops[instruction->op].class;
    if (class == IR_SHADER || class == IR_EFFECT)
        return PER_PIXEL;
    if (instruction->op == IR_ATTRIBUTE)
        return PER_PARTICLE;
    return instruction->op == IR_STATE || instruction->op == IR_FETCH ? PER_SYSTEM : PER_PROGRAM;
}

static enum frequency frequency_of(const struct ir_function *function, ir_value value,
                                   const enum frequency *frequencies, struct hoisting_rules rules)
{
    const struct ir_instruction *instruction = ir_at(function, value);
    if (rules.space_in_extras && is_part_of_space(instruction))
        return PER_PARTICLE;
    enum frequency frequency = own_frequency(instruction);
    for (unsigned i = 0; i < ir_ops[instruction->op].operands; i++) {
        const struct ir_instruction *operand = ir_at(function, instruction->operands[i]);
        const bool is_interpolated =
            rules.interpolates && operand->op == IR_ATTRIBUTE && operand->type == IR_FLOAT;
        frequency =
            higher(frequency, is_interpolated ? PER_PIXEL : frequencies[instruction->operands[i]]);
    }
    const bool is_leaf = ir_ops[instruction->op].class < IR_PURE;
    return frequency < PER_PIXEL && rules.leaves_only[frequency] && !is_leaf ? PER_PIXEL
                                                                             : frequency;
}

/* A loop moves as a whole, so its carried values have the frequency of the highest value in it.
 * What does not depend on them can still move out by itself. */
static bool raise_loop(const struct ir_function *function, ir_value loop,
                       enum frequency *frequencies)
{
    /* Nothing folds a loop of constants, so it is run once for the system. */
    enum frequency highest = PER_SYSTEM;
    for (ir_value i = loop; i < ir_at(function, loop)->end; i++)
        highest = higher(highest, frequencies[i]);
    const bool has_risen = highest > frequencies[loop];
    frequencies[loop] = highest;
    return has_risen;
}

const enum frequency *find_frequencies(const struct ir_function *function,
                                       struct hoisting_rules rules)
{
    enum frequency *frequencies = NEW_ARRAY(function->arena, enum frequency, function->code.count);
    for (bool has_risen = true; has_risen;) {
        has_risen = false;
        for (ir_value i = 1; i < function->code.count; i++) {
            const struct ir_instruction *instruction = ir_at(function, i);
            const enum ir_op op = instruction->op;
            frequencies[i] = higher(frequencies[i], frequency_of(function, i, frequencies, rules));
            if (op == IR_END_LOOP)
                has_risen |= raise_loop(function, instruction->region, frequencies);
            if (op == IR_CARRY || op == IR_WHILE || op == IR_END_LOOP)
                frequencies[i] = higher(frequencies[i], frequencies[instruction->region]);
        }
    }
    return frequencies;
}

static ir_value copy_unguarded(const struct ir_instruction *model, const ir_value *copies,
                               struct ir_function *to)
{
    const ir_value operands[] = {copies[model->operands[0]], copies[model->operands[1]],
                                 copies[model->operands[2]]};
    switch (model->op) {
    case IR_IF:
    case IR_END_IF:
        return 0;
    case IR_MERGE:
        return ir_select(to, operands[0], operands[1], operands[2]);
    case IR_LOOP:
        return ir_begin_loop(to);
    case IR_WHILE:
        return ir_while(to, operands[0], model->immediate.bits);
    case IR_END_LOOP:
        ir_end_loop(to, copies[model->region], IR_PLAIN);
        return 0;
    default:
        return ir_ops[model->op].class == IR_CONTROL
                   ? ir_loop_step(to, model->op, operands[0], operands[1])
                   : ir_repeat(to, model, operands);
    }
}

const ir_value *hoist(const struct ir_function *function, const enum frequency *frequencies,
                      enum frequency most, struct ir_function *to)
{
    ir_value *copies = NEW_ARRAY(function->arena, ir_value, function->code.count);
    for (ir_value i = 1; i < function->code.count; i++)
        if (frequencies[i] <= most)
            copies[i] = copy_unguarded(ir_at(function, i), copies, to);
    return copies;
}
