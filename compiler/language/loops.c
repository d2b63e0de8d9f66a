/* `for` over a range, a list, or a particle's neighbours. */
#include "compiler/language/lowering.h"

/* A counter that runs from `first` up to `end`, and what to do with it. */
struct walk {
    const struct statement *statement;
    ir_value first, end;
    uint32_t most_turns; /* 0 if that is not known until it runs */
    void (*visit)(struct lowering *lowering, const struct walk *walk, ir_value counter);
    const void *key;
    const struct variable *list;
    const struct search *search;
};

static ir_value add_int(struct ir_function *ir, ir_value value, int32_t amount)
{
    return ir_binary(ir, IR_ADD, value, ir_int(ir, (uint32_t)amount));
}

static void count_through(struct lowering *lowering, const struct walk *walk)
{
    struct ir_function *ir = lowering->ir;
    const uint32_t fuel_cell = lowering->graph->fuel_cell;
    const uint32_t counter_cell = add_cell(lowering, walk->first);
    const ir_value outer_turn = lowering->turn;
    struct loop loop = {.key = walk->key};
    do {
        begin_loop(lowering, &loop);
        const ir_value counter = get_cell(lowering, counter_cell);
        ir_value goes_on = ir_binary(ir, IR_AND, ir_binary(ir, IR_LESS, counter, walk->end),
                                     is_still_running(lowering));
        /* A loop of unknown length stops when the handler's turns, inner ones included, run out. */
        if (!walk->most_turns)
            goes_on =
                ir_binary(ir, IR_AND, goes_on,
                          ir_binary(ir, IR_LESS, ir_int(ir, 0), get_cell(lowering, fuel_cell)));
        loop_while(lowering, goes_on);
        if (lowering->open_ended_loops)
            set_cell(lowering, fuel_cell, add_int(ir, get_cell(lowering, fuel_cell), -1));
        lowering->turn = outer_turn;
        lowering->turn = next_turn(lowering, counter);
        walk->visit(lowering, walk, counter);
        set_cell(lowering, counter_cell, add_int(ir, counter, 1));
    } while (!end_loop(lowering, &loop));
    lowering->turn = outer_turn;
    lowering->graph->cells.count = counter_cell;
}

static void run_body(struct lowering *lowering, const struct statement *statement,
                     struct value item)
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

/* ---- Lists --------------------------------------------------------------------------------- */

struct value list_item(struct lowering *lowering, const struct variable *list, ir_value index)
{
    struct ir_function *ir = lowering->ir;
    const ir_value last = add_int(ir, ir_leaf(ir, IR_STATE, IR_INT, list->address), -1);
    const ir_value clamped =
        ir_binary(ir, IR_MAX, ir_binary(ir, IR_MIN, index, last), ir_int(ir, 0));
    const ir_value offset = ir_binary(ir, IR_MULTIPLY, clamped, ir_int(ir, type_size(list->type)));
    struct value item = {.type = list->type};
    for (uint32_t i = 0; i < type_size(list->type); i++) {
        const ir_value address = add_int(ir, offset, (int32_t)(list->address + 1 + i));
        item.parts[i] = from_stored(ir, list->type,
                                    ir_fetch(ir, stored_type(list->type), TABLE_STATE, address));
    }
    return item;
}

static void visit_item(struct lowering *lowering, const struct walk *walk, ir_value counter)
{
    run_body(lowering, walk->statement, list_item(lowering, walk->list, counter));
}

/* ---- Neighbours: see runtime/cpu/grid.c for the tables -----------------------------------------
 */

struct search {
    struct value centre;
    ir_value radius_squared, own_id;
    ir_value home;        /* the grid cell before the particle's own, not yet wrapped */
    uint32_t budget_cell; /* candidates that may still be examined */
};

static ir_value grid_argument(struct ir_function *ir, enum kernel_argument argument)
{
    return ir_leaf(ir, IR_ARGUMENT, argument == ARGUMENT_GRID_SCALE ? IR_FLOAT : IR_INT, argument);
}

static void visit_candidate(struct lowering *lowering, const struct walk *walk, ir_value cursor)
{
    struct ir_function *ir = lowering->ir;
    const struct search *search = walk->search;
    /* A row may wrap round the end of the records, and a lane that has finished may be anywhere. */
    const ir_value count = grid_argument(ir, ARGUMENT_GRID_COUNT);
    const ir_value wrapped = ir_select(ir, ir_binary(ir, IR_LESS, cursor, count), cursor,
                                       ir_binary(ir, IR_SUBTRACT, cursor, count));
    const ir_value index = ir_binary(ir, IR_MIN, wrapped, count);
    const ir_value record =
        ir_binary(ir, IR_MULTIPLY, index, grid_argument(ir, ARGUMENT_GRID_RECORD_SIZE));

    struct value offset = {.type = TYPE_VEC3};
    for (int32_t i = 0; i < 3; i++) {
        const ir_value place =
            ir_fetch(ir, IR_FLOAT, TABLE_GRID_RECORDS, add_int(ir, record, NEIGHBOUR_POSITION + i));
        offset.parts[i] = ir_binary(ir, IR_SUBTRACT, place, search->centre.parts[i]);
    }
    const ir_value id = ir_fetch(ir, IR_INT, TABLE_GRID_RECORDS, add_int(ir, record, NEIGHBOUR_ID));
    const ir_value is_near =
        ir_binary(ir, IR_LESS_EQUAL, dot_product(ir, offset, offset), search->radius_squared);
    const ir_value is_other = ir_unary(ir, IR_NOT, ir_binary(ir, IR_EQUAL, id, search->own_id));
    struct branch branch = begin_branch(lowering, ir_binary(ir, IR_AND, is_near, is_other));
    run_body(lowering, walk->statement, scalar_value(TYPE_NEIGHBOUR, record));
    end_branch(lowering, &branch);
}

/* Gives 0, 1, -1: the particle's own row comes first, in case the budget runs out. */
static ir_value row_offset(struct ir_function *ir, ir_value digit, enum kernel_argument step)
{
    const ir_value offset =
        add_int(ir, ir_binary(ir, IR_REMAINDER, add_int(ir, digit, 1), ir_int(ir, 3)), -1);
    return ir_binary(ir, IR_MULTIPLY, offset, grid_argument(ir, step));
}

/* Each of the nine rows is three cells that lie side by side in the table. */
static void visit_row(struct lowering *lowering, const struct walk *walk, ir_value row)
{
    struct ir_function *ir = lowering->ir;
    const struct search *search = walk->search;
    const ir_value third = ir_binary(
        ir, IR_SHIFT_RIGHT, ir_binary(ir, IR_MULTIPLY, row, ir_int(ir, 11)), ir_int(ir, 5));
    const ir_value offset = ir_binary(ir, IR_ADD, row_offset(ir, row, ARGUMENT_GRID_STEP_Y),
                                      row_offset(ir, third, ARGUMENT_GRID_STEP_Z));
    const ir_value cell = ir_binary(ir, IR_AND, ir_binary(ir, IR_ADD, search->home, offset),
                                    grid_argument(ir, ARGUMENT_GRID_MASK));
    const ir_value first = ir_fetch(ir, IR_INT, TABLE_GRID_STARTS, cell);
    const ir_value found = ir_binary(
        ir, IR_SUBTRACT, ir_fetch(ir, IR_INT, TABLE_GRID_STARTS, add_int(ir, cell, 3)), first);
    const ir_value budget = get_cell(lowering, search->budget_cell);
    const ir_value taken = ir_binary(ir, IR_MIN, found, budget);
    set_cell(lowering, search->budget_cell, ir_binary(ir, IR_SUBTRACT, budget, taken));

    /* Otherwise, in a large flock, each turn of the loop would wait for memory in its turn. */
    ir_effect(ir, IR_PREFETCH, TABLE_GRID_RECORDS,
              ir_binary(ir, IR_MULTIPLY, first, grid_argument(ir, ARGUMENT_GRID_RECORD_SIZE)), 0);
    struct walk candidates = *walk;
    candidates.first = first;
    candidates.end = ir_binary(ir, IR_ADD, first, taken);
    candidates.visit = visit_candidate;
    candidates.key = &walk->statement->body;
    count_through(lowering, &candidates);
}

static ir_value home_cell(struct ir_function *ir, struct value centre)
{
    const ir_value steps[] = {ir_int(ir, 1), grid_argument(ir, ARGUMENT_GRID_STEP_Y),
                              grid_argument(ir, ARGUMENT_GRID_STEP_Z)};
    ir_value cell = ir_int(ir, UINT32_MAX);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const ir_value scaled =
            ir_binary(ir, IR_MULTIPLY, centre.parts[i], grid_argument(ir, ARGUMENT_GRID_SCALE));
        const ir_value above =
            ir_binary(ir, IR_MAX, ir_unary(ir, IR_FLOOR, scaled), ir_float(ir, -GRID_REACH));
        const ir_value whole =
            ir_unary(ir, IR_TRUNCATE, ir_binary(ir, IR_MIN, above, ir_float(ir, GRID_REACH)));
        cell = ir_binary(ir, IR_ADD, cell, ir_binary(ir, IR_MULTIPLY, whole, steps[i]));
    }
    return cell;
}

static bool plan_search(struct lowering *lowering, const struct expression *call,
                        struct search *search)
{
    struct ir_function *ir = lowering->ir;
    if (!require_context(lowering, call->where, "neighbours",
                         lowering->graph->context == CONTEXT_UPDATE))
        return false;
    if (lowering->is_in_neighbours) {
        REPORT(lowering, call->where, ERROR_OUT_OF_PLACE, "neighbours()",
               "inside another loop over neighbours");
        hint(lowering->diagnostics,
             "keep the inner result in an attribute, and read that in the next step");
        return false;
    }
    if (call->operands.count != 1) {
        REPORT(lowering, call->where, ERROR_ARGUMENT_COUNT, "neighbours", "1 argument",
               call->operands.count);
        hint(lowering->diagnostics, "it is neighbours(radius)");
        return false;
    }
    const struct value radius = lower_as(lowering, call->operands.items[0], TYPE_FLOAT);
    if (!radius.type)
        return false;
    if (ir_at(ir, radius.parts[0])->rate != IR_INVARIANT) {
        REPORT(lowering, call->operands.items[0]->where, ERROR_NOT_UNIFORM, "the radius");
        hint(lowering->diagnostics,
             "use a constant or a param, and test the distance inside the loop");
        return false;
    }
    PUSH(lowering->arena, lowering->layer->radii, radius.parts[0]);
    search->centre = read_cells(lowering, TYPE_VEC3, SLOT_POSITION);
    search->radius_squared =
        ir_binary(ir, IR_MULTIPLY, radius.parts[0], ir_unary(ir, IR_ABS, radius.parts[0]));
    search->own_id = get_cell(lowering, SLOT_ID);
    search->home = home_cell(ir, search->centre);
    search->budget_cell = add_cell(lowering, ir_int(ir, MAX_NEIGHBOUR_CANDIDATES));
    return true;
}

/* ---- The statement ------------------------------------------------------------------------- */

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
    if (is_constant_value(lowering, first) && is_constant_value(lowering, end)) {
        const int64_t turns = (int64_t)ir_at(lowering->ir, walk->end)->immediate.integer -
                              ir_at(lowering->ir, walk->first)->immediate.integer;
        walk->most_turns = turns < 1 ? 1 : (uint32_t)turns;
    }
    return first.type && end.type;
}

static bool plan_walk(struct lowering *lowering, struct walk *walk, struct search *search)
{
    enum { ROWS = 9 };
    const struct expression *source = walk->statement->value;
    if (walk->statement->kind == STATEMENT_FOR_RANGE)
        return plan_range(lowering, walk);
    walk->first = ir_int(lowering->ir, 0);
    if (is_builtin_call(lowering, source, "neighbours")) {
        walk->end = ir_int(lowering->ir, ROWS);
        walk->most_turns = MAX_NEIGHBOUR_CANDIDATES;
        walk->visit = visit_row;
        walk->search = search;
        return plan_search(lowering, source, search);
    }
    const struct value list = lower_as(lowering, source, TYPE_LIST);
    if (!list.type)
        return false;
    walk->list = list.list;
    walk->end = state_value(lowering, TYPE_INT, list.list->address).parts[0];
    walk->most_turns = list.list->member.capacity;
    walk->visit = visit_item;
    return true;
}

void lower_for(struct lowering *lowering, const struct statement *statement)
{
    const uint32_t cell_count = lowering->graph->cells.count;
    struct search search;
    struct walk walk = {.statement = statement, .key = statement};
    if (!plan_walk(lowering, &walk, &search))
        return;
    const uint32_t outer_turns = lowering->loop_turns;
    const uint64_t turns = (uint64_t)outer_turns * (walk.most_turns ? walk.most_turns : 1);
    if (turns > MAX_LOOP_TURNS) {
        report_limit(lowering, statement->value->where,
                     "with those around it, this loop has too many turns", MAX_LOOP_TURNS,
                     "shorten one of the loops");
        return;
    }
    const uint32_t outer_looping_cell = lowering->frame->looping_cell;
    const bool was_in_neighbours = lowering->is_in_neighbours;
    lowering->frame->looping_cell = add_cell(lowering, ir_bool(lowering->ir, true));
    lowering->is_in_neighbours |= walk.search != NULL;
    lowering->open_ended_loops += !walk.most_turns;
    lowering->loop_turns = (uint32_t)turns;
    count_through(lowering, &walk);
    lowering->loop_turns = outer_turns;
    lowering->open_ended_loops -= !walk.most_turns;
    lowering->is_in_neighbours = was_in_neighbours;
    lowering->frame->looping_cell = outer_looping_cell;
    lowering->graph->cells.count = cell_count;
}
