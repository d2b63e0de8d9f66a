#include "compiler/backend/evaluator/assembler.h"

#include "compiler/backend/evaluator/registers.h"

/* What an IF or a LOOP needs until its end. */
struct region_entry {
    struct reg outer_mask;
    struct reg outer_groups; /* of a varying region */
    uint32_t head;           /* where each turn of a loop starts */
    uint32_t exit;           /* the instruction that jumps to the region's end */
};

struct assembler {
    struct arena *arena;
    const struct ir_function *kernel;
    struct registers registers;
    ARRAY(struct instruction) code;
    struct region_entry *regions;
    struct reg mask;    /* the lanes that hold a particle, and are on this path */
    struct reg *totals; /* by the index of the result */
    uint32_t occurrences, occurrence_size;
};

/* Stands for an operand that is not used, and for a target that is not in the frame. */
static const struct reg NONE = {0, false}, ELSEWHERE = {0, true};

static uint8_t step_of(struct reg reg)
{
    return reg.is_varying ? GROUP_LANES : 0;
}

static struct instruction *add(struct assembler *assembler, enum opcode opcode, struct reg target,
                               struct reg a, struct reg b, struct reg c)
{
    PUSH(assembler->arena, assembler->code,
         (struct instruction){(uint8_t)opcode, step_of(target), step_of(a), step_of(b), step_of(c),
                              target.offset, a.offset, b.offset, c.offset, .immediate = 0});
    return &assembler->code.items[assembler->code.count - 1];
}

static struct instruction *add_unary(struct assembler *assembler, enum opcode opcode,
                                     struct reg target, struct reg a)
{
    return add(assembler, opcode, target, a, NONE, NONE);
}

static struct reg operand_of(const struct assembler *assembler, ir_value value, unsigned index)
{
    return register_of(&assembler->registers, ir_at(assembler->kernel, value)->operands[index]);
}

/* ---- Values -------------------------------------------------------------------------------- */

static enum opcode opcode_of_value(const struct ir_function *kernel,
                                   const struct ir_instruction *instruction)
{
    static const uint8_t reads[] = {
        [IR_CONSTANT] = OP_CONSTANT, [IR_ARGUMENT] = OP_ARGUMENT, [IR_STATE] = OP_STATE,
        [IR_LANE] = OP_LANE,         [IR_LOAD] = OP_LOAD,         [IR_INPUT] = OP_INPUT,
        [IR_FETCH] = OP_FETCH};
    static const uint8_t pure[][2] = {
#define X(name, type, member, value) [IR_##name][IR_##type == IR_FLOAT] = OP_##name##_##type,
        PURE_OPCODES(X)
#undef X
    };
    if (instruction->op <= IR_FETCH)
        return reads[instruction->op];
    if (instruction->op == IR_LEAST_LANE)
        return OP_LEAST_LANE;
    return pure[instruction->op][ir_at(kernel, instruction->operands[0])->type == IR_FLOAT];
}

static void add_value(struct assembler *assembler, ir_value value)
{
    const struct ir_instruction *instruction = ir_at(assembler->kernel, value);
    const uint32_t bits = instruction->immediate.bits;
    add(assembler, opcode_of_value(assembler->kernel, instruction),
        define_value(&assembler->registers, value), operand_of(assembler, value, 0),
        operand_of(assembler, value, 1), operand_of(assembler, value, 2))
        ->immediate = instruction->type == IR_BOOL ? 0 - bits : bits;
}

/* ---- Effects ------------------------------------------------------------------------------- */

static struct total total_of(const struct ir_function *kernel, ir_value value)
{
    const struct ir_instruction *reduction = ir_at(kernel, value);
    return (struct total){(uint16_t)reduction->immediate.bits, (uint8_t)(reduction->op - IR_SUM),
                          ir_at(kernel, reduction->operands[0])->type != IR_FLOAT};
}

static void begin_total(struct assembler *assembler, ir_value value)
{
    const struct total total = total_of(assembler->kernel, value);
    const struct reg lanes = {reserve_scalars(&assembler->registers, MAX_LANES), true};
    assembler->totals[total.result] = lanes;
    add_unary(assembler, OP_CONSTANT, lanes, NONE)->immediate =
        reduction_identity(total.reduction, total.is_integer).bits;
}

static void add_to_total(struct assembler *assembler, ir_value value)
{
    const struct total total = total_of(assembler->kernel, value);
    add(assembler, OP_REDUCE, assembler->totals[total.result], operand_of(assembler, value, 0),
        operand_of(assembler, value, 1), assembler->mask)
        ->total = total;
}

static void finish_total(struct assembler *assembler, ir_value value)
{
    const struct total total = total_of(assembler->kernel, value);
    add_unary(assembler, OP_FINISH_TOTAL, assembler->totals[total.result], NONE)->total = total;
}

static void for_each_total(struct assembler *assembler,
                           void (*visit)(struct assembler *assembler, ir_value value))
{
    for (ir_value i = assembler->kernel->body; i < assembler->kernel->code.count; i++)
        if (ir_is_reduction(ir_at(assembler->kernel, i)))
            visit(assembler, i);
}

static void reserve_occurrences(struct assembler *assembler)
{
    if (!ir_immediate_bound(assembler->kernel, IR_RECORD, IR_RECORD))
        return;
    const uint32_t size =
        sizeof(struct occurrence) / sizeof(scalar) +
        GROUP_LANES * ir_immediate_bound(assembler->kernel, IR_RECORD_VALUE, IR_RECORD_VALUE);
    assembler->occurrence_size = size;
    assembler->occurrences =
        reserve_scalars(&assembler->registers, BLOCK_LANES / GROUP_LANES * size);
}

static void add_effect(struct assembler *assembler, ir_value value)
{
    static const uint8_t opcodes[] = {[IR_STORE] = OP_STORE,   [IR_STORE_STATE] = OP_STORE_STATE,
                                      [IR_OUTPUT] = OP_OUTPUT, [IR_INSTANCE] = OP_INSTANCE,
                                      [IR_REMOVE] = OP_REMOVE, [IR_RECORD_VALUE] = OP_RECORD_VALUE,
                                      [IR_RECORD] = OP_RECORD};
    const struct ir_instruction *effect = ir_at(assembler->kernel, value);
    const bool is_masked_store = effect->op == IR_STORE && effect->region;
    struct instruction *added =
        add(assembler, is_masked_store ? OP_STORE_WHERE : opcodes[effect->op], ELSEWHERE,
            operand_of(assembler, value, 0), assembler->mask, NONE);
    added->immediate = effect->immediate.bits;
    if (effect->op == IR_RECORD_VALUE || effect->op == IR_RECORD) {
        added->target = assembler->occurrences;
        added->c = assembler->occurrence_size;
    }
}

/* ---- Regions ------------------------------------------------------------------------------- */

/* Both give the index of an instruction that needs the place of the region's end. */
static uint32_t add_narrowing(struct assembler *assembler, struct reg noted)
{
    add_unary(assembler, OP_NARROW, noted, assembler->mask);
    return assembler->code.count - 1;
}

static uint32_t add_jump_unless(struct assembler *assembler, struct reg condition)
{
    add_unary(assembler, OP_JUMP_UNLESS, NONE, condition);
    return assembler->code.count - 1;
}

/* `condition` is varying. */
static void enter_with_mask(struct assembler *assembler, ir_value start, struct reg condition)
{
    struct region_entry *region = &assembler->regions[start];
    region->outer_mask = assembler->mask;
    region->outer_groups = allocate_register(&assembler->registers, false);
    assembler->mask = define_value(&assembler->registers, start);
    add(assembler, OP_AND_INT, assembler->mask, region->outer_mask, condition, NONE);
    region->exit = add_narrowing(assembler, region->outer_groups);
}

static void leave(struct assembler *assembler, ir_value start)
{
    const struct region_entry *region = &assembler->regions[start];
    assembler->code.items[region->exit].immediate = assembler->code.count;
    if (!ir_is_varying(assembler->kernel, start))
        return;
    add_unary(assembler, OP_WIDEN, NONE, region->outer_groups);
    free_register(&assembler->registers, region->outer_groups);
    assembler->mask = region->outer_mask;
}

static void begin_if(struct assembler *assembler, ir_value start)
{
    if (ir_is_varying(assembler->kernel, start))
        enter_with_mask(assembler, start, operand_of(assembler, start, 0));
    else
        assembler->regions[start].exit =
            add_jump_unless(assembler, operand_of(assembler, start, 0));
}

/* The region's mask chooses, and not its condition, since other lanes were never computed. */
static void add_merge(struct assembler *assembler, ir_value merge)
{
    const ir_value start = ir_at(assembler->kernel, merge)->immediate.bits;
    const struct reg is_inside = ir_is_varying(assembler->kernel, start)
                                     ? register_of(&assembler->registers, start)
                                     : operand_of(assembler, merge, 0);
    add(assembler, OP_SELECT_INT, define_value(&assembler->registers, merge), is_inside,
        operand_of(assembler, merge, 1), operand_of(assembler, merge, 2));
}

/* Some lane is always on the path, so the narrowing here only notes the groups. */
static void begin_loop(struct assembler *assembler, ir_value start)
{
    if (ir_is_varying(assembler->kernel, start))
        enter_with_mask(assembler, start, assembler->mask);
    assembler->regions[start].head = assembler->code.count;
}

static void add_carry(struct assembler *assembler, ir_value carry)
{
    add_unary(assembler, OP_COPY, define_value(&assembler->registers, carry),
              operand_of(assembler, carry, 0));
    assembler->regions[ir_at(assembler->kernel, carry)->region].head = assembler->code.count;
}

static void add_while(struct assembler *assembler, ir_value value)
{
    struct region_entry *loop = &assembler->regions[ir_at(assembler->kernel, value)->region];
    if (ir_is_varying(assembler->kernel, value)) {
        add_unary(assembler, OP_KEEP_WHERE, assembler->mask, operand_of(assembler, value, 0));
        loop->exit = add_narrowing(assembler, NONE);
    } else {
        loop->exit = add_jump_unless(assembler, operand_of(assembler, value, 0));
    }
}

/* A carried value that another takes over is set aside, as it may change first. */
static struct reg next_value(struct assembler *assembler, ir_value next)
{
    const struct ir_instruction *instruction = ir_at(assembler->kernel, next);
    const struct ir_instruction *origin =
        ir_at(assembler->kernel, origin_of(&assembler->registers, instruction->operands[1]));
    const struct reg value = operand_of(assembler, next, 1);
    if (origin->op != IR_CARRY || origin->region != instruction->region)
        return value;
    const struct reg aside = allocate_register(&assembler->registers, value.is_varying);
    add_unary(assembler, OP_COPY, aside, value);
    return aside;
}

/* A lane that has left the loop keeps its last values. */
static void end_loop(struct assembler *assembler, ir_value end)
{
    const ir_value start = ir_at(assembler->kernel, end)->region;
    ir_value first = end;
    while (ir_at(assembler->kernel, first - 1)->op == IR_NEXT)
        first--;
    struct reg *values = NEW_ARRAY(assembler->arena, struct reg, end - first);
    for (ir_value i = first; i < end; i++)
        values[i - first] = next_value(assembler, i);
    for (ir_value i = first; i < end; i++) {
        const struct reg carry = operand_of(assembler, i, 0), value = values[i - first];
        const bool is_masked = ir_is_varying(assembler->kernel, start) && carry.is_varying;
        add(assembler, is_masked ? OP_COPY_WHERE : OP_COPY, carry, value, assembler->mask, NONE);
        if (value.offset != operand_of(assembler, i, 1).offset)
            free_register(&assembler->registers, value);
    }
    add_unary(assembler, OP_JUMP, NONE, NONE)->immediate = assembler->regions[start].head;
    leave(assembler, start);
}

/* ---- Kernels ------------------------------------------------------------------------------- */

static void add_instruction(struct assembler *assembler, ir_value value)
{
    const struct ir_instruction *instruction = ir_at(assembler->kernel, value);
    switch (instruction->op) {
    case IR_IF:
        begin_if(assembler, value);
        break;
    case IR_END_IF:
        leave(assembler, instruction->region);
        break;
    case IR_MERGE:
        add_merge(assembler, value);
        break;
    case IR_LOOP:
        begin_loop(assembler, value);
        break;
    case IR_CARRY:
        add_carry(assembler, value);
        break;
    case IR_WHILE:
        add_while(assembler, value);
        break;
    case IR_END_LOOP:
        end_loop(assembler, value);
        break;
    case IR_NEXT:
    case IR_PREFETCH:
        break;
    default:
        if (ir_is_reduction(instruction))
            add_to_total(assembler, value);
        else if (ir_ops[instruction->op].class == IR_EFFECT)
            add_effect(assembler, value);
        else if (!is_alias(instruction))
            add_value(assembler, value);
    }
}

static void add_range(struct assembler *assembler, ir_value first, ir_value end)
{
    for (ir_value i = first; i < end; i++) {
        add_instruction(assembler, i);
        retire_values(&assembler->registers, i);
    }
}

struct bytecode assemble(struct arena *arena, const struct ir_function *kernel)
{
    struct assembler assembler = {
        .arena = arena,
        .kernel = kernel,
        .registers = begin_registers(arena, kernel),
        .regions = NEW_ARRAY(arena, struct region_entry, kernel->code.count),
        .totals = NEW_ARRAY(arena, struct reg, ir_immediate_bound(kernel, IR_SUM, IR_HIGHEST))};
    reserve_occurrences(&assembler);
    for_each_total(&assembler, begin_total);
    add_range(&assembler, 1, kernel->body);

    const uint32_t block = assembler.code.count;
    assembler.mask = allocate_register(&assembler.registers, true);
    add_unary(&assembler, OP_BEGIN_BLOCK, assembler.mask, NONE);
    add_range(&assembler, kernel->body, kernel->code.count);
    add_unary(&assembler, OP_END_BLOCK, NONE, NONE)->immediate = block;

    for_each_total(&assembler, finish_total);
    add_unary(&assembler, OP_RETURN, NONE, NONE);
    return (struct bytecode){assembler.code.items, assembler.code.count,
                             assembler.registers.frame_size};
}
