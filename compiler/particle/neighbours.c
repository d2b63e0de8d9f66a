#include "compiler/particle/neighbours.h"

#include "compiler/language/expressions.h"
#include "compiler/language/loops.h"

enum { ROWS = 9, MAX_CANDIDATES = 256 };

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
    const struct search *search = model_of(lowering)->search;
    /* A row may wrap round the end of the records, and a lane that has finished may be anywhere. */
    const ir_value count = grid_argument(ir, ARGUMENT_GRID_COUNT);
    const ir_value wrapped =
        ir_select(ir, ir_less(ir, cursor, count), cursor, ir_subtract(ir, cursor, count));
    const ir_value index = ir_min(ir, wrapped, count);
    const ir_value record = ir_multiply(ir, index, grid_argument(ir, ARGUMENT_GRID_RECORD_SIZE));

    struct value offset = {.type = TYPE_VEC3};
    for (int32_t i = 0; i < 3; i++) {
        const ir_value place = ir_fetch(ir, IR_FLOAT, TABLE_GRID_RECORDS,
                                        ir_add_int(ir, record, NEIGHBOUR_POSITION + i));
        offset.parts[i] = ir_subtract(ir, place, search->centre.parts[i]);
    }
    const ir_value id =
        ir_fetch(ir, IR_INT, TABLE_GRID_RECORDS, ir_add_int(ir, record, NEIGHBOUR_ID));
    const ir_value is_near =
        ir_less_equal(ir, dot_product(ir, offset, offset), search->radius_squared);
    const ir_value is_other = ir_not(ir, ir_equal(ir, id, search->own_id));
    struct branch branch = begin_branch(lowering, ir_and(ir, is_near, is_other));
    run_body(lowering, walk->statement, scalar_value(TYPE_RECORD, record));
    end_branch(lowering, &branch);
}

/* Gives 0, 1, -1: the particle's own row comes first, in case the budget runs out. */
static ir_value row_offset(struct ir_function *ir, ir_value digit, enum kernel_argument step)
{
    const ir_value offset =
        ir_add_int(ir, ir_binary(ir, IR_REMAINDER, ir_add_int(ir, digit, 1), ir_int(ir, 3)), -1);
    return ir_multiply(ir, offset, grid_argument(ir, step));
}

/* Each of the nine rows is three cells that lie side by side in the table. */
static void visit_row(struct lowering *lowering, const struct walk *walk, ir_value row)
{
    struct ir_function *ir = lowering->ir;
    const struct search *search = model_of(lowering)->search;
    const ir_value third =
        ir_binary(ir, IR_SHIFT_RIGHT, ir_multiply(ir, row, ir_int(ir, 11)), ir_int(ir, 5));
    const ir_value offset = ir_add(ir, row_offset(ir, row, ARGUMENT_GRID_STEP_Y),
                                   row_offset(ir, third, ARGUMENT_GRID_STEP_Z));
    const ir_value cell =
        ir_and(ir, ir_add(ir, search->home, offset), grid_argument(ir, ARGUMENT_GRID_MASK));
    const ir_value first = ir_fetch(ir, IR_INT, TABLE_GRID_STARTS, cell);
    const ir_value found =
        ir_subtract(ir, ir_fetch(ir, IR_INT, TABLE_GRID_STARTS, ir_add_int(ir, cell, 3)), first);
    const ir_value budget = get_cell(lowering, search->budget_cell);
    const ir_value taken = ir_min(ir, found, budget);
    set_cell(lowering, search->budget_cell, ir_subtract(ir, budget, taken));

    /* Without this, in a large flock, each row would wait for memory in turn. */
    ir_effect(ir, IR_PREFETCH, TABLE_GRID_RECORDS,
              ir_multiply(ir, first, grid_argument(ir, ARGUMENT_GRID_RECORD_SIZE)), 0);
    struct walk candidates = *walk;
    candidates.first = first;
    candidates.end = ir_add(ir, first, taken);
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
            ir_multiply(ir, centre.parts[i], grid_argument(ir, ARGUMENT_GRID_SCALE));
        const ir_value above = ir_max(ir, ir_floor(ir, scaled), ir_float(ir, -GRID_REACH));
        const ir_value whole = ir_truncate(ir, ir_min(ir, above, ir_float(ir, GRID_REACH)));
        cell = ir_add(ir, cell, ir_multiply(ir, whole, steps[i]));
    }
    return cell;
}

static bool plan_search(struct model *model, const struct expression *call, struct search *search)
{
    struct ir_function *ir = model->code.ir;
    if (model->search) {
        REPORT(&model->code, call->where, ERROR_OUT_OF_PLACE, "neighbours()",
               "inside another loop over neighbours");
        hint(model->code.diagnostics,
             "keep the inner result in an attribute, and read that in the next step");
        return false;
    }
    if (call->operands.count != 1) {
        REPORT(&model->code, call->where, ERROR_ARGUMENT_COUNT, "neighbours", "1 argument",
               call->operands.count);
        hint(model->code.diagnostics, "it is neighbours(radius)");
        return false;
    }
    const struct value radius = lower_as(&model->code, call->operands.items[0], TYPE_FLOAT);
    if (!radius.type)
        return false;
    if (ir_at(ir, radius.parts[0])->rate != IR_INVARIANT) {
        REPORT(&model->code, call->operands.items[0]->where, ERROR_NOT_UNIFORM, "the radius");
        hint(model->code.diagnostics,
             "use a constant or a param, and test the distance inside the loop");
        return false;
    }
    PUSH(model->arena, model->layer->radii, radius.parts[0]);
    search->centre = read_cells(&model->code, TYPE_VEC3, SLOT_POSITION);
    search->radius_squared = ir_multiply(ir, radius.parts[0], ir_abs(ir, radius.parts[0]));
    search->own_id = get_slot(model, SLOT_ID);
    search->home = home_cell(ir, search->centre);
    search->budget_cell = add_cell(&model->code, ir_int(ir, MAX_CANDIDATES));
    return true;
}

void lower_neighbour_loop(struct model *model, const struct statement *statement)
{
    struct search search;
    struct walk rows = {.statement = statement,
                        .first = ir_int(model->code.ir, 0),
                        .end = ir_int(model->code.ir, ROWS),
                        .most_turns = MAX_CANDIDATES,
                        .visit = visit_row,
                        .key = statement};
    if (!plan_search(model, statement->value, &search))
        return;
    model->search = &search;
    run_loop(&model->code, &rows);
    model->search = NULL;
}
