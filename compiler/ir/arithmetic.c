#include "compiler/ir/arithmetic.h"

#include <math.h>

static scalar real(float value)
{
    return (scalar){.real = value};
}

static scalar bits(uint32_t value)
{
    return (scalar){.bits = value};
}

static scalar compute_float(enum ir_op op, float a, float b)
{
    switch (op) {
    case IR_ADD:
        return real(a + b);
    case IR_SUBTRACT:
        return real(a - b);
    case IR_MULTIPLY:
        return real(a * b);
    case IR_DIVIDE:
        return real(a / b);
    case IR_MIN:
        return real(a < b ? a : b);
    case IR_MAX:
        return real(a > b ? a : b);
    case IR_NEGATE:
        return real(-a);
    case IR_ABS:
        return real(fabsf(a));
    case IR_SQRT:
        return real(sqrtf(a));
    case IR_FLOOR:
        return real(floorf(a));
    case IR_LESS:
        return bits(a < b);
    case IR_LESS_EQUAL:
        return bits(a <= b);
    case IR_EQUAL:
        return bits(a == b);
    case IR_TRUNCATE:
        return bits((uint32_t)(int32_t)a);
    default:
        return real(a);
    }
}

/* Sums and products wrap, hence the unsigned arithmetic. */
static scalar compute_integer(enum ir_op op, scalar a, scalar b)
{
    switch (op) {
    case IR_ADD:
        return bits(a.bits + b.bits);
    case IR_SUBTRACT:
        return bits(a.bits - b.bits);
    case IR_MULTIPLY:
        return bits(a.bits * b.bits);
    case IR_REMAINDER:
        return bits((uint32_t)(a.integer % b.integer));
    case IR_MIN:
        return a.integer < b.integer ? a : b;
    case IR_MAX:
        return a.integer > b.integer ? a : b;
    case IR_NEGATE:
        return bits(0 - a.bits);
    case IR_AND:
        return bits(a.bits & b.bits);
    case IR_OR:
        return bits(a.bits | b.bits);
    case IR_XOR:
        return bits(a.bits ^ b.bits);
    case IR_NOT:
        return bits(!a.bits);
    case IR_SHIFT_LEFT:
        return bits(a.bits << b.bits);
    case IR_SHIFT_RIGHT:
        return bits(a.bits >> b.bits);
    case IR_LESS:
        return bits(a.integer < b.integer);
    case IR_LESS_EQUAL:
        return bits(a.integer <= b.integer);
    case IR_EQUAL:
        return bits(a.bits == b.bits);
    case IR_TO_FLOAT:
        return real((float)a.integer);
    default:
        return a;
    }
}

scalar ir_compute(enum ir_op op, enum ir_type type, scalar a, scalar b, scalar c)
{
    if (op == IR_SELECT)
        return a.bits ? b : c;
    return type == IR_FLOAT ? compute_float(op, a.real, b.real) : compute_integer(op, a, b);
}
