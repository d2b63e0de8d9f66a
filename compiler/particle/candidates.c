#include "compiler/particle/candidates.h"

#include <float.h>

/* Few enough that a fraction added to MAX_CANDIDATES is exact. */
enum { PHASE_BITS = 12 };

/* Counters for random numbers. A run's is its cursor, which is lower than these. */
enum { DRAW_PHASE = 1 << 30, DRAW_START };

ir_value grid_argument(struct ir_function *ir, enum kernel_argument argument)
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
struct row find_row(struct ir_function *ir, const struct reach *reach, ir_value number)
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

void choose_reach(struct ir_function *ir, struct search *search)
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

struct runs cut_into_runs(struct ir_function *ir, const struct search *search, ir_value passed)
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

void plan_sample(struct model *model, struct search *search)
{
    struct ir_function *ir = model->code.ir;
    search->key = random_key_of(ir, search->own_id, ir_leaf(ir, IR_STATE, IR_INT, STATE_STEP_KEY));
    search->passed_cell = add_cell(&model->code, ir_int(ir, 0));

    const uint32_t tally = model->layer->crowded_cell;
    const ir_value one_if_crowded = to_stored(ir, TYPE_BOOL, search->is_crowded);
    set_cell(&model->code, tally, ir_add(ir, get_cell(&model->code, tally), one_if_crowded));
}

/* ---- Candidates ---------------------------------------------------------------------------- */

ir_value record_at(struct ir_function *ir, const struct search *search, ir_value index)
{
    return ir_multiply(ir, ir_add(ir, index, search->reach.first_record),
                       grid_argument(ir, ARGUMENT_GRID_RECORD_SIZE));
}

ir_value choose_candidate(struct ir_function *ir, const struct search *search, ir_value cursor)
{
    struct ir_if crowded = ir_begin_if(ir, search->is_crowded, IR_COLD);
    const ir_value sampled = sample_run(ir, search, cursor);
    ir_end_if(ir, &crowded);
    const ir_value index = ir_merge(ir, &crowded, sampled, cursor);
    /* A lane that has finished may be anywhere. */
    const ir_value count = grid_argument(ir, ARGUMENT_GRID_COUNT);
    return ir_min(ir, wrap(ir, index, count), count);
}
