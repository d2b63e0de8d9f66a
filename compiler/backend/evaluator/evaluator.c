#include "compiler/backend/evaluator/evaluator.h"

#include "runtime/program/version.h"

/* One block, in which the table is followed by the kernels, their instructions and the scratch. */
struct evaluator_code {
    struct code code;
    mote_allocator allocator;
    struct ir_function *kernels;
    scalar *scratch;
    os_mutex scratch_lock;
    kernel_function *table[]; /* each is `evaluate` */
};

struct evaluation {
    const struct ir_function *kernel;
    struct kernel_call *call;
    scalar *values;
    scalar *lanes; /* MAX_LANES partial totals for each result */
    struct occurrence *occurrence;
    uint32_t particle;
};

static size_t scratch_size(const struct ir_function *kernel)
{
    return kernel->code.count + (size_t)MAX_LANES * ir_places(kernel, IR_SUM, IR_HIGHEST) +
           sizeof(struct occurrence) / sizeof(scalar) +
           ir_places(kernel, IR_RECORD_VALUE, IR_RECORD_VALUE);
}

static scalar reduce(const struct evaluation *evaluation, const struct ir_instruction *reduction,
                     scalar value, scalar total)
{
    const enum ir_type type = ir_at(evaluation->kernel, reduction->operands[0])->type;
    return ir_compute(combining_op(reduction->op), type, value, total, total);
}

static scalar *field(const struct evaluation *evaluation, const struct planes *planes,
                     uint32_t index)
{
    return &planes->start[index * planes->stride + evaluation->particle];
}

static void perform(const struct evaluation *evaluation, const struct ir_instruction *instruction,
                    scalar a, scalar b)
{
    struct kernel_call *call = evaluation->call;
    const uint32_t index = instruction->immediate.bits;
    const size_t particle = evaluation->particle;
    switch (instruction->op) {
    case IR_STORE:
        *field(evaluation, &call->columns, index) = a;
        break;
    case IR_STORE_STATE:
        call->state[index] = a;
        break;
    case IR_OUTPUT:
        *field(evaluation, &call->outputs, index) = a;
        break;
    case IR_INSTANCE:
        if (index < INSTANCE_FIELDS)
            call->instances[particle * INSTANCE_FIELDS + index] = a;
        else
            call->headings[particle * HEADING_FIELDS + index - INSTANCE_FIELDS] = a;
        break;
    case IR_REMOVE:
        call->dead[particle / 8] =
            (uint8_t)((particle % 8 ? call->dead[particle / 8] : 0) | a.bits << particle % 8);
        if (a.bits)
            call->dead_end = (uint32_t)particle / 8 * 8 + 8;
        break;
    case IR_PREFETCH:
        break;
    case IR_RECORD_VALUE:
        evaluation->occurrence->values[index] = a;
        break;
    case IR_RECORD:
        *evaluation->occurrence = (struct occurrence){index, 1, evaluation->particle, 1};
        call->record(call, evaluation->occurrence);
        break;
    default:
        if (b.bits) {
            scalar *lane = &evaluation->lanes[(size_t)index * MAX_LANES + particle % MAX_LANES];
            *lane = reduce(evaluation, instruction, a, *lane);
        }
    }
}

static scalar value_of(const struct evaluation *evaluation,
                       const struct ir_instruction *instruction, scalar a, scalar b, scalar c)
{
    const struct kernel_call *call = evaluation->call;
    const uint32_t index = instruction->immediate.bits;
    switch (instruction->op) {
    case IR_CONSTANT:
        return instruction->immediate;
    case IR_ARGUMENT:
        return call->arguments[index];
    case IR_STATE:
        return call->state[index];
    case IR_LANE:
        return (scalar){evaluation->particle};
    case IR_LOAD:
        return *field(evaluation, &call->columns, index);
    case IR_INPUT:
        return *field(evaluation, &call->inputs, index);
    case IR_FETCH:
        return call->tables[index][a.bits];
    case IR_MERGE:
        return a.bits ? b : c;
    case IR_NEXT:
        return b;
    case IR_CARRY:
    case IR_RESULT:
        return a;
    default:
        return ir_compute(instruction->op,
                          ir_at(evaluation->kernel, instruction->operands[0])->type, a, b, c);
    }
}

/* Updates the carried values, and gives the last CARRY, after which the next iteration starts. */
static ir_value repeat_loop(const struct evaluation *evaluation, ir_value end)
{
    const struct ir_function *kernel = evaluation->kernel;
    for (ir_value i = end - 1; ir_at(kernel, i)->op == IR_NEXT; i--)
        evaluation->values[ir_at(kernel, i)->operands[0]] = evaluation->values[i];
    ir_value last_carry = ir_at(kernel, end)->region;
    while (ir_at(kernel, last_carry + 1)->op == IR_CARRY)
        last_carry++;
    return last_carry;
}

static void run(const struct evaluation *evaluation, ir_value first, ir_value end)
{
    scalar *values = evaluation->values;
    for (ir_value i = first; i < end; i++) {
        const struct ir_instruction *instruction = ir_at(evaluation->kernel, i);
        const scalar a = values[instruction->operands[0]];
        const scalar b = values[instruction->operands[1]];
        if (instruction->op == IR_IF)
            i = a.bits ? i : instruction->end;
        else if (instruction->op == IR_WHILE)
            i = a.bits ? i : ir_at(evaluation->kernel, instruction->region)->end;
        else if (instruction->op == IR_END_LOOP)
            i = repeat_loop(evaluation, i);
        else if (ir_ops[instruction->op].class == IR_EFFECT)
            perform(evaluation, instruction, a, b);
        else if (instruction->op != IR_LOOP && instruction->op != IR_END_IF)
            values[i] = value_of(evaluation, instruction, a, b, values[instruction->operands[2]]);
    }
}

static void start_total(const struct evaluation *evaluation, const struct ir_instruction *reduction)
{
    const enum ir_type type = ir_at(evaluation->kernel, reduction->operands[0])->type;
    for (size_t i = 0; i < MAX_LANES; i++)
        evaluation->lanes[(size_t)reduction->immediate.bits * MAX_LANES + i] =
            ir_identity(reduction->op, type);
}

/* Folds the upper half of the lanes onto the lower, repeatedly, as vector code does. */
static void finish_total(const struct evaluation *evaluation,
                         const struct ir_instruction *reduction)
{
    scalar *lanes = &evaluation->lanes[(size_t)reduction->immediate.bits * MAX_LANES];
    for (size_t half = MAX_LANES / 2; half > 0; half /= 2)
        for (size_t i = 0; i < half; i++)
            lanes[i] = reduce(evaluation, reduction, lanes[i + half], lanes[i]);
    /* Turns -0 into 0, as the minimum of the two would depend on the vector's width. */
    if (ir_at(evaluation->kernel, reduction->operands[0])->type == IR_FLOAT)
        lanes[0].real += 0;
    scalar *result = &evaluation->call->results[reduction->immediate.bits];
    *result = reduce(evaluation, reduction, lanes[0], *result);
}

static void run_kernel(const struct ir_function *kernel, struct kernel_call *call, scalar *scratch)
{
    scalar *lanes = scratch + kernel->code.count;
    scalar *spill = lanes + (size_t)MAX_LANES * ir_places(kernel, IR_SUM, IR_HIGHEST);
    struct evaluation evaluation = {kernel, call, scratch, lanes, (struct occurrence *)spill, 0};
    for (ir_value i = kernel->body; i < kernel->code.count; i++)
        if (ir_is_reduction(ir_at(kernel, i)))
            start_total(&evaluation, ir_at(kernel, i));
    run(&evaluation, 1, kernel->body);
    for (; evaluation.particle < call->count; evaluation.particle++)
        run(&evaluation, kernel->body, kernel->code.count);
    for (ir_value i = kernel->body; i < kernel->code.count; i++)
        if (ir_is_reduction(ir_at(kernel, i)))
            finish_total(&evaluation, ir_at(kernel, i));
}

/* ---- The back end -------------------------------------------------------------------------- */

static void evaluate(struct kernel_call *call)
{
    struct evaluator_code *code =
        (void *)((char *)call->version->kernels - offsetof(struct evaluator_code, table));
    os_lock(&code->scratch_lock);
    run_kernel(&code->kernels[call->kernel], call, code->scratch);
    os_unlock(&code->scratch_lock);
}

static void release(struct code *released)
{
    struct evaluator_code *code = (struct evaluator_code *)released;
    os_mutex_destroy(&code->scratch_lock);
    memory_free(&code->allocator, code);
}

static struct code *compile(const struct backend *backend, struct arena *scratch,
                            const struct ir_function *const *kernels, uint32_t count,
                            const char **error)
{
    (void)backend, (void)error;
    size_t instructions = 0, scalars = 0;
    for (uint32_t i = 0; i < count; i++) {
        instructions += kernels[i]->code.count;
        if (scalars < scratch_size(kernels[i]))
            scalars = scratch_size(kernels[i]);
    }
    struct evaluator_code *code =
        memory_zeroed(&scratch->allocator,
                      sizeof *code + count * (sizeof *code->table + sizeof **kernels) +
                          instructions * sizeof(struct ir_instruction) + scalars * sizeof(scalar));
    if (!code)
        arena_fail(scratch);
    code->code = (struct code){code->table, release};
    code->allocator = scratch->allocator;
    code->scratch_lock = OS_MUTEX_INIT;
    code->kernels = (struct ir_function *)(code->table + count);
    struct ir_instruction *next = (struct ir_instruction *)(code->kernels + count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t length = kernels[i]->code.count;
        memcpy(next, kernels[i]->code.items, length * sizeof *next);
        code->kernels[i] = (struct ir_function){.code = {.items = next, .count = length},
                                                .body = kernels[i]->body};
        code->table[i] = evaluate;
        next += length;
    }
    code->scratch = (scalar *)next;
    return &code->code;
}

const struct backend evaluator_backend = {.compile = compile};
