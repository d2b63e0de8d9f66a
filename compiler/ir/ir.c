#include "compiler/ir/ir.h"

#include "base/hash.h"

const struct ir_op_info ir_ops[] = {
#define X(name, operands, class, immediate) {#name, operands, class, immediate},
    IR_OPS(X)
#undef X
};

uint64_t ir_hash(uint64_t hash, const struct ir_function *kernel)
{
    _Static_assert(sizeof(struct ir_instruction) == 9 * sizeof(uint32_t),
                   "padding would be hashed");
    return hash_bytes(hash_number(hash, kernel->extent), kernel->code.items,
                      kernel->code.count * sizeof *kernel->code.items);
}

uint32_t ir_immediate_bound(const struct ir_function *kernel, enum ir_op first, enum ir_op last)
{
    uint32_t count = 0;
    for (ir_value i = 1; i < kernel->code.count; i++) {
        const struct ir_instruction *instruction = ir_at(kernel, i);
        if (instruction->op >= first && instruction->op <= last &&
            instruction->immediate.bits >= count)
            count = instruction->immediate.bits + 1;
    }
    return count;
}

scalar ir_identity(enum ir_op op, enum ir_type type)
{
    return reduction_identity((enum reduction)(op - IR_SUM), type != IR_FLOAT);
}
