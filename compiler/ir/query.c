#include "compiler/ir/query.h"

static ir_value pack(struct ir_function *function, const ir_value parts[3])
{
    if (!parts)
        return 0;
    const ir_value z = parts[2] ? parts[2] : ir_float(function, 0);
    return ir_repeat(function, &(struct ir_instruction){.op = IR_PACK, .type = IR_VECTOR},
                     (ir_value[]){parts[0], parts[1], z});
}

void ir_query(struct ir_function *function, uint32_t query, const ir_value first[3],
              const ir_value second[3], ir_value *answer, uint32_t count)
{
    const struct ir_instruction asking = {.op = IR_QUERY, .type = IR_VECTOR, .immediate = {query}};
    /* In two statements, as C does not say in which order initialisers run. */
    ir_value operands[3] = {pack(function, first)};
    operands[1] = pack(function, second);
    const ir_value vector = ir_repeat(function, &asking, operands);
    for (uint32_t i = 0; i < count; i++) {
        const struct ir_instruction part = {.op = IR_UNPACK, .type = IR_FLOAT, .immediate = {i}};
        answer[i] = ir_repeat(function, &part, (ir_value[3]){vector});
    }
}
