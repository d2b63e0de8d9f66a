/* A search examines the candidates in nine rows of three grid cells. If there are too many, it
 * takes a sample in which each has the same chance: the rows share out the cap by their lengths,
 * and each row is cut into as many runs as its share, of which each gives one candidate at random.
 */
#include "compiler/particle/neighbours.h"

#include "compiler/language/expressions.h"
#include "compiler/language/loops.h"

#include <float.h>

enum { ROWS = 9, ROW_CELLS = 3, MAX_CANDIDATES = 256 };

/* Few enough that a fraction added to MAX_CANDIDATES is exact. */
enum { PHASE_BITS = 12 };

/* Counters for random numbers. A run's is its cursor, which is lower than these. */
enum { DRAW_PHASE = 1 << 30, DRAW_START };

/* A span of the records, which may wrap round their end. */
struct row {
    ir_value first, length;
};

/* Where a search looks: in the plain grid, or if it is crowded in the shifted one. */
struct reach {
    ir_value first_cell, first_record; /* of that grid, in the tables */
    ir_value home;                     /* the cell before the particle's own, not yet wrapped */
    ir_value candidates;               /* 0 if no search can be crowded */
};

/* How a row is sampled. */
struct runs {
    ir_value count;
    ir_value width; /* a float */
    ir_value start; /* of the first. Runs differ in length, so this too must be random. */
};

struct search {
    struct value centre;
    ir_value radius_squared, own_id;
    ir_value is_crowded;
    struct reach reach;
    ir_value key;         /* for the sample's random numbers */
    uint32_t passed_cell; /* the candidates in earlier rows */
    struct row row;       /* the one being visited */
    struct runs runs;     /* of that row */
};

static ir_value grid_argument(struct ir_function *ir, enum kernel_argument argument)
{
    return ir_leaf(ir, IR_ARGUMENT, argument == ARGUMENT_GRID_SCALE ? IR_FLOAT : IR_INT, argument);
}

/* For an index below twice the count. */
static ir_value wrap(struct ir_function *ir, ir_value index, ir_value count)
{
    return ir_select(ir, ir_less(ir, index, count), index, ir_subtract(ir, index, count));
}

/* ---- Rows ---------------------------------------------------------------------------------- */

/* Gives 0, 1, -1. The order shows in the last bits of a script's sums. */
static ir_value row_offset(struct ir_function *ir, ir_value digit, enum kernel_argument step)
{
    const ir_value offset =
        ir_add_int(ir, ir_binary(ir, IR_REMAINDER, ir_add_int(ir, digit, 1), ir_int(ir, 3)), -1);
    return ir_multiply(ir, offset, grid_argument(ir, step));
}

/* A row's cells lie side by side in the table. */
static struct row find_row(struct ir_function *ir, const struct reach *reach, ir_value number)
{
    const ir_value third =
        ir_binary(ir, IR_SHIFT_RIGHT, ir_multiply(ir, number, ir_int(ir, 11)), ir_int(ir, 5));
    const ir_value along_y = row_offset(ir, number, ARGUMENT_GRID_STEP_Y);
    const ir_value offset = ir_add(ir, along_y, row_offset(ir, third, ARGUMENT_GRID_STEP_Z));
    const ir_value wrapped =
        ir_and(ir, ir_add(ir, reach->home, offset), grid_argument(ir, ARGUMENT_GRID_MASK));
    const ir_value cell = ir_add(ir, wrapped, reach->first_cell);
    const ir_value first = ir_fetch(ir, IR_INT, TABLE_GRID_STARTS, cell);
    const ir_value end = ir_fetch(ir, IR_INT, TABLE_GRID_STARTS, ir_add_int(ir, cell, ROW_CELLS));
    return (struct row){first, ir_subtract(ir, end, first)};
}

static ir_value home_cell(struct ir_function *ir, struct value centre, bool is_shifted)
{
    const ir_value steps[] = {ir_int(ir, 1), grid_argument(ir, ARGUMENT_GRID_STEP_Y),
                              grid_argument(ir, ARGUMENT_GRID_STEP_Z)};
    ir_value cell = ir_int(ir, UINT32_MAX);
    for (uint32_t i = 0; i < COUNT_OF(steps); i++) {
        ir_value scaled = ir_multiply(ir, centre.parts[i], grid_argument(ir, ARGUMENT_GRID_SCALE));
        if (is_shifted)
            scaled = ir_add(ir, scaled, ir_leaf(ir, IR_ARGUMENT, IR_FLOAT, ARGUMENT_SHIFT + i));
        const ir_value above = ir_max(ir, ir_floor(ir, scaled), ir_float(ir, -GRID_REACH));
        const ir_value whole = ir_truncate(ir, ir_min(ir, above, ir_float(ir, GRID_REACH)));
        cell = ir_add(ir, cell, ir_multiply(ir, whole, steps[i]));
    }
    return cell;
}

static struct reach find_reach(struct ir_function *ir, struct value centre, bool is_shifted)
{
    const ir_value zero = ir_int(ir, 0);
    struct reach reach = {is_shifted ? grid_argument(ir, ARGUMENT_SHIFTED_STARTS) : zero,
                          is_shifted ? grid_argument(ir, ARGUMENT_SHIFTED_RECORDS) : zero,
                          home_cell(ir, centre, is_shifted), zero};
    /* In a thin cloud, counting would be an eighth of the work. */
    const ir_value may_be_crowded = ir_less(ir, ir_int(ir, MAX_CANDIDATES / (ROWS * ROW_CELLS)),
                                            grid_argument(ir, ARGUMENT_GRID_FULLEST));
    struct ir_if counting = ir_begin_if(ir, may_be_crowded, IR_PLAIN);
    ir_value count = zero;
    for (uint32_t i = 0; i < ROWS; i++)
        count = ir_add(ir, count, find_row(ir, &reach, ir_int(ir, i)).length);
    ir_end_if(ir, &counting);
    reach.candidates = ir_merge(ir, &counting, count, zero);
    return reach;
}

static void choose_reach(struct ir_function *ir, struct search *search)
{
    const struct reach plain = find_reach(ir, search->centre, false);
    search->is_crowded = ir_less(ir, ir_int(ir, MAX_CANDIDATES), plain.candidates);
    struct ir_if crowded = ir_begin_if(ir, search->is_crowded, IR_COLD);
    const struct reach shifted = find_reach(ir, search->centre, true);
    ir_end_if(ir, &crowded);
    search->reach.first_cell = ir_merge(ir, &crowded, shifted.first_cell, plain.first_cell);
    search->reach.first_record = ir_merge(ir, &crowded, shifted.first_record, plain.first_record);
    search->reach.home = ir_merge(ir, &crowded, shifted.home, plain.home);
    search->reach.candidates = ir_merge(ir, &crowded, shifted.candidates, plain.candidates);
}

/* ---- The sample ---------------------------------------------------------------------------- */

/* From 0 up to, but not including, 1. */
static ir_value draw_fraction(struct ir_function *ir, ir_value key, ir_value counter, uint32_t bits)
{
    const ir_value hash = scramble(ir, ir_add(ir, key, counter));
    const ir_value top = ir_binary(ir, IR_SHIFT_RIGHT, hash, ir_int(ir, 32 - bits));
    return ir_multiply(ir, ir_to_float(ir, top), ir_float(ir, 1 / (float)(1U << bits)));
}

/* How many of the first `count` candidates are examined, rounded up or down at random. */
static ir_value share_of(struct ir_function *ir, const struct search *search, ir_value count)
{
    const ir_value cap = ir_float(ir, MAX_CANDIDATES);
    const ir_value all = ir_max(ir, ir_to_float(ir, search->reach.candidates), cap);
    const ir_value share = ir_multiply(ir, ir_divide(ir, ir_to_float(ir, count), all), cap);
    const ir_value phase = draw_fraction(ir, search->key, ir_int(ir, DRAW_PHASE), PHASE_BITS);
    return ir_truncate(ir, ir_add(ir, share, phase));
}

/* `passed` counts the candidates in earlier rows. Under the cap, each candidate is a run. */
static struct runs cut_into_runs(struct ir_function *ir, const struct search *search,
                                 ir_value passed)
{
    const ir_value one = ir_float(ir, 1), zero = ir_int(ir, 0);
    struct ir_if crowded = ir_begin_if(ir, search->is_crowded, IR_COLD);
    const ir_value earlier = share_of(ir, search, passed);
    const ir_value count =
        ir_subtract(ir, share_of(ir, search, ir_add(ir, passed, search->row.length)), earlier);
    const ir_value length = ir_to_float(ir, search->row.length);
    const ir_value width = ir_divide(ir, length, ir_max(ir, ir_to_float(ir, count), one));
    const ir_value fraction = draw_fraction(ir, search->key, ir_int(ir, DRAW_START), FLT_MANT_DIG);
    const ir_value start = ir_truncate(ir, ir_multiply(ir, length, fraction));
    ir_end_if(ir, &crowded);

    struct runs runs;
    runs.count = ir_merge(ir, &crowded, count, search->row.length);
    runs.width = ir_merge(ir, &crowded, width, one);
    runs.start = ir_merge(ir, &crowded, start, zero);
    return runs;
}

/* The candidate that stands for the cursor's run. Even steps would not do: they can fall in with a
 * pattern in the order of birth, and see only one team of two. */
static ir_value sample_run(struct ir_function *ir, const struct search *search, ir_value cursor)
{
    const struct row row = search->row;
    const ir_value length = ir_to_float(ir, row.length);
    ir_value ends[2];
    for (int32_t i = 0; i < 2; i++) {
        const ir_value run = ir_to_float(ir, ir_add_int(ir, ir_subtract(ir, cursor, row.first), i));
        ends[i] = ir_floor(ir, ir_min(ir, ir_multiply(ir, run, search->runs.width), length));
    }
    const ir_value fraction = draw_fraction(ir, search->key, cursor, FLT_MANT_DIG);
    const ir_value within =
        ir_truncate(ir, ir_multiply(ir, ir_subtract(ir, ends[1], ends[0]), fraction));
    const ir_value chosen = ir_add(ir, ir_truncate(ir, ends[0]), within);
    return ir_add(ir, row.first, wrap(ir, ir_add(ir, chosen, search->runs.start), row.length));
}

static void plan_sample(struct model *model, struct search *search)
{
    struct ir_function *ir = model->code.ir;
    search->key = random_key_of(ir, search->own_id, ir_leaf(ir, IR_STATE, IR_INT, STATE_STEP_KEY));
    search->passed_cell = add_cell(&model->code, ir_int(ir, 0));

    const uint32_t tally = model->layer->crowded_cell;
    const ir_value one_if_crowded = to_stored(ir, TYPE_BOOL, search->is_crowded);
    set_cell(&model->code, tally, ir_add(ir, get_cell(&model->code, tally), one_if_crowded));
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

/* ---- Candidates ---------------------------------------------------------------------------- */

static ir_value record_at(struct ir_function *ir, const struct search *search, ir_value index)
{
    return ir_multiply(ir, ir_add(ir, index, search->reach.first_record),
                       grid_argument(ir, ARGUMENT_GRID_RECORD_SIZE));
}

static ir_value choose_candidate(struct ir_function *ir, const struct search *search,
                                 ir_value cursor)
{
    struct ir_if crowded = ir_begin_if(ir, search->is_crowded, IR_COLD);
    const ir_value sampled = sample_run(ir, search, cursor);
    ir_end_if(ir, &crowded);
    const ir_value index = ir_merge(ir, &crowded, sampled, cursor);
    /* A lane that has finished may be anywhere. */
    const ir_value count = grid_argument(ir, ARGUMENT_GRID_COUNT);
    return ir_min(ir, wrap(ir, index, count), count);
}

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
