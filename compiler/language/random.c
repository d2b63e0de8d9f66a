#include "compiler/language/random.h"

#include "base/hash.h"

static ir_value fold_and_multiply(struct ir_function *ir, ir_value bits, uint32_t shift,
                                  uint32_t factor)
{
    const ir_value folded =
        ir_binary(ir, IR_XOR, bits, ir_binary(ir, IR_SHIFT_RIGHT, bits, ir_int(ir, shift)));
    return ir_multiply(ir, folded, ir_int(ir, factor));
}

ir_value scramble(struct ir_function *ir, ir_value bits)
{
    bits = fold_and_multiply(ir, bits, 16, 0x7feb352d);
    bits = fold_and_multiply(ir, bits, 15, 0x846ca68b);
    return fold_and_multiply(ir, bits, 16, 1);
}

/* Cheaper than scramble, but only the upper bits of the result depend on all of the input's. */
static ir_value stir(struct ir_function *ir, ir_value bits, uint32_t first, uint32_t second)
{
    return fold_and_multiply(ir, ir_multiply(ir, bits, ir_int(ir, first)), 15, second);
}

ir_value random_key_of(struct ir_function *ir, ir_value identity, ir_value shared_key)
{
    return stir(ir, ir_add(ir, identity, shared_key), 0x7feb352d, 0x846ca68b);
}

ir_value next_turn(struct lowering *lowering, ir_value counter)
{
    struct ir_function *ir = lowering->ir;
    const ir_value outer = lowering->draws.turn ? lowering->draws.turn : ir_int(ir, 0x9e3779b9);
    return scramble(ir, ir_add(ir, outer, counter));
}

/* In a handler, a draw's site comes from its statement's label, and from how many draws had that
 * label before. So the draw keeps its numbers while other statements and handlers come and go. */
enum { DRAW_COUNTERS = 4096 };

static uint64_t labelled_site(const struct frame *frame)
{
    return hash_text(frame->site, frame->label);
}

uint64_t next_site(const struct lowering *lowering, const struct frame *frame)
{
    if (!frame->label)
        return hash_number(frame->site, frame->draws);
    const uint32_t *counts = lowering->draws.counts;
    const uint64_t site = labelled_site(frame);
    return hash_number(site, counts ? counts[site % DRAW_COUNTERS] : 0);
}

void count_draw(struct lowering *lowering, struct frame *frame)
{
    struct draws *draws = &lowering->draws;
    frame->draws++;
    if (!frame->label)
        return;
    if (!draws->counts)
        draws->counts = NEW_ARRAY(lowering->arena, uint32_t, DRAW_COUNTERS);
    const uint32_t counter = labelled_site(frame) % DRAW_COUNTERS;
    draws->counts[counter]++;
    PUSH(lowering->arena, draws->log, counter);
}

struct trial begin_trial(const struct lowering *lowering)
{
    return (struct trial){lowering->nodes, lowering->draws.log.count,
                          lowering->frame ? lowering->frame->draws : 0};
}

void forget_trial(struct lowering *lowering, struct trial trial)
{
    struct draws *draws = &lowering->draws;
    lowering->nodes = trial.nodes;
    while (draws->log.count > trial.logged_draws)
        draws->counts[draws->log.items[--draws->log.count]]--;
    if (lowering->frame)
        lowering->frame->draws = trial.frame_draws;
}

ir_value draw_random(struct lowering *lowering, ir_value span)
{
    struct ir_function *ir = lowering->ir;
    ir_value bits = lowering->draws.key;
    if (lowering->draws.turn)
        bits = ir_add(ir, bits, lowering->draws.turn);
    bits = ir_binary(ir, IR_XOR, bits, ir_int(ir, (uint32_t)next_site(lowering, lowering->frame)));
    count_draw(lowering, lowering->frame);
    bits = stir(ir, bits, 0x21f0aaad, 0x735a2d97);
    const ir_value top = ir_to_float(ir, ir_binary(ir, IR_SHIFT_RIGHT, bits, ir_int(ir, 8)));
    return ir_multiply(ir, top, ir_multiply(ir, span, ir_float(ir, 0x1p-24F)));
}
