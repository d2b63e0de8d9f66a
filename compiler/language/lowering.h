/* The state of lowering code to IR, which also checks its types.
 *
 * Code is lowered by running it on symbols: each mutable scalar is a cell that holds an IR value,
 * and calls are inlined. What the code is about, such as a particle or a pixel, is the business of
 * an environment (environment.h).
 */
#pragma once

#include "compiler/language/types.h"
#include "compiler/workspace/compilation.h"

enum { MAX_LOOP_TURNS = 65536 };

/* The kind of place that code is in, as an error names it: "'x' cannot be used PLACE". */
struct context {
    const char *place, *hint;
    bool is_shader; /* the code has no random numbers, and the GPU samples its images */
};

extern const struct context constant_context;

struct cell_change {
    uint32_t cell;
    ir_value value;
};

typedef ARRAY(struct cell_change) change_array;

struct cells {
    ARRAY(ir_value) values;
    change_array journal; /* old values, to undo a region with */
    uint32_t *visits, visit_count, visit_capacity;
    struct loop_memory *loops;
};

/* What tells one random number from another, besides its site. */
struct draws {
    ir_value key;        /* the environment sets this, to tell particles or pixels apart */
    ir_value turn;       /* tells the turns of loops apart; 0 outside them */
    uint32_t *counts;    /* of the draws so far, by a hash of their label */
    ARRAY(uint32_t) log; /* which count each draw has added to */
};

struct enclosing_loops {
    uint32_t turns;      /* the product of their lengths */
    uint32_t open_ended; /* how many have a length that is not known */
    uint32_t fuel_cell;  /* the turns that those may still take */
};

struct sampled_image {
    const mote_image *image;
    uint32_t size_address; /* if the host can replace the image, where its size is; or else 0 */
};

struct used_surface {
    const struct surface *surface;
    uint32_t address; /* if the host can replace the mesh, where its fields are; or else 0 */
    const struct surface *solid; /* the same with its tree, once a collider has used it */
};

struct lowering {
    struct compilation *compilation;
    struct arena *arena;
    struct diagnostics *diagnostics;
    const struct environment *environment;
    ARRAY(struct sampled_image) images;
    ARRAY(struct used_surface) surfaces;
    struct location user_site; /* where to report what goes wrong inside the prelude */
    uint32_t depth, work;
    bool has_given_up;

    /* The function that is being built. */
    struct ir_function *ir;
    const struct context *context;
    struct frame *frame;
    struct cells cells;
    struct draws draws;
    struct enclosing_loops loops;
    uint32_t nodes;
};

struct lowering new_lowering(struct compilation *compilation, const struct environment *environment,
                             struct location where);

/* Starts a new `ir`. The cells from 0 up to `reserved_cells` are the environment's to fill. */
void begin_function(struct lowering *lowering, const char *name, const struct context *context,
                    uint32_t reserved_cells);

/* Counts a syntax node against the limits. If it returns true, call leave_node afterwards. */
bool enter_node(struct lowering *lowering, struct location where);
void leave_node(struct lowering *lowering);

struct location user_location(const struct lowering *lowering, struct location where);

#define REPORT(lowering, where, ...) \
    report((lowering)->diagnostics, user_location(lowering, where), __VA_ARGS__)

void report_limit(struct lowering *lowering, struct location where, const char *complaint,
                  uint32_t limit, const char *advice);

/* Returns `is_allowed`. If that is false, reports that `what` cannot be used in this context. */
bool require_context(struct lowering *lowering, struct location where, const char *what,
                     bool is_allowed);
