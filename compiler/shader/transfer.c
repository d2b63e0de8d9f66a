#include "compiler/shader/transfer.h"

#include "compiler/ir/build.h"

enum { HALF_BITS = 16 };

static const struct transferred *find(const struct transfer *transfer, ir_value value)
{
    for (uint32_t i = 0; i < transfer->values.count; i++)
        if (transfer->values.items[i].value == value)
            return &transfer->values.items[i];
    return NULL;
}

void transfer_add(struct transfer *transfer, ir_value value)
{
    struct ir_function *ir = transfer->kernel;
    if (find(transfer, value))
        return;
    PUSH(ir->arena, transfer->values, (struct transferred){value, transfer->floats.count});
    if (ir_at(ir, value)->type == IR_BOOL) {
        value = ir_select(ir, value, ir_float(ir, 1), ir_float(ir, 0));
    } else if (ir_at(ir, value)->type == IR_INT) {
        const ir_value low = ir_to_float(ir, ir_and(ir, value, ir_int(ir, UINT16_MAX)));
        PUSH(ir->arena, transfer->floats, low);
        value = ir_to_float(ir, ir_binary(ir, IR_SHIFT_RIGHT, value, ir_int(ir, HALF_BITS)));
    }
    PUSH(ir->arena, transfer->floats, value);
}

static ir_value receive_whole(struct ir_function *ir, enum ir_op leaf, uint32_t place)
{
    return ir_truncate(ir, ir_add(ir, ir_leaf(ir, leaf, IR_FLOAT, place), ir_float(ir, 0.5F)));
}

ir_value transfer_receive(const struct transfer *transfer, ir_value value,
                          struct ir_function *shader, enum ir_op leaf)
{
    const uint32_t place = find(transfer, value)->place;
    const enum ir_type type = ir_at(transfer->kernel, value)->type;
    if (type == IR_INT) {
        const ir_value low = receive_whole(shader, leaf, place);
        const ir_value high = receive_whole(shader, leaf, place + 1);
        return ir_or(shader, low,
                     ir_binary(shader, IR_SHIFT_LEFT, high, ir_int(shader, HALF_BITS)));
    }
    const ir_value real = ir_leaf(shader, leaf, IR_FLOAT, place);
    return type == IR_BOOL ? ir_less(shader, ir_float(shader, 0.5F), real) : real;
}

uint32_t transfer_send(const struct transfer *transfer, uint32_t first_field)
{
    struct ir_function *ir = transfer->kernel;
    const uint32_t count = (transfer->floats.count + 3) / 4 * 4;
    for (uint32_t i = 0; i < count; i++)
        ir_effect(ir, IR_OUTPUT, first_field + i,
                  i < transfer->floats.count ? transfer->floats.items[i] : ir_float(ir, 0), 0);
    return count;
}
