/* What is known of a system while it is lowered. */
#pragma once

#include "base/table.h"
#include "compiler/particle/lower_system.h"

enum {
    MAX_LOOP_TURNS = 65536,
    MAX_TIMED_FIRINGS = 64,
    MAX_NEIGHBOUR_CANDIDATES = 256,
    MAX_LIST_CAPACITY = 65536,
    MAX_VARIABLES = 2048
};

/* ---- Values -------------------------------------------------------------------------------- */

/* name, as written, as said, scalars */
#define TYPES(X)                       \
    X(ERROR, "", "an error", 0)        \
    X(BOOL, "bool", "a bool", 1)       \
    X(INT, "int", "an int", 1)         \
    X(FLOAT, "float", "a float", 1)    \
    X(VEC2, "vec2", "a vec2", 2)       \
    X(VEC3, "vec3", "a vec3", 3)       \
    X(VEC4, "vec4", "a vec4", 4)       \
    X(IMAGE, "image", "an image", 0)   \
    X(WORD, "word", "a word", 0)       \
    X(LIST, "list", "a list", 0)       \
    X(NEIGHBOUR, "", "a neighbour", 0) \
    X(NOTHING, "", "nothing", 0)

/* Up to TYPE_IMAGE these equal mote_type. An error has been reported, and causes no more. */
enum type {
#define X(name, spelling, phrase, size) TYPE_##name,
    TYPES(X)
#undef X
};

struct value {
    enum type type;
    bool is_literal;  /* a float that turns into an int where one is wanted */
    bool is_whole;    /* so does this: a choice between whole literals */
    bool has_literal; /* an int that was worked out with one, and so is a float once it is named */
    ir_value parts[4];
    double exact; /* of a literal */
    struct word word;
    const struct variable *list;
    uint32_t image; /* among the program's */
};

/* ---- What a system declares ---------------------------------------------------------------- */

/* One for each scalar that a particle has. The script's own follow. */
enum slot_index {
    SLOT_POSITION = 0,
    SLOT_VELOCITY = 3,
    SLOT_COLOUR = 6,
    SLOT_SIZE = 10,
    SLOT_ROTATION = 12,
    SLOT_FRAME,
    SLOT_FACING,
    SLOT_STRAND = SLOT_FACING + 3,
    SLOT_AGE,
    SLOT_LIFETIME,
    SLOT_ID,
    SLOT_HAS_FACING,
    SLOT_EARLY_AGE, /* the part of its age that it spent before the bend; see storage.h */
    SLOT_EXPIRY /* the lifetime, moved by a rounding error where Ogre breaks a tie the other way */
};

struct slot {
    const char *name;
    enum ir_type type; /* never bool */
    bool is_writable;  /* by the host */
};

/* Attributes that are computed from others. */
enum formula { FORMULA_NONE, FORMULA_LIFE, FORMULA_SPEED, FORMULA_FACING };

struct variable {
    mote_member member;
    const char *name;
    enum type type; /* of a list, its items' */
    const struct item *item;
    const struct part *part; /* whose type declares it, or whose switch it is */
    struct scope *scope;
    uint32_t order;   /* of declaration */
    uint32_t address; /* in the state; for an attribute, its first slot */
    uint32_t cell;    /* of a system attribute or switch, from a graph's first state cell */
    uint32_t image;
    enum formula formula;
    enum reduction reduction; /* of a total */
    bool is_total, is_hidden, is_builtin;
    bool reaches_particles; /* of a signal */
};

typedef ARRAY(struct variable *) variable_array;

/* What is known of a setting wherever it is used. */
struct setting_state {
    enum type type;
    bool is_known, is_plain, is_colour, is_being_evaluated, is_used;
    scalar plain[4];
    struct word word;
};

struct part_state {
    struct table names; /* its private attributes */
    struct setting_state *settings;
    const struct variable *enabled;   /* its switch, if it has one */
    const struct variable *born_here; /* for an emitter that has handlers for later in life */
    uint32_t emitter;                 /* among the program's */
    bool is_conditional;              /* its `enabled` is not a constant */
    bool is_ordered;                  /* by some `emit` or `start` */
};

/* A system or a child. */
struct scope {
    const struct system *system;
    struct scope *parent;
    ARRAY(struct scope *) children;
    struct table names, builtins;
    variable_array attributes;
    ARRAY(struct slot) slots;
    struct part_state *parts;
    const struct variable **memories; /* for each `when` handler, its condition's last value */
    uint32_t *moments;                /* for each timed system handler, an address */
    uint32_t address;
    uint32_t layer;
    uint32_t first_emitter, emitter_count;
    float delay;
};

/* ---- Graphs -------------------------------------------------------------------------------- */

enum context {
    CONTEXT_CONSTANT,
    CONTEXT_IMAGE,
    CONTEXT_SYSTEM,
    CONTEXT_BIRTH,
    CONTEXT_UPDATE,
    CONTEXT_PASS /* any other kernel over the live particles */
};

struct cell_change {
    uint32_t cell;
    ir_value value;
};

typedef ARRAY(struct cell_change) change_array;

struct graph {
    struct ir_function *ir;
    enum context context;
    ARRAY(ir_value) cells; /* the slots come first, so in the end these are its outputs */
    change_array journal;  /* old values, to undo a region with */
    uint32_t *visits, visit_count, visit_capacity;
    struct loop_memory *loops;
    uint32_t first_state_cell, alive_cell, killed_cell, fuel_cell;
    uint32_t nodes;
    ARRAY(uint32_t) draw_log; /* which of draw_counts each draw in a handler has added to */
    uint32_t *draw_counts;

    ir_value dt;
    ir_value random_key;
    ir_value index, batch; /* at birth */
    bool has_parent;
    ir_value new_age; /* in an update */
    ir_value survives;
    ir_value extent; /* if it takes bounds */
};

struct birth {
    struct graph *graph;
    uint32_t *kernel; /* where its number goes */
};

struct pick {
    struct graph *candidates, *handler;
    const struct variable *signal;
};

struct layer {
    struct scope *scope;
    const struct part *carried; /* if its particles are copies of this emitter */
    uint32_t index;
    struct graph *update;
    ARRAY(struct birth) births;
    ARRAY(struct pick) picks;
    ARRAY(struct result_description) results;
    ARRAY(uint32_t) neighbour_slots; /* what follows the fixed fields of a neighbour's record */
    ARRAY(ir_value) radii;           /* in the update graph */
    bool has_followers;
};

struct parent_attribute {
    const char *name;
    enum type type;
    uint32_t offset;
    struct location where;
};

struct sampled_image {
    const mote_image *image;
    const struct variable *param;
};

/* ---- Where the lowering is ----------------------------------------------------------------- */

struct local {
    const char *name;
    struct value value; /* all of it if it is fixed, or else its type */
    uint32_t cell;      /* ABSENT if it is fixed */
    uint32_t count;     /* of locals up to here */
    const struct local *outer;
};

struct evaluated_setting {
    const struct item *source;
    struct value value;
};

/* A handler, a function's body, or a lone expression such as a setting's. */
struct frame {
    struct frame *caller;
    const struct item *definition; /* the function or const being expanded */
    const struct local *locals;
    const struct part *self;
    bool is_in_system; /* written in the system, whose names then come before the file's */
    uint64_t site;
    uint32_t draws;    /* calls so far that took random numbers */
    const char *label; /* in a handler's body, the name that the statement in hand sets or calls */
    uint32_t running_cell, looping_cell, result_cell;
    struct value result;
    bool has_returned;
};

/* One run of a handler. */
struct run {
    uint64_t site;
    ARRAY(struct evaluated_setting) settings;
    bool may_emit;
};

struct lowering {
    struct compilation *compilation;
    struct arena *arena;
    struct diagnostics *diagnostics;
    size_t earlier_errors;
    bool replaces;

    /* The program so far. */
    ARRAY(struct scope *) scopes;
    ARRAY(struct layer *) layers;
    variable_array variables;
    struct table signals;
    uint32_t state_cell_count;
    ARRAY(scalar) state;
    ARRAY(struct emitter_description) emitters;
    ARRAY(struct handler_description) handlers;
    ARRAY(struct site_description) sites;
    ARRAY(struct sampled_image) images;
    ARRAY(struct parent_attribute) parent_attributes;
    uint32_t parent_size;
    struct lowering *rehearsal; /* of the declarations, for types that are needed ahead of them */
    kernel_array kernels;
    uint32_t instructions;
    float tick;

    /* The code in hand. */
    struct scope *scope;
    struct layer *layer;
    struct graph *graph;
    struct ir_function *ir;
    struct frame *frame;
    struct run *run;
    struct location user_site; /* where to report what goes wrong inside the prelude */
    uint32_t visible_order;    /* later variables do not exist yet for an initialiser */
    ir_value firing;           /* how often the handler has run already in this step */
    ir_value turn;             /* tells the turns of loops apart, for random numbers */
    uint32_t loop_turns;       /* the product of the enclosing loops' */
    uint32_t open_ended_loops; /* those whose length is not known */
    uint32_t depth, work;
    uint64_t cost; /* nodes, each times the turns of the loops around it */
    bool is_in_neighbours, has_given_up;
};

static const struct value no_value = {.type = TYPE_ERROR};
