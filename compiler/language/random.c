/* Counter-based random numbers: a hash of a key (seed, particle, step) and a site. There is no
 * state, so a number can be computed in any lane, on any thread, and again later. */
#include "compiler/language/lowering.h"

#include "base/hash.h"

static ir_value fold_and_multiply(struct ir_function *ir, ir_value bits, uint32_t shift,
                                  uint32_t factor)
{
    const ir_value folded =
        ir_binary(ir, IR_XOR, bits, ir_binary(ir, IR_SHIFT_RIGHT, bits, ir_int(ir, shift)));
    return ir_binary(ir, IR_MULTIPLY, folded, ir_int(ir, factor));
}

/* One to one, and each bit of the result depends on all of the input's. */
ir_value scramble(struct ir_function *ir, ir_value bits)
{
    bits = fold_and_multiply(ir, bits, 16, 0x7feb352d);
    bits = fold_and_multiply(ir, bits, 15, 0x846ca68b);
    return fold_and_multiply(ir, bits, 16, 1);
}

/* Also one to one, but only the upper bits of the result depend on all of the input's. */
static ir_value stir(struct ir_function *ir, ir_value bits, uint32_t first, uint32_t second)
{
    return fold_and_multiply(ir, ir_binary(ir, IR_MULTIPLY, bits, ir_int(ir, first)), 15, second);
}

ir_value particle_key(struct lowering *lowering, enum state_address key)
{
    struct ir_function *ir = lowering->ir;
    const ir_value shared = ir_leaf(ir, IR_STATE, IR_INT, key);
    if (!has_particle(lowering))
        return shared;
    return stir(ir, ir_binary(ir, IR_ADD, get_cell(lowering, SLOT_ID), shared), 0x7feb352d,
                0x846ca68b);
}

ir_value next_turn(struct lowering *lowering, ir_value counter)
{
    struct ir_function *ir = lowering->ir;
    const ir_value outer = lowering->turn ? lowering->turn : ir_int(ir, 0x9e3779b9);
    return scramble(ir, ir_binary(ir, IR_ADD, outer, counter));
}

void set_firing(struct lowering *lowering, ir_value firing)
{
    lowering->firing = firing;
    lowering->turn = 0;
    if (firing)
        lowering->turn = next_turn(lowering, firing);
}

/* A handler's draw is known by its label, and by how many with that label came before it in
 * handlers of its kind. So other statements and handlers can come and go, and it keeps its numbers.
 */
enum { DRAW_COUNTERS = 4096 };

static uint64_t labelled_site(const struct frame *frame)
{
    return hash_text(frame->site, frame->label);
}

uint64_t next_site(const struct lowering *lowering, const struct frame *frame)
{
    if (!frame->label)
        return hash_number(frame->site, frame->draws);
    const uint32_t *counts = lowering->graph->draw_counts;
    const uint64_t site = labelled_site(frame);
    return hash_number(site, counts ? counts[site % DRAW_COUNTERS] : 0);
}

void count_draw(struct lowering *lowering, struct frame *frame)
{
    struct graph *graph = lowering->graph;
    frame->draws++;
    if (!frame->label)
        return;
    if (!graph->draw_counts)
        graph->draw_counts = NEW_ARRAY(lowering->arena, uint32_t, DRAW_COUNTERS);
    const uint32_t counter = labelled_site(frame) % DRAW_COUNTERS;
    graph->draw_counts[counter]++;
    PUSH(lowering->arena, graph->draw_log, counter);
}

void forget_draws(struct graph *graph, uint32_t logged_draws)
{
    while (graph->draw_log.count > logged_draws)
        graph->draw_counts[graph->draw_log.items[--graph->draw_log.count]]--;
}

/* From 0 up to, but not including, `span`. The key has been stirred once already. */
static ir_value draw(struct lowering *lowering, ir_value span)
{
    struct ir_function *ir = lowering->ir;
    ir_value bits = lowering->graph->random_key;
    if (lowering->turn)
        bits = ir_binary(ir, IR_ADD, bits, lowering->turn);
    bits = ir_binary(ir, IR_XOR, bits, ir_int(ir, (uint32_t)next_site(lowering, lowering->frame)));
    count_draw(lowering, lowering->frame);
    bits = stir(ir, bits, 0x21f0aaad, 0x735a2d97);
    const ir_value top =
        ir_unary(ir, IR_TO_FLOAT, ir_binary(ir, IR_SHIFT_RIGHT, bits, ir_int(ir, 8)));
    return ir_binary(ir, IR_MULTIPLY, top,
                     ir_binary(ir, IR_MULTIPLY, span, ir_float(ir, 0x1p-24F)));
}

struct value lower_random(struct lowering *lowering, const struct call *call)
{
    struct ir_function *ir = lowering->ir;
    if (!require_context(lowering, call->where, "random",
                         lowering->graph->context != CONTEXT_CONSTANT))
        return no_value;
    if (call->count == 1) {
        REPORT(lowering, call->where, ERROR_ARGUMENT_COUNT, "random", "0 or 2 arguments",
               call->count);
        hint(lowering->diagnostics, "give both ends, as in random(0, 10)");
        return no_value;
    }
    struct value low = zero_value(lowering, TYPE_FLOAT);
    struct value high = scalar_value(TYPE_FLOAT, ir_float(ir, 1));
    if (call->count) {
        low = call->arguments[0];
        high = call->arguments[1];
        if (low.type == TYPE_INT)
            low = convert(lowering, low, TYPE_FLOAT, call->where);
        low.is_literal = low.is_whole = false;
    }
    if (!unify(lowering, &low, &high, "random", call->where))
        return no_value;
    for (uint32_t i = 0; i < type_size(low.type); i++) {
        const ir_value offset =
            draw(lowering, ir_binary(ir, IR_SUBTRACT, high.parts[i], low.parts[i]));
        if (low.parts[i] != high.parts[i])
            low.parts[i] = ir_binary(ir, IR_ADD, offset, low.parts[i]);
    }
    return low;
}
