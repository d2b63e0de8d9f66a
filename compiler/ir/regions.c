#include "compiler/ir/regions.h"

/* Below this many instructions, running them for all lanes beats asking whether any needs them. */
enum { WORTH_SKIPPING = 20, SLOW_COST = 5, MOST_TO_EXAMINE = 400 };

static ir_value open_region(struct ir_function *function, enum ir_op op, ir_value condition,
                            enum ir_region_mark mark)
{
    function->region = ir_append(
        function, (struct ir_instruction){.op = op, .operands = {condition}, .immediate = {mark}});
    return function->region;
}

static void close_region(struct ir_function *function, ir_value start, enum ir_op op)
{
    const ir_value end = ir_append(function, (struct ir_instruction){.op = op});
    function->code.items[start].end = end;
    function->region = ir_at(function, start)->region;
}

struct ir_if ir_begin_if(struct ir_function *function, ir_value condition, enum ir_region_mark mark)
{
    if (ir_is_bool(function, condition, true))
        return (struct ir_if){condition, 0};
    if (ir_is_bool(function, condition, false))
        mark = IR_ABANDONED;
    return (struct ir_if){condition, open_region(function, IR_IF, condition, mark)};
}

void ir_mark_cold(struct ir_function *function)
{
    struct ir_instruction *region = &function->code.items[function->region];
    if (region->op == IR_IF && region->immediate.bits < IR_COLD)
        region->immediate.bits = IR_COLD;
}

bool ir_is_abandoned(const struct ir_function *function)
{
    ir_value region = function->region;
    while (region && ir_at(function, region)->immediate.bits != IR_ABANDONED)
        region = ir_at(function, region)->region;
    return region != 0;
}

static unsigned cost_of(const struct ir_instruction *instruction)
{
    const bool is_slow =
        instruction->op == IR_DIVIDE || instruction->op == IR_SQRT || instruction->op == IR_FETCH;
    if (instruction->op == IR_QUERY)
        return WORTH_SKIPPING;
    return instruction->rate != IR_VARYING ? 0 : is_slow ? SLOW_COST : 1;
}

static bool is_worth_a_branch(const struct ir_function *function, const struct ir_if *branch)
{
    if (ir_at(function, branch->start)->immediate.bits >= IR_COLD ||
        function->code.count - branch->start > MOST_TO_EXAMINE)
        return true;
    unsigned cost = 0;
    for (ir_value i = branch->start + 1; i < function->code.count; i++) {
        const struct ir_instruction *instruction = ir_at(function, i);
        if (instruction->end && instruction->immediate.bits == IR_ABANDONED)
            i = instruction->end;
        else if (ir_ops[instruction->op].class == IR_EFFECT || instruction->end)
            return true;
        else
            cost += cost_of(instruction);
    }
    /* A condition that all particles share is predicted perfectly, so its branch is nearly free. */
    return cost >= (ir_is_varying(function, branch->condition) ? WORTH_SKIPPING : 1);
}

static void dissolve(struct ir_function *function, ir_value start)
{
    function->region = ir_at(function, start)->region;
    function->code.items[start] = (struct ir_instruction){.op = IR_NOTHING};
    for (ir_value i = start + 1; i < function->code.count; i++)
        if (ir_at(function, i)->region == start)
            function->code.items[i].region = function->region;
}

void ir_end_if(struct ir_function *function, struct ir_if *branch)
{
    if (!branch->start)
        return;
    if (is_worth_a_branch(function, branch)) {
        close_region(function, branch->start, IR_END_IF);
    } else {
        dissolve(function, branch->start);
        branch->start = 0;
    }
}

ir_value ir_merge(struct ir_function *function, const struct ir_if *branch, ir_value inside,
                  ir_value outside)
{
    if (inside == outside || ir_is_bool(function, branch->condition, false))
        return outside;
    if (!branch->start)
        return ir_select(function, branch->condition, inside, outside);
    return ir_append(function,
                     (struct ir_instruction){.op = IR_MERGE,
                                             .type = ir_at(function, inside)->type,
                                             .operands = {branch->condition, inside, outside},
                                             .immediate = {branch->start}});
}

ir_value ir_begin_loop(struct ir_function *function)
{
    return open_region(function, IR_LOOP, 0, IR_PLAIN);
}

void ir_end_loop(struct ir_function *function, ir_value loop, enum ir_region_mark mark)
{
    close_region(function, loop, IR_END_LOOP);
    function->code.items[loop].immediate.bits = mark;
}

ir_value ir_while(struct ir_function *function, ir_value condition, uint32_t most_turns)
{
    return ir_append(function, (struct ir_instruction){.op = IR_WHILE,
                                                       .operands = {condition},
                                                       .immediate = {most_turns}});
}

ir_value ir_loop_step(struct ir_function *function, enum ir_op op, ir_value a, ir_value b)
{
    const enum ir_type type =
        op == IR_CARRY || op == IR_RESULT ? ir_at(function, a)->type : IR_VOID;
    return ir_append(function, (struct ir_instruction){.op = op, .type = type, .operands = {a, b}});
}
