/* Lowers a loop over neighbours, which walks the rows of a search's candidates. */
#include "compiler/particle/neighbours.h"

#include "compiler/language/expressions.h"
#include "compiler/language/loops.h"
#include "compiler/particle/candidates.h"

/* Runs the script's loop body if the candidate is a neighbour. */
static void examine(struct lowering *lowering, const struct walk *walk, ir_value record,
                    ir_value is_candidate)
{
    struct ir_function *ir = lowering->ir;
    const struct search *search = model_of(lowering)->search;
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
    struct branch branch = begin_marked_branch(
        lowering, ir_and(ir, ir_and(ir, is_near, is_other), is_candidate), IR_HOT);
    run_body(lowering, walk->statement, scalar_value(TYPE_RECORD, record));
    end_branch(lowering, &branch);
}

static void visit_candidate(struct lowering *lowering, const struct walk *walk, ir_value cursor)
{
    struct ir_function *ir = lowering->ir;
    const struct search *search = model_of(lowering)->search;
    examine(lowering, walk, record_at(ir, search, choose_candidate(ir, search, cursor)),
            ir_bool(ir, true));
}

/* ---- Walking together ---------------------------------------------------------------------- */

/* The particles of a vector mostly have rows that overlap. They then walk one stretch that covers
 * them all, and read each record once. Each still meets its own candidates, in their order. */
struct stretch {
    ir_value first, end;
    ir_value is_walked;
};

static ir_value greatest_lane(struct ir_function *ir, ir_value value)
{
    return ir_unary(ir, IR_NEGATE, ir_unary(ir, IR_LEAST_LANE, ir_unary(ir, IR_NEGATE, value)));
}

/* A stretch cannot wrap round or be sampled. Its turns take half as long as a row's. */
static struct stretch find_stretch(struct ir_function *ir, const struct search *search)
{
    const struct row row = search->row;
    const ir_value own_end =
        ir_select(ir, search->is_crowded, ir_int(ir, INT32_MAX), ir_add(ir, row.first, row.length));
    struct stretch stretch = {ir_unary(ir, IR_LEAST_LANE, row.first),
                              .end = greatest_lane(ir, own_end)};
    const ir_value longest = greatest_lane(ir, row.length);
    stretch.is_walked =
        ir_and(ir, ir_less_equal(ir, stretch.end, grid_argument(ir, ARGUMENT_GRID_COUNT)),
               ir_less_equal(ir, ir_subtract(ir, stretch.end, stretch.first),
                             ir_add(ir, longest, longest)));
    return stretch;
}

static void visit_in_stretch(struct lowering *lowering, const struct walk *walk, ir_value cursor)
{
    struct ir_function *ir = lowering->ir;
    const struct row row = model_of(lowering)->search->row;
    const ir_value is_own = ir_and(ir, ir_not(ir, ir_less(ir, cursor, row.first)),
                                   ir_less(ir, cursor, ir_add(ir, row.first, row.length)));
    examine(lowering, walk, ir_multiply(ir, cursor, grid_argument(ir, ARGUMENT_GRID_RECORD_SIZE)),
            is_own);
}

/* Whether the loop that was lowered from `start` on may be had twice. A long one would gain little.
 * A statement such as `emit` is one site, and an open-ended loop counts the turns within it. */
static bool may_walk_together(const struct lowering *lowering, ir_value start)
{
    enum { LONGEST = 600 };
    const struct ir_function *ir = lowering->ir;
    uint32_t length = 0;
    for (ir_value i = start; i < ir->code.count; i++, length++) {
        if (ir_at(ir, i)->end && ir_at(ir, i)->immediate.bits == IR_ABANDONED)
            i = ir_at(ir, i)->end;
        else if (ir_at(ir, i)->op == IR_RECORD)
            return false;
    }
    return length <= LONGEST && !lowering->loops.open_ended && !lowering->has_given_up;
}

/* There may be two loops, of which one runs. */
static void walk_row(struct lowering *lowering, struct walk walk, const struct search *search)
{
    struct ir_function *ir = lowering->ir;
    const struct stretch stretch = find_stretch(ir, search);
    /* Appended as it is, since it gets its condition only if the second loop comes. */
    const ir_value is_alone =
        ir_append(ir, (struct ir_instruction){IR_NOT, IR_BOOL, .operands = {ir_bool(ir, false)}});
    struct branch alone = begin_branch(lowering, is_alone);
    /* Without this, in a large flock, each row would wait for memory in turn. */
    ir_effect(ir, IR_PREFETCH, TABLE_GRID_RECORDS, record_at(ir, search, search->row.first), 0);
    const struct trial trial = begin_trial(lowering);
    walk.first = search->row.first;
    walk.end = ir_add(ir, search->row.first, search->runs.count);
    walk.visit = visit_candidate;
    count_through(lowering, &walk);
    end_branch(lowering, &alone);
    if (!may_walk_together(lowering, is_alone))
        return;
    ir->code.items[is_alone].operands[0] = stretch.is_walked;
    forget_trial(lowering, trial);
    walk.first = stretch.first;
    walk.end = ir_select(ir, stretch.is_walked, stretch.end, stretch.first);
    walk.visit = visit_in_stretch;
    count_through(lowering, &walk);
}

/* ---- The search ---------------------------------------------------------------------------- */

static void visit_row(struct lowering *lowering, const struct walk *walk, ir_value number)
{
    struct ir_function *ir = lowering->ir;
    struct model *model = model_of(lowering);
    const struct search *outer = model->search;
    struct search search = *outer;
    search.row = find_row(ir, &search.reach, number);
    const ir_value passed = get_cell(lowering, search.passed_cell);
    search.runs = cut_into_runs(ir, &search, passed);
    set_cell(lowering, search.passed_cell, ir_add(ir, passed, search.row.length));

    struct walk candidates = *walk;
    candidates.key = &walk->statement->body;
    model->search = &search;
    walk_row(lowering, candidates, &search);
    model->search = outer;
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
    choose_reach(ir, search);
    plan_sample(model, search);
    return true;
}

void lower_neighbour_loop(struct model *model, const struct statement *statement)
{
    struct search search = {0};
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

void total_crowded_searches(struct model *model)
{
    struct layer_model *layer = model->layer;
    struct ir_function *ir = layer->update->ir;
    ir_effect(ir, IR_SUM, RESULT_FIXED_COUNT + layer->results.count,
              layer->update->outputs[layer->crowded_cell], ir_bool(ir, true));
    PUSH(model->arena, layer->results,
         (struct result_description){REDUCE_SUM, add_state(model, 1), .is_integer = true});
}
