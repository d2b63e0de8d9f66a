/* What the interpreter runs: instructions that each work on a block of particles.
 *
 * A register is a place in the call's frame. A varying one has a lane for each particle of the
 * block, and any other has one group of equal lanes. A bool is 32 equal bits. */
#pragma once

#include "compiler/ir/ir.h"

/* A group is what fits in one or two of a CPU's vectors. */
enum { GROUP_LANES = 8, BLOCK_LANES = RECORD_SPAN };

/* name, type of the first operand, member of the result, its value. These are ir_compute's.
 * `count` is b's first lane, since SSE2 and wasm can only shift all lanes alike. */
#define PURE_OPCODES(X)                                                 \
    X(ADD, FLOAT, real, a.real + b.real)                                \
    X(SUBTRACT, FLOAT, real, a.real - b.real)                           \
    X(MULTIPLY, FLOAT, real, (a.real) * b.real)                         \
    X(DIVIDE, FLOAT, real, a.real / b.real)                             \
    X(MIN, FLOAT, real, a.real < b.real ? a.real : b.real)              \
    X(MAX, FLOAT, real, a.real > b.real ? a.real : b.real)              \
    X(NEGATE, FLOAT, real, -a.real)                                     \
    X(ABS, FLOAT, real, fabsf(a.real))                                  \
    X(SQRT, FLOAT, real, sqrtf(a.real))                                 \
    X(FLOOR, FLOAT, real, floorf(a.real))                               \
    X(LESS, FLOAT, integer, -(a.real < b.real))                         \
    X(LESS_EQUAL, FLOAT, integer, -(a.real <= b.real))                  \
    X(EQUAL, FLOAT, integer, -(a.real == b.real))                       \
    X(TRUNCATE, FLOAT, integer, (int32_t)a.real)                        \
    X(ADD, INT, bits, a.bits + b.bits)                                  \
    X(SUBTRACT, INT, bits, a.bits - b.bits)                             \
    X(MULTIPLY, INT, bits, (a.bits) * b.bits)                           \
    X(REMAINDER, INT, integer, a.integer % b.integer)                   \
    X(MIN, INT, integer, a.integer < b.integer ? a.integer : b.integer) \
    X(MAX, INT, integer, a.integer > b.integer ? a.integer : b.integer) \
    X(NEGATE, INT, bits, 0 - a.bits)                                    \
    X(AND, INT, bits, (a.bits) & b.bits)                                \
    X(OR, INT, bits, a.bits | b.bits)                                   \
    X(XOR, INT, bits, a.bits ^ b.bits)                                  \
    X(NOT, INT, bits, ~a.bits)                                          \
    X(SHIFT_LEFT, INT, bits, a.bits << count)                           \
    X(SHIFT_RIGHT, INT, bits, a.bits >> count)                          \
    X(LESS, INT, integer, -(a.integer < b.integer))                     \
    X(LESS_EQUAL, INT, integer, -(a.integer <= b.integer))              \
    X(EQUAL, INT, integer, -(a.bits == b.bits))                         \
    X(TO_FLOAT, INT, real, (float)a.integer)                            \
    X(SELECT, INT, bits, (a.bits & b.bits) | (~a.bits & c.bits))

enum opcode {
#define X(name, type, member, value) OP_##name##_##type,
    PURE_OPCODES(X)
#undef X

    /* Each of these does what the IR's operation of its name does. */
    OP_CONSTANT,
    OP_ARGUMENT,
    OP_STATE,
    OP_LANE,
    OP_LOAD,
    OP_INPUT,
    OP_FETCH,
    OP_LEAST_LANE,
    OP_STORE,
    OP_STORE_STATE,
    OP_OUTPUT,
    OP_INSTANCE,
    OP_REMOVE, /* in the lanes of the mask b */

    OP_COPY,
    OP_COPY_WHERE,  /* takes a in the lanes of the mask b */
    OP_STORE_WHERE, /* likewise */
    OP_KEEP_WHERE,  /* clears the target outside the mask a */

    /* The target is an occurrence for each group, of `c` scalars each. */
    OP_RECORD_VALUE,
    OP_RECORD, /* for the lanes of the mask b */

    /* The target has MAX_LANES totals, which take in a in the lanes of the masks b and c. */
    OP_REDUCE,
    OP_FINISH_TOTAL,

    /* The immediate of each that jumps is the index of an instruction. */
    OP_JUMP,
    OP_JUMP_UNLESS,
    /* Notes in the target which groups are being run, and leaves out those at either end in which
     * the mask a has no lane. Jumps if none is left. */
    OP_NARROW,
    OP_WIDEN,       /* runs the groups that a has noted again */
    OP_BEGIN_BLOCK, /* gives the mask of the lanes that hold a particle */
    OP_END_BLOCK,   /* jumps if there is another */
    OP_RETURN
};

struct total {
    uint16_t result;
    uint8_t reduction; /* an enum reduction */
    bool is_integer;
};

/* The target and the operands are never the same register. */
struct instruction {
    uint8_t opcode;
    /* From one of that register's groups to the next: GROUP_LANES if it is varying, or else 0. */
    uint8_t target_step, a_step, b_step, c_step;
    uint32_t target, a, b, c; /* offsets in the frame, in scalars */
    union {
        uint32_t immediate;
        struct total total;
    };
};

struct bytecode {
    const struct instruction *instructions;
    uint32_t count;
    uint32_t frame_size; /* in scalars */
};
