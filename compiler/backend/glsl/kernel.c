#include "compiler/backend/glsl/kernel.h"

#include "base/hash.h"
#include "compiler/backend/glsl/writer.h"

#include <float.h>

struct kernel_writer {
    struct glsl_writer base;
    ARRAY(uint32_t) sites, sums;
    ARRAY(ir_value) record_values; /* of the RECORD that is to come */
};

/* ---- Values -------------------------------------------------------------------------------- */

/* All that a kernel reads and writes is a uint. */
static const char *from_bits(const struct glsl_writer *writer, ir_value value, const char *bits)
{
    static const char *const casts[] = {
        [IR_BOOL] = "bool", [IR_INT] = "int", [IR_FLOAT] = "uintBitsToFloat"};
    return arena_format(writer->arena, "%s(%s)", casts[ir_at(writer->function, value)->type], bits);
}

static const struct ir_instruction *operand_of(const struct glsl_writer *writer, ir_value value,
                                               unsigned index)
{
    return ir_at(writer->function, ir_at(writer->function, value)->operands[index]);
}

static const char *fetch_pattern(uint32_t table)
{
    switch (table) {
    case TABLE_GRID_STARTS:
        return "mote_fetch_start($a)";
    case TABLE_GRID_RECORDS:
        return "mote_fetch_neighbour($a)";
    default:
        return table < TABLE_FIRST_IMAGE ? "mote_fetch_state($iu, $a)"
                                         : "mote_fetch_asset($iu, $a)";
    }
}

/* A driver that assumes finite numbers would take this comparison to be always true. */
static bool tests_finiteness(const struct glsl_writer *writer, ir_value value)
{
    const struct ir_instruction *limit = operand_of(writer, value, 1);
    return operand_of(writer, value, 0)->op == IR_ABS && limit->op == IR_CONSTANT &&
           limit->immediate.real == FLT_MAX;
}

static const char *value_pattern(const struct glsl_writer *writer, ir_value value)
{
    const struct ir_instruction *instruction = ir_at(writer->function, value);
    switch (instruction->op) {
    case IR_ARGUMENT:
        return from_bits(writer, value, "mote_argument($iu)");
    case IR_STATE:
        return from_bits(writer, value, "mote_state($iu)");
    case IR_LANE:
        return from_bits(writer, value, "mote_lane()");
    case IR_LOAD:
        return from_bits(writer, value, "mote_load($iu)");
    case IR_INPUT:
        return from_bits(writer, value, "mote_input($iu)");
    case IR_FETCH:
        return from_bits(writer, value, fetch_pattern(instruction->immediate.bits));
    case IR_SUBTRACT:
        return instruction->type == IR_FLOAT && instruction->operands[0] == instruction->operands[1]
                   ? "mote_less_itself($a)"
                   : NULL;
    case IR_DIVIDE:
        return "mote_divide($a, $b)";
    case IR_SQRT:
        return "mote_root($a)";
    case IR_NEGATE:
        return instruction->type == IR_FLOAT ? "mote_negate($a)" : NULL;
    case IR_ABS:
        return "mote_abs($a)";
    case IR_LESS_EQUAL:
        return tests_finiteness(writer, value) ? "mote_is_finite($a)" : NULL;
    case IR_LEAST_LANE:
        return "$a";
    default:
        return NULL;
    }
}

/* ---- Effects ------------------------------------------------------------------------------- */

/* The values may have been computed well before, but within the RECORD's own region. */
static const char *write_record(struct kernel_writer *writer, ir_value value)
{
    struct glsl_writer *base = &writer->base;
    const struct ir_instruction *record = ir_at(base->function, value);
    PUSH(base->arena, writer->sites, record->immediate.bits);
    glsl_write_line(base, "if (mote_begin_record($iu)) {", record);
    for (uint32_t i = 0; i < writer->record_values.count; i++)
        glsl_write_line(base, "    mote_record_value($iu, mote_bits($a));",
                        ir_at(base->function, writer->record_values.items[i]));
    writer->record_values.count = 0;
    return "}";
}

static const char *sum_pattern(struct kernel_writer *writer, ir_value value)
{
    struct glsl_writer *base = &writer->base;
    if (operand_of(base, value, 0)->type != IR_FLOAT)
        return "mote_add($iu, $a, $b);";
    PUSH(base->arena, writer->sums, ir_at(base->function, value)->immediate.bits);
    return arena_format(base->arena, "mote_add_term(%uu, $a, $b);", writer->sums.count - 1);
}

static const char *pattern_of(struct glsl_writer *base, ir_value value)
{
    struct kernel_writer *writer = (struct kernel_writer *)base;
    switch (ir_at(base->function, value)->op) {
    case IR_STORE:
        return "mote_store($iu, mote_bits($a));";
    case IR_OUTPUT:
        return "mote_output($iu, mote_bits($a));";
    case IR_INSTANCE:
        return "mote_instance($iu, mote_bits($a));";
    case IR_REMOVE:
        return "mote_remove($a);";
    case IR_SUM:
        return sum_pattern(writer, value);
    case IR_LOWEST:
        return "mote_lowest($iu, $a, $b);";
    case IR_HIGHEST:
        return "mote_highest($iu, $a, $b);";
    case IR_RECORD_VALUE:
        PUSH(base->arena, writer->record_values, value);
        return NULL;
    case IR_RECORD:
        return write_record(writer, value);
    default:
        return value_pattern(base, value);
    }
}

/* ---- Whole kernels ------------------------------------------------------------------------- */

static uint32_t at_most_unknown(uint64_t number)
{
    return number < UNKNOWN_MOST ? (uint32_t)number : UNKNOWN_MOST;
}

static void count_turns_and_records(const struct ir_function *function,
                                    struct compute_kernel *kernel)
{
    /* For each region, how often its body may run. A loop's test runs once more. */
    uint32_t *runs = NEW_ARRAY(function->arena, uint32_t, function->code.count);
    runs[0] = 1;
    for (ir_value i = 1; i < function->code.count; i++) {
        const struct ir_instruction *instruction = ir_at(function, i);
        const uint64_t around = runs[instruction->region];
        if (instruction->end) {
            runs[i] = (uint32_t)around;
        } else if (instruction->op == IR_WHILE) {
            const uint32_t turns = instruction->immediate.bits;
            runs[instruction->region] = turns ? at_most_unknown(around * turns) : UNKNOWN_MOST;
            kernel->most_turns =
                at_most_unknown(kernel->most_turns + around + runs[instruction->region]);
        } else if (instruction->op == IR_RECORD) {
            kernel->most_records = at_most_unknown(kernel->most_records + around);
        }
    }
}

struct compute_kernel describe_kernel(struct arena *lasting, const struct ir_function *function)
{
    static const struct glsl_dialect dialect = {.pattern_of = pattern_of, .is_exact = true};
    struct kernel_writer writer = {.base = glsl_writer(function, &dialect)};
    glsl_write_function(&writer.base, "void mote_kernel()");
    struct compute_kernel kernel = {
        .code = arena_string(lasting, writer.base.text.bytes),
        .key = hash_text(0, writer.base.text.bytes),
        .sites = arena_copy(lasting, writer.sites.items, writer.sites.count, sizeof(uint32_t)),
        .sums = arena_copy(lasting, writer.sums.items, writer.sums.count, sizeof(uint32_t)),
        .site_count = writer.sites.count,
        .sum_count = writer.sums.count};
    count_turns_and_records(function, &kernel);
    return kernel;
}
