/* The kernel IR: what happens to one particle, as typed scalar instructions in SSA form.
 *
 * Control flow is structured, and values leave a region only through its MERGEs or RESULTs:
 *
 *     IF c ... END_IF, MERGE(c, inside, outside)...
 *     LOOP, CARRY(first)..., ... WHILE c ... NEXT(carry, value)..., END_LOOP, RESULT(carry)...
 *
 * No operation can trap, so any may run for a particle that does not need it. Whoever builds a
 * FETCH, a REMAINDER or a TRUNCATE keeps its operands in range.
 */
#pragma once

#include "base/arena.h"
#include "runtime/program/kernel.h"

/* A vector is only the argument or the answer of a query. */
enum ir_type { IR_VOID, IR_BOOL, IR_INT, IR_FLOAT, IR_VECTOR };

enum ir_class {
    IR_UNIFORM_LEAF, /* the same for all the particles of a call */
    IR_VARYING_LEAF,
    IR_PURE,    /* depends on its operands alone, and for FETCH on a table */
    IR_SHADER,  /* depends on the pixel or vertex too, and is in no kernel; see query.h */
    IR_CONTROL, /* delimits a region, or takes values across its edge */
    IR_EFFECT
};

/* name, operands, class, what the immediate is */
#define IR_OPS(X)                               \
    X(NOTHING, 0, IR_CONTROL, NULL)             \
    X(CONSTANT, 0, IR_UNIFORM_LEAF, NULL)       \
    X(ARGUMENT, 0, IR_UNIFORM_LEAF, "argument") \
    X(STATE, 0, IR_UNIFORM_LEAF, "address")     \
    X(LANE, 0, IR_VARYING_LEAF, NULL)           \
    X(ATTRIBUTE, 0, IR_VARYING_LEAF, "slot")    \
    X(LOAD, 0, IR_VARYING_LEAF, "column")       \
    X(INPUT, 0, IR_VARYING_LEAF, "field")       \
    X(FETCH, 1, IR_PURE, "table")               \
    X(ADD, 2, IR_PURE, NULL)                    \
    X(SUBTRACT, 2, IR_PURE, NULL)               \
    X(MULTIPLY, 2, IR_PURE, NULL)               \
    X(DIVIDE, 2, IR_PURE, NULL)                 \
    X(REMAINDER, 2, IR_PURE, NULL)              \
    X(MIN, 2, IR_PURE, NULL)                    \
    X(MAX, 2, IR_PURE, NULL)                    \
    X(NEGATE, 1, IR_PURE, NULL)                 \
    X(ABS, 1, IR_PURE, NULL)                    \
    X(SQRT, 1, IR_PURE, NULL)                   \
    X(FLOOR, 1, IR_PURE, NULL)                  \
    X(AND, 2, IR_PURE, NULL)                    \
    X(OR, 2, IR_PURE, NULL)                     \
    X(XOR, 2, IR_PURE, NULL)                    \
    X(NOT, 1, IR_PURE, NULL)                    \
    X(SHIFT_LEFT, 2, IR_PURE, NULL)             \
    X(SHIFT_RIGHT, 2, IR_PURE, NULL)            \
    X(LESS, 2, IR_PURE, NULL)                   \
    X(LESS_EQUAL, 2, IR_PURE, NULL)             \
    X(EQUAL, 2, IR_PURE, NULL)                  \
    X(SELECT, 3, IR_PURE, NULL)                 \
    X(TO_FLOAT, 1, IR_PURE, NULL)               \
    X(TRUNCATE, 1, IR_PURE, NULL)               \
    X(TO_BITS, 1, IR_PURE, NULL)                \
    X(FROM_BITS, 1, IR_PURE, NULL)              \
    X(LEAST_LANE, 1, IR_PURE, NULL)             \
    X(PACK, 3, IR_SHADER, NULL)                 \
    X(QUERY, 2, IR_SHADER, "query")             \
    X(UNPACK, 1, IR_SHADER, "component")        \
    X(IF, 1, IR_CONTROL, NULL)                  \
    X(END_IF, 0, IR_CONTROL, NULL)              \
    X(MERGE, 3, IR_CONTROL, NULL)               \
    X(LOOP, 0, IR_CONTROL, NULL)                \
    X(CARRY, 1, IR_CONTROL, NULL)               \
    X(WHILE, 1, IR_CONTROL, NULL)               \
    X(NEXT, 2, IR_CONTROL, NULL)                \
    X(END_LOOP, 0, IR_CONTROL, NULL)            \
    X(RESULT, 1, IR_CONTROL, NULL)              \
    X(STORE, 1, IR_EFFECT, "column")            \
    X(STORE_STATE, 1, IR_EFFECT, "address")     \
    X(OUTPUT, 1, IR_EFFECT, "field")            \
    X(INSTANCE, 1, IR_EFFECT, "field")          \
    X(REMOVE, 1, IR_EFFECT, NULL)               \
    X(PREFETCH, 1, IR_EFFECT, "table")          \
    X(SUM, 2, IR_EFFECT, "result")              \
    X(LOWEST, 2, IR_EFFECT, "result")           \
    X(HIGHEST, 2, IR_EFFECT, "result")          \
    X(RECORD_VALUE, 1, IR_EFFECT, "value")      \
    X(RECORD, 0, IR_EFFECT, "site")

/* ATTRIBUTE stands for a slot until storage is decided, and is in no finished kernel.
 * MIN(a, b) is a < b ? a : b, and MAX likewise, so a NaN in `a` gives `b`. SHIFT_RIGHT is unsigned,
 * and the count of a shift is a constant.
 * LEAST_LANE is the least of an integer among whichever particles run together, so no result may
 * depend on more than that it is at most the particle's own.
 * SUM, LOWEST and HIGHEST take a value and whether it counts.
 * The immediate of a WHILE is the most turns that a particle takes if it runs alone, or 0.
 * PREFETCH only hints that the table will be read from that index on.
 * Only STORE, PREFETCH, RECORD_VALUE and RECORD may stand inside a region. */
enum ir_op {
#define X(name, operands, class, immediate) IR_##name,
    IR_OPS(X)
#undef X
};

struct ir_op_info {
    const char *name;
    unsigned operands;
    enum ir_class class;
    const char *immediate;
};

extern const struct ir_op_info ir_ops[];

/* How often a value changes. Each rate is faster than those before it. */
enum ir_rate {
    IR_INVARIANT, /* once for a call, so it can be computed before the first particle */
    IR_UNIFORM,   /* within a call, but alike in all lanes */
    IR_VARYING
};

/* A value is the index of the instruction that gives it. 0 is no value. */
typedef uint32_t ir_value;

/* The immediate of an IF or a LOOP. */
enum ir_region_mark {
    IR_PLAIN,
    IR_HOT,      /* entered by some lane so often that a CPU could not predict the skips */
    IR_COLD,     /* rarely entered, so nothing in it is computed ahead */
    IR_ABANDONED /* never entered */
};

struct ir_instruction {
    enum ir_op op;
    enum ir_type type;
    enum ir_rate rate;
    ir_value operands[3];
    scalar immediate;
    ir_value region; /* the IF or LOOP around it, or 0 */
    ir_value end;    /* of an IF or LOOP: its END_IF or END_LOOP, once there is one */
};

/* How many particles a call is for. */
enum ir_extent {
    IR_MANY,
    IR_OFTEN_FEW,
    IR_NONE /* it runs once, for the system */
};

struct ir_function {
    struct arena *arena;
    const char *name;
    ARRAY(struct ir_instruction) code;
    enum ir_extent extent;
    ir_value body; /* in a finished kernel, the first instruction that is not invariant */

    /* While the function is built. */
    ir_value region;
    ir_value *known; /* hash table of the values that can be reused */
    uint32_t known_count, known_capacity;
};

static inline const struct ir_instruction *ir_at(const struct ir_function *function, ir_value value)
{
    return &function->code.items[value];
}

static inline bool ir_is_constant(const struct ir_function *function, ir_value value)
{
    return ir_at(function, value)->op == IR_CONSTANT;
}

static inline bool ir_is_bool(const struct ir_function *function, ir_value value, bool expected)
{
    const struct ir_instruction *instruction = ir_at(function, value);
    return instruction->op == IR_CONSTANT && instruction->type == IR_BOOL &&
           instruction->immediate.bits == expected;
}

static inline bool ir_is_varying(const struct ir_function *function, ir_value value)
{
    return ir_at(function, value)->rate == IR_VARYING;
}

static inline bool ir_is_reduction(const struct ir_instruction *instruction)
{
    return instruction->op >= IR_SUM && instruction->op <= IR_HIGHEST;
}

uint64_t ir_hash(uint64_t hash, const struct ir_function *kernel);

/* One more than the highest immediate of the operations from `first` to `last`. */
uint32_t ir_immediate_bound(const struct ir_function *kernel, enum ir_op first, enum ir_op last);

/* What SUM, LOWEST or HIGHEST gives for no particles. */
scalar ir_identity(enum ir_op op, enum ir_type type);
