/* The interpreter, on kernels made by hand. The language tests and the random programs compare it
 * with machine code. */
#include "compiler/backend/evaluator/assembler.h"
#include "compiler/backend/evaluator/evaluator.h"
#include "compiler/ir/arithmetic.h"
#include "compiler/ir/finish.h"
#include "compiler/ir/regions.h"
#include "tests/support/support.h"

#include <float.h>

/* Two whole blocks and a part of a group. */
enum { COUNT = 2 * BLOCK_LANES + 11, ROOM = 3 * BLOCK_LANES };

struct rig {
    struct arena arena;
    struct ir_function *ir;
    scalar inputs[3][ROOM], outputs[2][ROOM], arguments[3];
};

static int enter(void **state)
{
    struct rig *rig = *state = test_calloc(1, sizeof *rig);
    rig->ir = ir_create(&rig->arena, "test");
    return 0;
}

static int leave(void **state)
{
    arena_free(&((struct rig *)*state)->arena);
    test_free(*state);
    return 0;
}

static void run(struct rig *rig, const struct backend *backend)
{
    const struct ir_function *kernel = ir_finish(rig->ir);
    struct code *code = backend->compile(backend, &rig->arena, &kernel, 1, NULL);
    struct kernel_call call = {.count = COUNT,
                               .inputs = {rig->inputs[0], ROOM},
                               .outputs = {rig->outputs[0], ROOM},
                               .version = &(struct version){.kernels = code->kernels}};
    memcpy(call.arguments, rig->arguments, sizeof rig->arguments);
    memset(rig->outputs, 0, sizeof rig->outputs);
    code->kernels[0](&call);
    code_release(code);
}

/* ---- Operations ---------------------------------------------------------------------------- */

static const float reals[] = {0,       -0.0F,   1,        -1.5F,     0.3F, 8388607.5F,
                              -1e-42F, FLT_MAX, INFINITY, -INFINITY, NAN};
static const int32_t integers[] = {0, 1, -1, 7, -9, 31, 16777217, INT32_MAX, INT32_MIN, 256, -256};
enum { VALUES = sizeof reals / sizeof *reals };

/* Keeps the operands in the range that the IR asks for. */
static scalar operand_for(enum ir_op op, enum ir_type type, unsigned place, size_t index)
{
    const int32_t integer = integers[index % VALUES];
    const float real = reals[index % VALUES];
    if (op == IR_TRUNCATE)
        return (scalar){.real = fabsf(real) < 1e9F ? real : -2.75F};
    if (op == IR_REMAINDER && place == 1)
        return (scalar){.integer = integer == 0 || integer == -1 ? 3 : integer};
    if ((op == IR_SHIFT_LEFT || op == IR_SHIFT_RIGHT) && place == 1)
        return (scalar){.integer = integer & 31};
    return type == IR_FLOAT ? (scalar){.real = real} : (scalar){.integer = integer};
}

/* `uniforms` has a bit for each operand that is the same for all the particles. */
static void check_operation(struct rig *rig, enum ir_op op, enum ir_type type, unsigned uniforms,
                            const struct backend *backend)
{
    struct ir_function *ir = rig->ir = ir_create(&rig->arena, "test");
    ir_value operands[2];
    for (unsigned k = 0; k < 2; k++) {
        const bool is_uniform = uniforms >> k & 1;
        rig->arguments[k] = operand_for(op, type, k, 3 + k);
        for (size_t i = 0; i < ROOM; i++)
            rig->inputs[k][i] =
                is_uniform ? rig->arguments[k] : operand_for(op, type, k, k ? i / VALUES : i);
        operands[k] = ir_leaf(ir, is_uniform ? IR_ARGUMENT : IR_INPUT, type, k);
    }
    ir_value result = ir_ops[op].operands == 1 ? ir_unary(ir, op, operands[0])
                                               : ir_binary(ir, op, operands[0], operands[1]);
    const enum ir_type result_type = ir_at(ir, result)->type;
    if (result_type == IR_BOOL)
        result = ir_select(ir, result, ir_int(ir, 1), ir_int(ir, 0));
    ir_effect(ir, IR_OUTPUT, 0, result, 0);
    run(rig, backend);
    for (size_t i = 0; i < COUNT; i++) {
        const scalar got = rig->outputs[0][i];
        const scalar wanted =
            ir_compute(op, type, rig->inputs[0][i], rig->inputs[1][i], (scalar){0});
        if (got.bits != wanted.bits &&
            !(result_type == IR_FLOAT && isnan(got.real) && isnan(wanted.real)))
            fail_msg("%s gives %x for %x and %x, not %x", ir_ops[op].name, got.bits,
                     rig->inputs[0][i].bits, rig->inputs[1][i].bits, wanted.bits);
    }
}

static void each_operation_gives_what_the_ir_says(void **state)
{
    static const struct {
        enum ir_op op;
        enum ir_type type;
    } operations[] = {
#define X(name, type, member, value) {IR_##name, IR_##type},
        PURE_OPCODES(X)
#undef X
    };
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        const enum ir_op op = operations[i].op;
        const bool is_shift = op == IR_SHIFT_LEFT || op == IR_SHIFT_RIGHT;
        /* These two take bools, and the other tests use them. */
        if (op == IR_NOT || op == IR_SELECT)
            continue;
        for (unsigned uniforms = is_shift ? 2 : 0; uniforms < 4; uniforms++) {
            check_operation(*state, op, operations[i].type, uniforms, &evaluator_backend);
            check_operation(*state, op, operations[i].type, uniforms, &baseline_evaluator_backend);
        }
    }
}

/* ---- Control and registers ----------------------------------------------------------------- */

/* In each turn, a takes b's value, and b takes a's plus 1. Most particles take no turn. */
static void a_loop_changes_its_values_together_and_only_where_it_runs(void **state)
{
    struct rig *rig = *state;
    struct ir_function *ir = rig->ir;
    const ir_value turns = ir_leaf(ir, IR_INPUT, IR_INT, 0);
    const ir_value firsts[] = {ir_int(ir, 0), ir_int(ir, 100), ir_int(ir, 200)};
    const ir_value loop = ir_begin_loop(ir), turn = loop + 1, a = loop + 2, b = loop + 3;
    for (size_t i = 0; i < 3; i++)
        ir_loop_step(ir, IR_CARRY, firsts[i], 0);
    ir_loop_step(ir, IR_WHILE, ir_not(ir, ir_less_equal(ir, turns, turn)), 0);
    const ir_value next_turn = ir_add_int(ir, turn, 1), next_b = ir_add_int(ir, a, 1);
    ir_loop_step(ir, IR_NEXT, turn, next_turn);
    ir_loop_step(ir, IR_NEXT, b, next_b);
    ir_loop_step(ir, IR_NEXT, a, b);
    ir_end_loop(ir, loop, IR_PLAIN);
    const ir_value results[] = {ir_loop_step(ir, IR_RESULT, a, 0),
                                ir_loop_step(ir, IR_RESULT, b, 0)};
    for (uint32_t i = 0; i < 2; i++)
        ir_effect(ir, IR_OUTPUT, i, results[i], 0);

    for (uint32_t i = 0; i < COUNT; i++)
        rig->inputs[0][i].bits = i % 19 == 17 ? i / 19 : 0;
    run(rig, &evaluator_backend);
    for (size_t i = 0; i < COUNT; i++) {
        const uint32_t n = rig->inputs[0][i].bits;
        assert_int_equal(rig->outputs[0][i].bits, (n % 2 ? 200 : 100) + n / 2);
        assert_int_equal(rig->outputs[1][i].bits, (n % 2 ? 100 : 200) + (n + 1) / 2);
    }
}

/* Gives the sum of the first `count` powers of 3, times the input. */
static void sum_powers(struct rig *rig, uint32_t count, bool keeps_all)
{
    struct ir_function *ir = rig->ir = ir_create(&rig->arena, "test");
    ir_value *powers = NEW_ARRAY(&rig->arena, ir_value, count);
    ir_value sum = powers[0] = ir_leaf(ir, IR_INPUT, IR_INT, 0);
    for (uint32_t i = 1; i < count; i++) {
        powers[i] = ir_multiply(ir, powers[i - 1], ir_int(ir, 3));
        sum = keeps_all ? sum : ir_add(ir, sum, powers[i]);
    }
    for (uint32_t i = count - 1; keeps_all && i > 0; i--)
        sum = ir_add(ir, sum, powers[i]);
    ir_effect(ir, IR_OUTPUT, 0, sum, 0);
}

static void registers_are_used_again(void **state)
{
    struct rig *rig = *state;
    sum_powers(rig, 500, false);
    assert_in_range(assemble(&rig->arena, ir_finish(rig->ir)).frame_size, 1, 6 * BLOCK_LANES);
}

static void a_frame_too_large_for_the_stack_gives_the_same(void **state)
{
    enum { POWERS = 500 };
    struct rig *rig = *state;
    sum_powers(rig, POWERS, true);
    assert_true(assemble(&rig->arena, ir_finish(rig->ir)).frame_size > POWERS * BLOCK_LANES);
    uint32_t factor = 0;
    for (uint32_t i = 0; i < POWERS; i++)
        factor = factor * 3 + 1;
    for (uint32_t i = 0; i < COUNT; i++)
        rig->inputs[0][i].bits = i;
    run(rig, &evaluator_backend);
    for (uint32_t i = 0; i < COUNT; i++)
        assert_int_equal(rig->outputs[0][i].bits, (uint32_t)(i * factor));
}

#define KERNEL_TEST(test) cmocka_unit_test_setup_teardown(test, enter, leave)

int main(void)
{
    const struct CMUnitTest tests[] = {
        KERNEL_TEST(each_operation_gives_what_the_ir_says),
        KERNEL_TEST(a_loop_changes_its_values_together_and_only_where_it_runs),
        KERNEL_TEST(registers_are_used_again),
        KERNEL_TEST(a_frame_too_large_for_the_stack_gives_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
