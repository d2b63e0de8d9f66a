/* `for` over a range or a list, and the means for an environment to loop over its own things. */
#pragma once

#include "compiler/language/lowering.h"

/* A counter that runs from `first` up to `end`, and what to do at each turn. */
struct walk {
    const struct statement *statement;
    ir_value first, end;
    uint32_t most_turns; /* 0 if that is not known until the loop runs */
    void (*visit)(struct lowering *lowering, const struct walk *walk, ir_value counter);
    const void *key; /* as in struct loop */
    struct list list;
};

void lower_for(struct lowering *lowering, const struct statement *statement);

/* The whole of a `for`: what `break` leaves, and what counts against the limit on turns. */
void run_loop(struct lowering *lowering, const struct walk *walk);
/* Only the counting, for a loop within a `visit`. */
void count_through(struct lowering *lowering, const struct walk *walk);
/* Runs the statement's body with its name bound to `item`. */
void run_body(struct lowering *lowering, const struct statement *statement, struct value item);
