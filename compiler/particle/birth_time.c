#include "compiler/particle/birth_time.h"

ir_value moment_of_birth(struct model *model)
{
    struct ir_function *ir = model->code.ir;
    const ir_value clock = ir_leaf(ir, IR_STATE, IR_FLOAT, model->scope->address + LAYER_TIME);
    const ir_value lag = ir_leaf(ir, IR_INPUT, IR_FLOAT, BIRTH_LAG);
    return ir_max(ir, ir_subtract(ir, clock, lag), ir_float(ir, 0));
}

enum { NEEDS_TIME = 1, NEEDS_DT = 2 };

enum time_use use_of_time(const struct model *model)
{
    const struct ir_function *ir = model->code.ir;
    uint8_t *needs = NEW_ARRAY(model->arena, uint8_t, ir->code.count);
    needs[model->time] = NEEDS_TIME;
    needs[model->graph->dt] = NEEDS_DT;
    unsigned all = 0;
    for (ir_value i = model->time + 1; i < ir->code.count; i++) {
        const struct ir_instruction *instruction = ir_at(ir, i);
        for (unsigned k = 0; k < ir_ops[instruction->op].operands; k++)
            needs[i] |= needs[instruction->operands[k]];
        if (needs[i] == (NEEDS_TIME | NEEDS_DT) &&
            (instruction->op == IR_ADD || instruction->op == IR_SUBTRACT))
            return TIME_CORRECTED;
        all |= needs[i];
    }
    for (uint32_t i = 0; i < model->code.cells.values.count; i++)
        all |= needs[get_cell(&model->code, i)];
    return all & NEEDS_TIME ? TIME_USED : TIME_UNUSED;
}
