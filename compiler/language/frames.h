/* The calls that are being expanded, and their local names. */
#pragma once

#include "compiler/language/lowering.h"

#define NO_CELL UINT32_MAX

struct local {
    const char *name;
    struct location declared_at;
    struct value value; /* only the type counts, if there is a cell */
    uint32_t cell;      /* NO_CELL if the local cannot be assigned */
    uint32_t count;     /* of locals up to here */
    const struct local *outer;
};

struct symbol local_symbol(const struct local *local);

/* A handler, a function's body, or a lone expression such as a setting's. */
struct frame {
    struct frame *caller;
    const struct item *definition; /* the function or const being expanded */
    uint32_t called_at;            /* the offset of the user's call that led to it */
    const struct local *locals;
    /* Whose code this is, for the environment. A called function gets its caller's `self`. */
    const struct part *self;
    bool is_in_system;
    uint64_t site;     /* seeds the random numbers */
    uint32_t draws;    /* calls so far that took random numbers */
    const char *label; /* in a handler's body, the name that the current statement sets or calls */
    uint32_t running_cell, looping_cell, result_cell;
    struct value result;
    bool has_returned;
};

void push_frame(struct lowering *lowering, struct frame *frame);
void pop_frame(struct lowering *lowering);
void bind_local(struct lowering *lowering, const struct word *name, struct value value,
                bool is_mutable);

/* Reports a definition that is broken or is already being expanded. */
bool can_expand(struct lowering *lowering, const struct item *definition, const struct word *name);

/* Whether neither `return` nor `break` has run. */
ir_value is_still_running(struct lowering *lowering);
