#include "compiler/backend/evaluator/registers.h"

struct value_life {
    struct reg reg;
    bool is_defined;
    ir_value origin;
    ir_value last_use;      /* past the kernel's end for a value that every block reads */
    ir_value first_retired; /* a list of the values whose last use is this instruction */
    ir_value next_retired;
};

/* A loop reads what was made before it again at each turn, as the body does at each block. */
static ir_value end_of_use(const struct ir_function *kernel, ir_value value, ir_value user)
{
    if (value < kernel->body && user >= kernel->body)
        return kernel->code.count;
    ir_value end = user;
    for (ir_value region = ir_at(kernel, user)->region; region > value;
         region = ir_at(kernel, region)->region)
        if (ir_at(kernel, region)->op == IR_LOOP)
            end = ir_at(kernel, region)->end;
    return end;
}

static void note_use(const struct registers *registers, ir_value value, ir_value user)
{
    const ir_value origin = origin_of(registers, value);
    const ir_value end = end_of_use(registers->kernel, origin, user);
    if (registers->lives[origin].last_use < end)
        registers->lives[origin].last_use = end;
}

static void note_uses(const struct registers *registers, ir_value value)
{
    const struct ir_instruction *instruction = ir_at(registers->kernel, value);
    struct value_life *life = &registers->lives[value];
    life->origin = is_alias(instruction) ? origin_of(registers, instruction->operands[0]) : value;
    life->last_use = instruction->end ? instruction->end : value;
    /* All of a loop's carried values change together, at its end. */
    const ir_value user =
        instruction->op == IR_NEXT ? ir_at(registers->kernel, instruction->region)->end : value;
    for (unsigned i = 0; i < ir_ops[instruction->op].operands; i++)
        note_use(registers, instruction->operands[i], user);
    if (instruction->op == IR_MERGE)
        note_use(registers, instruction->immediate.bits, user);
}

struct registers begin_registers(struct arena *arena, const struct ir_function *kernel)
{
    const uint32_t count = kernel->code.count;
    struct value_life *lives = NEW_ARRAY(arena, struct value_life, count + 1);
    /* An instruction's unused operands name the start of the frame. */
    const struct registers registers = {arena, kernel, lives, .frame_size = GROUP_LANES};
    for (ir_value i = 1; i < count; i++)
        note_uses(&registers, i);
    for (ir_value i = 1; i < count; i++) {
        lives[i].next_retired = lives[lives[i].last_use].first_retired;
        lives[lives[i].last_use].first_retired = i;
    }
    return registers;
}

ir_value origin_of(const struct registers *registers, ir_value value)
{
    return registers->lives[value].origin;
}

struct reg define_value(struct registers *registers, ir_value value)
{
    struct value_life *life = &registers->lives[value];
    life->is_defined = true;
    life->reg = allocate_register(registers, ir_is_varying(registers->kernel, value));
    return life->reg;
}

struct reg register_of(const struct registers *registers, ir_value value)
{
    return registers->lives[origin_of(registers, value)].reg;
}

void retire_values(struct registers *registers, ir_value instruction)
{
    const struct value_life *lives = registers->lives;
    for (ir_value i = lives[instruction].first_retired; i; i = lives[i].next_retired)
        if (lives[i].is_defined)
            free_register(registers, lives[i].reg);
}

struct reg allocate_register(struct registers *registers, bool is_varying)
{
    uint32_t *count = &registers->vacant[is_varying].count;
    return (struct reg){*count ? registers->vacant[is_varying].items[--*count]
                               : reserve_scalars(registers, is_varying ? BLOCK_LANES : GROUP_LANES),
                        is_varying};
}

void free_register(struct registers *registers, struct reg reg)
{
    PUSH(registers->arena, registers->vacant[reg.is_varying], reg.offset);
}

uint32_t reserve_scalars(struct registers *registers, uint32_t count)
{
    const uint32_t offset = registers->frame_size;
    registers->frame_size += (count + GROUP_LANES - 1) / GROUP_LANES * GROUP_LANES;
    return offset;
}
