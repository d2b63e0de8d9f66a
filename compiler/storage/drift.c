#include "compiler/storage/drift.h"

#include "compiler/ir/range.h"
#include "compiler/ir/regions.h"

#include <math.h>

/* By this age, a plain sum is out by less than a step at 144 Hz. */
enum { OLD_AGE = 2 * CLOCK_CYCLE };

enum { MAX_DEPTH = 8 };

static bool keeps_life_short(const struct graph *graph)
{
    return (graph->kind != GRAPH_BIRTH && leaves_alone(graph, SLOT_LIFETIME)) ||
           ir_is_within(graph->ir, graph->outputs[SLOT_LIFETIME], -INFINITY, OLD_AGE);
}

static bool all_keep_life_short(const graph_array *graphs)
{
    for (uint32_t i = 0; i < graphs->count; i++)
        if (!keeps_life_short(graphs->items[i]))
            return false;
    return true;
}

bool may_grow_old(const struct layer_code *code)
{
    return code->replaces || code->slots[SLOT_LIFETIME].is_writable ||
           !keeps_life_short(code->update) || !all_keep_life_short(&code->births) ||
           !all_keep_life_short(&code->other_writers);
}

/* ---- Finding sums of a rate times dt ------------------------------------------------------- */

/* Whether the value is a stored slot with what the step has added so far. Position and velocity are
 * left out, since every particle would pay for them and few travel one way for hours. */
static bool is_running_sum(const struct storage *storage, ir_value value, unsigned depth)
{
    const struct ir_instruction *last = ir_at(storage->code->update->ir, value);
    if (last->op == IR_ATTRIBUTE)
        return last->immediate.bits >= SLOT_COLOUR && last->immediate.bits != SLOT_AGE &&
               storage->slots[last->immediate.bits].class == STORAGE_FREE;
    if (depth == MAX_DEPTH)
        return false;
    if (last->op == IR_SELECT || last->op == IR_MERGE)
        return is_running_sum(storage, last->operands[1], depth + 1) ||
               is_running_sum(storage, last->operands[2], depth + 1);
    return (last->op == IR_ADD || last->op == IR_SUBTRACT || last->op == IR_MIN ||
            last->op == IR_MAX) &&
           is_running_sum(storage, last->operands[0], depth + 1);
}

/* The k of k * dt, as a value of the kernel; or 0. */
static ir_value rate_of(struct ir_copier *update, ir_value dt, ir_value term, unsigned depth)
{
    const struct ir_instruction *last = ir_at(update->from, term);
    const ir_value *operands = last->operands, *copies = update->copies;
    if (term == dt)
        return ir_float(update->to, 1);
    if (depth == MAX_DEPTH)
        return 0;
    if (last->op == IR_SELECT) {
        ir_value rates[2];
        for (unsigned i = 0; i < 2; i++)
            rates[i] = ir_is_within(update->from, operands[1 + i], 0, 0)
                           ? copies[operands[1 + i]]
                           : rate_of(update, dt, operands[1 + i], depth + 1);
        return rates[0] && rates[1] ? ir_select(update->to, copies[operands[0]], rates[0], rates[1])
                                    : 0;
    }
    if (last->op != IR_MULTIPLY && last->op != IR_DIVIDE && last->op != IR_NEGATE)
        return 0;
    for (unsigned i = 0; i < (last->op == IR_MULTIPLY ? 2U : 1U); i++) {
        ir_value factors[3] = {copies[operands[0]], copies[operands[1]]};
        factors[i] = rate_of(update, dt, operands[i], depth + 1);
        if (factors[i])
            return ir_repeat(update->to, last, factors);
    }
    return 0;
}

/* ---- Adding without drift ------------------------------------------------------------------ */

/* Adding a float of the same exponent as `sum` rounds to the precision of `sum`. */
static ir_value rounded_increase(struct ir_function *kernel, ir_value sum, ir_value rate)
{
    enum { EXPONENT_BITS = 0x7f800000, HALF_BIT = 0x00400000 };
    const ir_value exponent =
        ir_and(kernel, ir_unary(kernel, IR_TO_BITS, sum), ir_int(kernel, EXPONENT_BITS));
    const ir_value rounder =
        ir_unary(kernel, IR_FROM_BITS, ir_or(kernel, exponent, ir_int(kernel, HALF_BIT)));
    const ir_value start = ir_leaf(kernel, IR_STATE, IR_FLOAT, STATE_OLD_CYCLE_TIME);
    const ir_value end = ir_leaf(kernel, IR_STATE, IR_FLOAT, STATE_CYCLE_TIME);
    const ir_value before = ir_add(kernel, rounder, ir_multiply(kernel, start, rate));
    const ir_value after = ir_add(kernel, rounder, ir_multiply(kernel, end, rate));
    return ir_subtract(kernel, after, before);
}

/* A sum that is smaller than the rate has a finer precision than the clock, and needs no help. */
static ir_value would_drift(struct ir_function *kernel, ir_value sum, ir_value rate)
{
    const ir_value size = ir_abs(kernel, sum);
    return ir_and(kernel, ir_less(kernel, ir_abs(kernel, rate), size),
                  ir_less(kernel, size, ir_float(kernel, INFINITY)));
}

ir_value without_drift(const struct storage *storage, struct ir_copier *update, ir_value value)
{
    const struct graph *graph = storage->code->update;
    const struct ir_instruction *addition = ir_at(graph->ir, value);
    if ((addition->op != IR_ADD && addition->op != IR_SUBTRACT) || addition->type != IR_FLOAT ||
        (value != graph->new_age && !is_running_sum(storage, addition->operands[0], 0)))
        return 0;
    const ir_value rate = rate_of(update, graph->dt, addition->operands[1], 0);
    if (!rate)
        return 0;
    struct ir_function *kernel = update->to;
    const ir_value sum = update->copies[addition->operands[0]];
    const ir_value age = update->copies[ir_at(graph->ir, graph->new_age)->operands[0]];
    const ir_value plain =
        ir_binary(kernel, addition->op, sum, update->copies[addition->operands[1]]);
    struct ir_if old =
        ir_begin_if(kernel, ir_less(kernel, ir_float(kernel, OLD_AGE), age), IR_COLD);
    const ir_value steady =
        ir_binary(kernel, addition->op, sum, rounded_increase(kernel, sum, rate));
    const ir_value better = ir_select(kernel, would_drift(kernel, sum, rate), steady, plain);
    ir_end_if(kernel, &old);
    return ir_merge(kernel, &old, better, plain);
}
