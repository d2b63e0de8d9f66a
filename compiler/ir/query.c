#include "compiler/ir/query.h"

void ir_query(struct ir_function *function, uint32_t query, const ir_value arguments[3],
              ir_value *answer, uint32_t count)
{
    ir_value vector = 0;
    if (arguments) {
        const ir_value z = arguments[2] ? arguments[2] : ir_float(function, 0);
        vector = ir_repeat(function, &(struct ir_instruction){.op = IR_PACK, .type = IR_VECTOR},
                           (ir_value[]){arguments[0], arguments[1], z});
    }
    const struct ir_instruction asking = {.op = IR_QUERY, .type = IR_VECTOR, .immediate = {query}};
    vector = ir_repeat(function, &asking, (ir_value[3]){vector});
    for (uint32_t i = 0; i < count; i++) {
        const struct ir_instruction part = {.op = IR_UNPACK, .type = IR_FLOAT, .immediate = {i}};
        answer[i] = ir_repeat(function, &part, (ir_value[3]){vector});
    }
}
