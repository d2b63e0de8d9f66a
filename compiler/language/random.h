/* Counter-based random numbers: a hash of a key and a site. There is no state, so a number can be
 * computed in any lane, on any thread, and again later. */
#pragma once

#include "compiler/language/frames.h"

/* One to one, and each bit of the result depends on all of the input's. */
ir_value scramble(struct ir_function *ir, ir_value bits);

/* A value for `draws.key`, for one of many things that share a key. */
ir_value random_key_of(struct ir_function *ir, ir_value identity, ir_value shared_key);
/* A value for `draws.turn`, inside one more loop. */
ir_value next_turn(struct lowering *lowering, ir_value counter);

uint64_t next_site(const struct lowering *lowering, const struct frame *frame);
void count_draw(struct lowering *lowering, struct frame *frame);

/* From 0 up to, but not including, `span`. */
ir_value draw_random(struct lowering *lowering, ir_value span);

/* Code that is lowered on trial, and then again, must count once and draw the same numbers. */
struct trial {
    uint32_t nodes, logged_draws, frame_draws;
};

struct trial begin_trial(const struct lowering *lowering);
void forget_trial(struct lowering *lowering, struct trial trial);
