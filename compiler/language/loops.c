#include "compiler/language/loops.h"

#include "compiler/language/calls.h"
#include "compiler/language/cells.h"
#include "compiler/language/conversions.h"
#include "compiler/language/environment.h"
#include "compiler/language/expressions.h"
#include "compiler/language/statements.h"

/* 0 unless both ends are constant. */
static uint32_t fixed_turns(const struct ir_function *ir, const struct walk *walk)
{
    if (!ir_is_constant(ir, walk->first) || !ir_is_constant(ir, walk->end))
        return 0;
    const int64_t turns = (int64_t)ir_at(ir, walk->end)->immediate.integer -
                          ir_at(ir, walk->first)->immediate.integer;
    return turns < 1 ? 1 : (uint32_t)turns;
}

void count_through(struct lowering *lowering, const struct walk *walk)
{
    struct ir_function *ir = lowering->ir;
    const uint32_t fuel_cell = lowering->loops.fuel_cell;
    const uint32_t counter_cell = add_cell(lowering, walk->first);
    const ir_value outer_turn = lowering->draws.turn;
    const uint32_t turns = fixed_turns(ir, walk);
    struct loop loop = {.key = walk->key};
    do {
        begin_loop(lowering, &loop);
        const ir_value counter = get_cell(lowering, counter_cell);
        ir_value goes_on = ir_and(ir, ir_less(ir, counter, walk->end), is_still_running(lowering));
        /* A loop of unknown length stops when the handler's turns, inner ones included, run out. */
        if (!walk->most_turns)
            goes_on =
                ir_and(ir, goes_on, ir_less(ir, ir_int(ir, 0), get_cell(lowering, fuel_cell)));
        loop_while(lowering, goes_on, turns ? turns : walk->most_turns);
        if (lowering->loops.open_ended)
            set_cell(lowering, fuel_cell, ir_add_int(ir, get_cell(lowering, fuel_cell), -1));
        lowering->draws.turn = outer_turn;
        lowering->draws.turn = next_turn(lowering, counter);
        walk->visit(lowering, walk, counter);
        set_cell(lowering, counter_cell, ir_add_int(ir, counter, 1));
    } while (!end_loop(lowering, &loop));
    lowering->draws.turn = outer_turn;
    lowering->cells.values.count = counter_cell;
}

void run_body(struct lowering *lowering, const struct statement *statement, struct value item)
{
    const struct local *locals = lowering->frame->locals;
    bind_local(lowering, &statement->name, item, false);
    lower_block(lowering, &statement->body);
    lowering->frame->locals = locals;
}

static void visit_number(struct lowering *lowering, const struct walk *walk, ir_value counter)
{
    run_body(lowering, walk->statement, scalar_value(TYPE_INT, counter));
}

static void visit_item(struct lowering *lowering, const struct walk *walk, ir_value counter)
{
    run_body(lowering, walk->statement, list_item(lowering->ir, walk->list, counter));
}

static bool plan_range(struct lowering *lowering, struct walk *walk)
{
    const struct statement *statement = walk->statement;
    const struct value first = convert_to_count(
        lowering, lower_expression(lowering, statement->value), statement->value->where);
    const struct value end = convert_to_count(
        lowering, lower_expression(lowering, statement->limit), statement->limit->where);
    walk->first = first.parts[0];
    walk->end = end.parts[0];
    walk->visit = visit_number;
    walk->most_turns = first.type && end.type ? fixed_turns(lowering->ir, walk) : 0;
    return first.type && end.type;
}

static bool plan_list(struct lowering *lowering, struct walk *walk)
{
    walk->first = ir_int(lowering->ir, 0);
    const struct value list = lower_as(lowering, walk->statement->value, TYPE_LIST);
    if (!list.type)
        return false;
    walk->list = list.list;
    walk->end = state_value(lowering->ir, TYPE_INT, list.list.address).parts[0];
    walk->most_turns = list.list.capacity;
    walk->visit = visit_item;
    return true;
}

void run_loop(struct lowering *lowering, const struct walk *walk)
{
    const struct enclosing_loops outer = lowering->loops;
    const uint64_t turns = (uint64_t)outer.turns * (walk->most_turns ? walk->most_turns : 1);
    if (turns > MAX_LOOP_TURNS) {
        report_limit(lowering, walk->statement->value->where,
                     "with those around it, this loop has too many turns", MAX_LOOP_TURNS,
                     "shorten one of the loops");
        return;
    }
    const uint32_t outer_looping_cell = lowering->frame->looping_cell;
    lowering->frame->looping_cell = add_cell(lowering, ir_bool(lowering->ir, true));
    lowering->loops.open_ended += !walk->most_turns;
    lowering->loops.turns = (uint32_t)turns;
    count_through(lowering, walk);
    lowering->loops = outer;
    lowering->frame->looping_cell = outer_looping_cell;
}

void lower_for(struct lowering *lowering, const struct statement *statement)
{
    const uint32_t cell_count = lowering->cells.values.count;
    const bool is_range = statement->kind == STATEMENT_FOR_RANGE;
    struct walk walk = {.statement = statement, .key = statement};
    if (!is_range && is_builtin_call(lowering, statement->value, "neighbours"))
        lowering->environment->perform(lowering, statement);
    else if (is_range ? plan_range(lowering, &walk) : plan_list(lowering, &walk))
        run_loop(lowering, &walk);
    lowering->cells.values.count = cell_count;
}
