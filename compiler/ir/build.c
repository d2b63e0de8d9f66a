#include "compiler/ir/build.h"

#include "base/hash.h"
#include "compiler/ir/arithmetic.h"
#include "compiler/ir/simplify.h"

struct ir_function *ir_create(struct arena *arena, const char *name)
{
    struct ir_function *function = NEW(arena, struct ir_function);
    function->arena = arena;
    function->name = name;
    PUSH(arena, function->code, (struct ir_instruction){.op = IR_NOTHING});
    return function;
}

/* A loop's later turns are not known yet, so ir_finish has the last word on rates. */
static enum ir_rate first_rate(const struct ir_function *function,
                               const struct ir_instruction *instruction)
{
    enum ir_rate rate = IR_INVARIANT;
    const enum ir_class class = ir_ops[instruction->op].class;
    if (class == IR_VARYING_LEAF || class == IR_SHADER || instruction->op == IR_CARRY)
        return IR_VARYING;
    for (unsigned i = 0; i < ir_ops[instruction->op].operands; i++)
        if (rate < ir_at(function, instruction->operands[i])->rate)
            rate = ir_at(function, instruction->operands[i])->rate;
    return rate;
}

/* The caller fills the instruction in place, since copying a struct that was just built stalls the
 * CPU. */
static struct ir_instruction *add_blank(struct ir_function *function)
{
    PUSH(function->arena, function->code, (struct ir_instruction){0});
    return &function->code.items[function->code.count - 1];
}

static ir_value place_last(struct ir_function *function)
{
    struct ir_instruction *last = &function->code.items[function->code.count - 1];
    last->region = last->op == IR_CONSTANT ? 0 : function->region;
    last->rate = first_rate(function, last);
    return function->code.count - 1;
}

ir_value ir_append(struct ir_function *function, struct ir_instruction instruction)
{
    *add_blank(function) = instruction;
    return place_last(function);
}

/* All that tells one leaf or pure value from another. An instruction has either a third operand or
 * an immediate, so those two share their bits. */
struct identity {
    uint64_t operands, rest;
};

static struct identity identify(enum ir_op op, enum ir_type type, ir_value a, ir_value b,
                                uint32_t third)
{
    return (struct identity){(uint64_t)b << 32 | a, (uint64_t)third << 32 | type << 8 | op};
}

static struct identity identity_of(const struct ir_instruction *instruction)
{
    return identify(instruction->op, instruction->type, instruction->operands[0],
                    instruction->operands[1],
                    instruction->operands[2] | instruction->immediate.bits);
}

static inline ir_value *known_entry(const struct ir_function *function, struct identity wanted)
{
    const uint32_t mask = function->known_capacity - 1;
    for (uint32_t index = (uint32_t)hash_number(wanted.operands * 0x9e3779b97f4a7c15U, wanted.rest);
         ; index++) {
        ir_value *entry = &function->known[index & mask];
        if (!*entry)
            return entry;
        const struct identity found = identity_of(ir_at(function, *entry));
        if (found.operands == wanted.operands && found.rest == wanted.rest)
            return entry;
    }
}

static void grow_known(struct ir_function *function)
{
    const ir_value *old = function->known;
    const uint32_t old_capacity = function->known_capacity;
    function->known_capacity = old_capacity ? old_capacity * 4 : 1024;
    function->known = NEW_ARRAY(function->arena, ir_value, function->known_capacity);
    for (uint32_t i = 0; i < old_capacity; i++)
        if (old[i])
            *known_entry(function, identity_of(ir_at(function, old[i]))) = old[i];
}

static ir_value intern(struct ir_function *function, enum ir_op op, enum ir_type type, ir_value a,
                       ir_value b, uint32_t third)
{
    if (function->known_count >= function->known_capacity / 2)
        grow_known(function);
    ir_value *entry = known_entry(function, identify(op, type, a, b, third));
    /* A value is out of reach once its region has ended. */
    if (*entry && !ir_at(function, ir_at(function, *entry)->region)->end)
        return *entry;
    function->known_count += !*entry;
    struct ir_instruction *added = add_blank(function);
    added->op = op;
    added->type = type;
    added->operands[0] = a;
    added->operands[1] = b;
    *(ir_ops[op].operands == 3 ? &added->operands[2] : &added->immediate.bits) = third;
    return *entry = place_last(function);
}

ir_value ir_constant(struct ir_function *function, enum ir_type type, scalar value)
{
    return intern(function, IR_CONSTANT, type, 0, 0, value.bits);
}

ir_value ir_float(struct ir_function *function, float value)
{
    return ir_constant(function, IR_FLOAT, (scalar){.real = value});
}

ir_value ir_int(struct ir_function *function, uint32_t bits)
{
    return ir_constant(function, IR_INT, (scalar){.bits = bits});
}

ir_value ir_bool(struct ir_function *function, bool value)
{
    return ir_constant(function, IR_BOOL, (scalar){.bits = value});
}

ir_value ir_leaf(struct ir_function *function, enum ir_op op, enum ir_type type, uint32_t index)
{
    return intern(function, op, type, 0, 0, index);
}

ir_value ir_fetch(struct ir_function *function, enum ir_type type, uint32_t table, ir_value index)
{
    if (table == TABLE_STATE && ir_is_constant(function, index))
        return ir_leaf(function, IR_STATE, type, ir_at(function, index)->immediate.bits);
    return intern(function, IR_FETCH, type, index, 0, table);
}

static enum ir_type result_type(const struct ir_function *function, enum ir_op op, ir_value a,
                                ir_value b)
{
    switch (op) {
    case IR_LESS:
    case IR_LESS_EQUAL:
    case IR_EQUAL:
        return IR_BOOL;
    case IR_TO_FLOAT:
    case IR_FROM_BITS:
        return IR_FLOAT;
    case IR_TRUNCATE:
    case IR_TO_BITS:
        return IR_INT;
    case IR_SELECT:
        return ir_at(function, b)->type;
    default:
        return ir_at(function, a)->type;
    }
}

static ir_value pure(struct ir_function *function, enum ir_op op, ir_value a, ir_value b,
                     ir_value c)
{
    struct ir_instruction instruction = {
        .op = op, .type = result_type(function, op, a, b), .operands = {a, b, c}};
    bool is_constant = true;
    for (unsigned i = 0; i < ir_ops[op].operands; i++)
        is_constant = is_constant && ir_is_constant(function, instruction.operands[i]);
    if (is_constant) {
        const scalar value =
            ir_compute(op, ir_at(function, a)->type, ir_at(function, a)->immediate,
                       ir_at(function, b)->immediate, ir_at(function, c)->immediate);
        return ir_constant(function, instruction.type, value);
    }
    const ir_value simpler = ir_simplify(function, &instruction);
    return simpler ? simpler
                   : intern(function, instruction.op, instruction.type, instruction.operands[0],
                            instruction.operands[1], instruction.operands[2]);
}

ir_value ir_unary(struct ir_function *function, enum ir_op op, ir_value a)
{
    return pure(function, op, a, 0, 0);
}

ir_value ir_binary(struct ir_function *function, enum ir_op op, ir_value a, ir_value b)
{
    return pure(function, op, a, b, 0);
}

ir_value ir_select(struct ir_function *function, ir_value condition, ir_value a, ir_value b)
{
    return pure(function, IR_SELECT, condition, a, b);
}

void ir_effect(struct ir_function *function, enum ir_op op, uint32_t index, ir_value a, ir_value b)
{
    ir_append(function,
              (struct ir_instruction){.op = op, .operands = {a, b}, .immediate = {index}});
}

ir_value ir_repeat(struct ir_function *function, const struct ir_instruction *model,
                   const ir_value operands[3])
{
    if (model->op == IR_FETCH)
        return ir_fetch(function, model->type, model->immediate.bits, operands[0]);
    if (ir_ops[model->op].class == IR_PURE)
        return pure(function, model->op, operands[0], operands[1], operands[2]);
    if (ir_ops[model->op].class == IR_SHADER)
        return intern(function, model->op, model->type, operands[0], operands[1],
                      operands[2] | model->immediate.bits);
    if (ir_ops[model->op].class != IR_EFFECT)
        return ir_leaf(function, model->op, model->type, model->immediate.bits);
    ir_effect(function, model->op, model->immediate.bits, operands[0], operands[1]);
    return 0;
}
