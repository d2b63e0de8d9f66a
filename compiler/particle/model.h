/* What is known of a system and its children while they are lowered. */
#pragma once

#include "base/table.h"
#include "compiler/language/cells.h"
#include "compiler/language/environment.h"
#include "compiler/particle/lower_system.h"
#include "compiler/shader/shader.h"
#include "compiler/storage/graph.h"

/* Attributes that are computed from others. */
enum formula { FORMULA_NONE, FORMULA_LIFE, FORMULA_SPEED, FORMULA_FACING };

/* Where the value of a built-in name such as `time` comes from. */
enum origin {
    FROM_DECLARATION,
    FROM_STATE,
    FROM_LAYER,
    FROM_TIME,
    FROM_DT,
    FROM_TICK,
    FROM_INDEX,
    FROM_BATCH,
    FROM_SHADER, /* see shader_names.h */
    /* See flight.h. */
    FROM_FLIGHT,
    FROM_FORCES,
    FROM_PHASE
};

struct variable {
    mote_member member;
    const char *name;
    enum type type; /* of a list, its items' */
    const struct item *item;
    struct location declared_at; /* nowhere, if it is built in */
    const struct part *part;     /* whose type declares it, or whose switch it is */
    struct scope *scope;
    uint32_t order;   /* of declaration */
    uint32_t address; /* in the state; for an attribute, its first slot */
    uint32_t cell;    /* of a system attribute or switch, counted from first_state_cell */
    uint32_t image;
    uint32_t short_name; /* see variable_description */
    enum origin origin;
    enum formula formula;
    enum coercion coercion;
    enum reduction reduction; /* of a total */
    bool is_total, is_hidden, is_builtin;
    bool is_unlisted;       /* a host finds it only by name */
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
    bool is_aimed;                    /* by some `emit ... towards` */
};

struct child_switch {
    const struct variable *variable; /* null in the outermost system */
    bool is_conditional;             /* its `enabled` is not a constant */
    bool may_open_later;             /* that expression reads the clock */
    bool may_come_near;              /* or the viewer or the origin */
};

/* What a scope's code was seen to do, which only advice depends on. */
struct observations {
    struct location colouring;        /* the first place that gives particles a colour */
    struct location scaling, turning; /* the first that write `scale` and `orientation` */
    struct location sizing, rotating; /* and `size` and `rotation` */
    bool changes_lives;               /* it kills, sets the age, or sets the lifetime after birth */
    word_array disabled;              /* the names that follow `disable` */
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
    const struct variable **when_flags; /* for each `when` handler, its condition's last value */
    uint32_t *moments;                  /* for each timed system handler, an address */
    uint32_t address;
    uint32_t layer;
    uint32_t first_emitter, emitter_count;
    uint32_t jumps_slot; /* a ribbon joins only particles that agree in it; or 0 */
    float delay;
    struct child_switch child_switch;
    struct observations observed;
};

struct birth_graph {
    struct graph *graph;
    uint32_t *kernel; /* where the kernel's number goes */
};

struct pick_graphs {
    struct graph *candidates, *handler;
    const struct variable *signal;
};

struct layer_model {
    struct scope *scope;
    const struct part *carried; /* if its particles are copies of this emitter */
    uint32_t index;
    struct graph *update;
    ARRAY(struct birth_graph) births;
    ARRAY(struct pick_graphs) picks;
    const struct ir_function *shader_stages[STAGE_COUNT];
    ARRAY(struct result_description) results;
    ARRAY(uint32_t) neighbour_slots; /* what follows the fixed fields of a neighbour's record */
    ARRAY(ir_value) radii;           /* in the update graph */
    uint32_t crowded_cell;           /* in the update graph: how many searches met the cap */
    bool has_followers;
    bool ignores_depth; /* its pixel code finds by itself what the scene hides */
};

struct parent_attribute {
    const char *name;
    enum type type;
    uint32_t offset;
    struct location where;
};

struct evaluated_setting {
    const struct item *source;
    struct value value;
};

/* One run of a handler. */
struct handler_run {
    uint64_t site;
    ARRAY(struct evaluated_setting) settings;
    bool may_emit;
};

/* What a call of a collider does; see collisions.h. */
enum flight_phase { FLIGHT_ALONE, FLIGHT_DEPARTING, FLIGHT_PROBING, FLIGHT_FLOWN };

struct flight {
    enum flight_phase phase;
    uint32_t first_cell;
    struct value unforced_velocity;    /* before this step's forces; it has no type at birth */
    const struct rehearsal *of_update; /* only in the update graph */
    uint32_t only_site;
    bool has_several_sites;
};

struct shading {
    unsigned stages; /* a bit for each whose names the code may use */
    uint32_t first_cell, discard_cell;
};

/* See birthplace.h. */
struct birthplace {
    const struct graph *graph; /* the one that has its cells */
    uint32_t first_cell;
    bool is_picked;
};

struct model {
    struct lowering code; /* first, so that the environment can find the model from it */
    struct arena *arena, *lasting;
    size_t earlier_errors;
    bool replaces;

    /* The program so far. */
    ARRAY(struct scope *) scopes;
    ARRAY(struct layer_model *) layers;
    variable_array variables;
    struct table signals;
    uint32_t state_cell_count;
    ARRAY(scalar) state;
    ARRAY(struct emitter_description) emitters;
    ARRAY(struct handler_description) handlers;
    ARRAY(struct site_description) sites;
    ARRAY(struct parent_attribute) parent_attributes;
    uint32_t parent_size;
    uint32_t jumps_field;    /* in which a parent hands on its jumps, if there is a ribbon; or 0 */
    uint32_t aim_field;      /* in which an `emit` hands on its `towards`, if any has one; or 0 */
    bool has_late_followers; /* a layer gained followers once its update had been begun */
    struct model *dry_run;   /* gives the type of a `parent.x` whose x is yet to be declared */
    kernel_array kernels;
    struct playlist *playlist;
    uint32_t instructions;
    uint32_t free_instructions; /* those of flights, which the limit does not count */
    float tick;
    bool reads_past;

    /* The code that is being lowered. */
    struct scope *scope;
    struct layer_model *layer;
    struct graph *graph;
    struct handler_run *run;
    const struct search *search; /* inside a loop over neighbours */
    uint32_t visible_order;      /* an initialiser sees only the variables before this one */
    uint32_t first_state_cell, alive_cell, killed_cell;
    ir_value firing;       /* how often the handler has run already in this step */
    ir_value index, batch; /* at birth */
    ir_value time;         /* what `time` reads; 0 for the layer's clock, at the step's end */
    ir_value elapsed;      /* of the step, at a timed handler's moment or at expiry; otherwise 0 */
    bool has_parent;
    bool reaches_out; /* it may cause births outside the present scope */
    struct flight flight;
    struct shading shading;
    struct birthplace birthplace;
    ARRAY(struct rewound) rewound; /* for each IR value; see change.c */
    uint32_t rewind_count;
    bool is_pacing; /* only the last state is being replaced, by the paced one */
};

static inline struct model *model_of(struct lowering *lowering)
{
    return (struct model *)lowering;
}

/* A particle's slots are the first cells. */
static inline ir_value get_slot(const struct model *model, uint32_t slot)
{
    return get_cell(&model->code, slot);
}

static inline void set_slot(struct model *model, uint32_t slot, ir_value value)
{
    set_cell(&model->code, slot, value);
}

static inline struct part_state *state_of(const struct model *model, const struct part *part)
{
    return &model->scope->parts[part->index];
}

static inline void enter_layer(struct model *model, struct layer_model *layer)
{
    model->layer = layer;
    model->scope = layer->scope;
}

struct model new_model(struct compilation *compilation, const struct environment *environment,
                       struct location where);
bool has_failed(const struct model *model);

/* `name` is what code calls the variable. */
struct symbol variable_symbol(const struct variable *variable, const char *name);
void observe_variable(const struct word *name, const struct variable *variable);

/* Gives the address of that many new scalars. */
uint32_t add_state(struct model *model, uint32_t size);
void add_slots(struct model *model, const char *name, enum type type);
struct variable *new_variable(struct model *model, mote_member_kind kind, const char *name,
                              enum type type);
/* Also gives the variable slots, or room in the state. */
struct variable *add_stored_variable(struct model *model, mote_member_kind kind, const char *name,
                                     enum type type);

/* Finishes the function and gives its number, or ABSENT if it would do nothing. */
uint32_t add_kernel(struct model *model, const struct ir_function *function);
