/* Gives each value of a kernel a register, and takes it back after the value's last use. */
#pragma once

#include "compiler/backend/evaluator/bytecode.h"

struct reg {
    uint32_t offset;
    bool is_varying;
};

struct registers {
    struct arena *arena;
    const struct ir_function *kernel;
    struct value_life *lives;
    ARRAY(uint32_t) vacant[2]; /* the offsets of uniform registers, and of varying ones */
    uint32_t frame_size;
};

struct registers begin_registers(struct arena *arena, const struct ir_function *kernel);

/* Whether the instruction only gives another name to its operand, whose register it shares. */
static inline bool is_alias(const struct ir_instruction *instruction)
{
    return instruction->op == IR_TO_BITS || instruction->op == IR_FROM_BITS ||
           instruction->op == IR_RESULT;
}

/* The value that is left when aliases are followed. */
ir_value origin_of(const struct registers *registers, ir_value value);

/* The register of an IF or a LOOP holds its mask. */
struct reg define_value(struct registers *registers, ir_value value);
struct reg register_of(const struct registers *registers, ir_value value);

/* Takes back the registers of the values that nothing after that instruction reads. */
void retire_values(struct registers *registers, ir_value instruction);

struct reg allocate_register(struct registers *registers, bool is_varying);
void free_register(struct registers *registers, struct reg reg);

/* The offset of that many scalars, which nothing else will use. */
uint32_t reserve_scalars(struct registers *registers, uint32_t count);
