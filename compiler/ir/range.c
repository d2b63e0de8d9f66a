#include "compiler/ir/range.h"

#include <math.h>

enum { MAX_DEPTH = 6 };

/* Rounding is monotonic, so ends that are computed in floats bound what the kernel computes. */
struct range {
    float low, high; /* NaN where the value is unbounded or could be NaN */
};

static const struct range unknown = {NAN, NAN};

static struct range hull(struct range a, struct range b)
{
    if (isnan(a.low + b.low) || isnan(a.high + b.high))
        return unknown;
    return (struct range){fminf(a.low, b.low), fmaxf(a.high, b.high)};
}

static struct range scaled(struct range range, float factor)
{
    const float a = range.low * factor;
    const float b = range.high * factor;
    return hull((struct range){a, a}, (struct range){b, b});
}

/* MIN and MAX turn a NaN on their left into their right operand. */
static struct range limited(enum ir_op op, struct range a, struct range b)
{
    if (isnan(b.low) || isnan(b.high))
        return unknown;
    if (isnan(a.low) || isnan(a.high))
        a = (struct range){-INFINITY, INFINITY};
    if (op == IR_MIN)
        return (struct range){fminf(a.low, b.low), fminf(a.high, b.high)};
    return (struct range){fmaxf(a.low, b.low), fmaxf(a.high, b.high)};
}

static struct range range_of_conversion(const struct ir_function *function, ir_value integer)
{
    const struct ir_instruction *shift = ir_at(function, integer);
    if (shift->op != IR_SHIFT_RIGHT || !ir_is_constant(function, shift->operands[1]))
        return (struct range){(float)INT32_MIN, (float)INT32_MAX};
    return (struct range){
        0, (float)(UINT32_MAX >> ir_at(function, shift->operands[1])->immediate.bits)};
}

static bool is_finite(struct range range)
{
    return isfinite(range.low) && isfinite(range.high);
}

static struct range range_of(const struct ir_function *function, ir_value value, unsigned depth)
{
    const struct ir_instruction *instruction = ir_at(function, value);
    const enum ir_op op = instruction->op;
    if (op == IR_CONSTANT)
        return (struct range){instruction->immediate.real, instruction->immediate.real};
    if (op == IR_TO_FLOAT)
        return range_of_conversion(function, instruction->operands[0]);
    const bool chooses = op == IR_SELECT || op == IR_MERGE;
    if (depth == MAX_DEPTH ||
        !(chooses || op == IR_ADD || op == IR_MULTIPLY || op == IR_MIN || op == IR_MAX))
        return unknown;

    const struct range a = range_of(function, instruction->operands[chooses], depth + 1);
    const struct range b = range_of(function, instruction->operands[chooses + 1], depth + 1);
    if (chooses)
        return hull(a, b);
    if (op == IR_MIN || op == IR_MAX)
        return limited(op, a, b);
    if (!is_finite(a) || !is_finite(b))
        return unknown;
    if (op == IR_ADD)
        return (struct range){a.low + b.low, a.high + b.high};
    return hull(scaled(a, b.low), scaled(a, b.high));
}

bool ir_is_within(const struct ir_function *function, ir_value value, float low, float high)
{
    const struct range range = range_of(function, value, 0);
    return range.low >= low && range.high <= high;
}
