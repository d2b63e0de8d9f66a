/* What the files of this folder do for each other. The types that they work on are in model.h.
 *
 * Code is lowered by running it on symbols: each mutable scalar is a cell that holds an IR value,
 * and calls are inlined. That gives graphs, in which a particle's slots are plain inputs and
 * outputs. courses.c and storage.c then decide which slots need a column, and kernels.c turns the
 * graphs into kernels.
 */
#pragma once

#include "compiler/particle/model.h"

/* lower.c */
struct lowering new_lowering(struct compilation *compilation, struct location where);

/* ---- cells.c ------------------------------------------------------------------------------- */

/* Makes a graph the current one. */
struct graph *begin_graph(struct lowering *lowering, enum context context, const char *name);
uint32_t add_cell(struct lowering *lowering, ir_value value);
void set_cell(struct lowering *lowering, uint32_t cell, ir_value value);

/* For the cells of slots and of the state, which hold what memory would. */
struct value read_cells(const struct lowering *lowering, enum type type, uint32_t first);
void write_cells(struct lowering *lowering, uint32_t first, struct value value);

static inline ir_value get_cell(const struct lowering *lowering, uint32_t cell)
{
    return lowering->graph->cells.items[cell];
}

struct branch {
    struct ir_if region;
    uint32_t cell_count, journal_mark;
    change_array first_half; /* what the `if` of an `else` left */
};

/* Cells that change between these take their new values only where the condition holds. */
struct branch begin_branch(struct lowering *lowering, ir_value condition);
struct branch begin_marked_branch(struct lowering *lowering, ir_value condition,
                                  enum ir_region_mark mark);
void begin_else(struct lowering *lowering, struct branch *branch);
void end_branch(struct lowering *lowering, struct branch *branch);

/* Which cells a loop carries is learnt by lowering its body, so that may be needed again:
 *
 *     struct loop loop = {.key = statement};
 *     do { begin_loop(...); loop_while(...); ... } while (!end_loop(...));
 */
struct loop {
    const void *key;
    struct loop_memory *memory;
    ir_value start;
    uint32_t cell_count, journal_mark, carried_count;
    uint32_t nodes, draws, logged_draws;
};

void begin_loop(struct lowering *lowering, struct loop *loop);
void loop_while(struct lowering *lowering, ir_value condition);
bool end_loop(struct lowering *lowering, struct loop *loop);

/* ---- problems.c ---------------------------------------------------------------------------- */

struct location user_location(const struct lowering *lowering, struct location where);

#define REPORT(lowering, where, ...) \
    report((lowering)->diagnostics, user_location(lowering, where), __VA_ARGS__)

struct value report_mismatch(struct lowering *lowering, struct location where, const char *expected,
                             struct value found);

/* Takes the hint, which every error should have. */
void report_limit(struct lowering *lowering, struct location where, const char *complaint,
                  uint32_t limit, const char *advice);

void report_long_message(struct lowering *lowering, struct location where);

/* Reports `what` unless `is_allowed`, which it returns. */
bool require_context(struct lowering *lowering, struct location where, const char *what,
                     bool is_allowed);

/* Counts a node against the limits. If it returns true, call leave_node afterwards. */
bool enter_node(struct lowering *lowering, struct location where);
void leave_node(struct lowering *lowering);

/* ---- types.c ------------------------------------------------------------------------------- */

const char *type_phrase(enum type type);
uint32_t type_size(enum type type);
enum type float_type(uint32_t size);
bool is_float_type(enum type type);
bool has_particle(const struct lowering *lowering);

/* One of the types that a variable can hold. */
enum type named_type(struct lowering *lowering, const struct word *name);

struct value scalar_value(enum type type, ir_value part);
struct value literal_value(struct lowering *lowering, double number);
struct value zero_value(struct lowering *lowering, enum type type);
bool is_constant_value(const struct lowering *lowering, struct value value);
bool fits_int(struct value value);

/* Only what loses nothing: int to float, and a whole literal to int. */
struct value convert(struct lowering *lowering, struct value value, enum type type,
                     struct location where);

/* What a variable that states no type holds: `id * 10` is a float, as its literal is. */
struct value infer(struct lowering *lowering, struct value value);

/* For counts and indices, which take any number. */
struct value convert_to_count(struct lowering *lowering, struct value value, struct location where);

/* A vec4, or a vec3 that is taken to be opaque. */
struct value convert_to_colour(struct lowering *lowering, struct value value,
                               struct location where);
ir_value saturate_to_int(struct ir_function *ir, ir_value real);

enum ir_type part_type(enum type type);

/* In memory a bool is an int. */
enum ir_type stored_type(enum type type);
ir_value to_stored(struct ir_function *ir, enum type type, ir_value part);
ir_value from_stored(struct ir_function *ir, enum type type, ir_value stored);

/* ---- operators.c --------------------------------------------------------------------------- */

/* Brings two numbers to one type, widening a scalar beside a vector. */
bool unify(struct lowering *lowering, struct value *a, struct value *b, const char *operation,
           struct location where);
struct value apply_unary(struct lowering *lowering, enum operator_kind op, struct value a,
                         struct location where);
struct value apply_binary(struct lowering *lowering, enum operator_kind op, struct value a,
                          struct value b, struct location where);

/* ---- expressions.c, names.c ---------------------------------------------------------------- */

struct value lower_expression(struct lowering *lowering, const struct expression *expression);
struct value lower_as(struct lowering *lowering, const struct expression *expression,
                      enum type type);

/* The components that a swizzle picks, and how many; 0 after an error. */
uint32_t read_swizzle(struct lowering *lowering, const struct word *swizzle, enum type type,
                      uint32_t picks[4]);

/* Whether a member is a setting, or an attribute of the parent or of a neighbour. */
bool is_others_member(struct lowering *lowering, const struct expression *member);

void push_frame(struct lowering *lowering, struct frame *frame);
void pop_frame(struct lowering *lowering);

/* Lowers an expression that sees no locals: a setting's, an initialiser's or a trigger's. */
struct value lower_alone(struct lowering *lowering, const struct expression *expression,
                         struct frame frame);

void bind_local(struct lowering *lowering, const struct word *name, struct value value,
                bool is_mutable);

/* What a name stands for. At most one member is set; none after an error. */
struct meaning {
    const struct local *local;
    const struct variable *variable;
    const struct item *definition; /* a const or an image */
    const struct builtin_name *builtin;
};

struct meaning find_meaning(struct lowering *lowering, const struct word *name);
struct meaning require_meaning(struct lowering *lowering, const struct word *name);
struct value value_of_meaning(struct lowering *lowering, struct meaning meaning,
                              const struct word *name);
struct value state_value(struct lowering *lowering, enum type type, uint32_t address);

/* Reports a definition that is broken or is already being expanded. */
bool can_expand(struct lowering *lowering, const struct item *definition, const struct word *name);

/* ---- attributes.c -------------------------------------------------------------------------- */

void declare_builtin_attributes(struct lowering *lowering);
void add_slots(struct lowering *lowering, const char *name, enum type type);
struct value report_unknown_attribute(struct lowering *lowering, const struct scope *scope,
                                      const struct word *name);
ir_value current_expiry(const struct lowering *lowering);

static inline bool is_read_only(const struct variable *attribute)
{
    return attribute->is_builtin && (attribute->address == ABSENT || attribute->address == SLOT_ID);
}

const struct variable *find_attribute(const struct scope *scope, const char *name);

/* `neighbour` is the start of a neighbour's record, or 0 for the particle itself. */
struct value read_attribute(struct lowering *lowering, const struct variable *attribute,
                            ir_value neighbour);
void write_attribute(struct lowering *lowering, const struct variable *attribute,
                     struct value value);
struct value read_neighbour(struct lowering *lowering, struct value neighbour,
                            const struct word *name);
struct value read_parent(struct lowering *lowering, const struct word *name);
ir_value parent_field(struct lowering *lowering, enum ir_type type, uint32_t field);

/* The particle as its offspring will see it: parent_size values. */
ir_value *describe_as_parent(struct lowering *lowering);

/* ---- calls.c, builtins.c, curve.c, random.c, images.c -------------------------------------- */

struct call {
    const struct word *name;
    struct location where;
    const struct expression *const *operands; /* null if the compiler makes the call */
    struct value *arguments;
    uint32_t count;
};

struct location argument_location(const struct call *call, uint32_t index);
bool check_argument_count(struct lowering *lowering, const struct call *call, uint32_t fewest,
                          uint32_t most);
void hint_at_signature(struct lowering *lowering, const struct item *function_or_signal);
struct value lower_call(struct lowering *lowering, const struct expression *expression);
struct value call_stock(struct lowering *lowering, const char *name, struct value *arguments,
                        uint32_t count);
void check_function_alone(struct lowering *lowering, const struct item *function);

/* Whether the expression calls that name, and the user has not given it a meaning. */
bool is_builtin_call(struct lowering *lowering, const struct expression *expression,
                     const char *name);

struct builtin_function {
    const char *name;
    uint32_t fewest, most; /* arguments */
    const char *arguments; /* as a hint shows them */
    struct value (*lower)(struct lowering *lowering, const struct call *call);
};

const struct builtin_function *find_builtin_function(const char *name);
void suggest_builtin_functions(struct suggestion *suggestion);
ir_value dot_product(struct ir_function *ir, struct value a, struct value b);
struct value lower_curve(struct lowering *lowering, const struct expression *expression);

ir_value scramble(struct ir_function *ir, ir_value bits);
ir_value particle_key(struct lowering *lowering, enum state_address key);
ir_value next_turn(struct lowering *lowering, ir_value counter);

/* 0 when no handler is being repeated. */
void set_firing(struct lowering *lowering, ir_value firing);
uint64_t next_site(const struct lowering *lowering, const struct frame *frame);
void count_draw(struct lowering *lowering, struct frame *frame);

/* For code that is lowered again, so that it draws what it would have the first time. */
void forget_draws(struct graph *graph, uint32_t logged_draws);
struct value lower_random(struct lowering *lowering, const struct call *call);

uint32_t add_sampled_image(struct lowering *lowering, struct sampled_image image);
uint32_t add_image(struct lowering *lowering, const struct word *name);
struct value lower_image_size(struct lowering *lowering, const struct call *call);
struct value lower_texel(struct lowering *lowering, const struct call *call);
const mote_image *const *sampled_images(const struct lowering *lowering);
ir_value pack_colour(struct ir_function *ir, const ir_value colour[4]);

/* ---- statements.c, loops.c, actions.c ------------------------------------------------------ */

void lower_block(struct lowering *lowering, const statement_array *block);
void lower_let(struct lowering *lowering, const struct word *type, const struct word *name,
               const struct expression *initialiser);
void lower_for(struct lowering *lowering, const struct statement *statement);

/* Whether neither `return` nor `break` has run. */
ir_value is_still_running(struct lowering *lowering);
struct value list_item(struct lowering *lowering, const struct variable *list, ir_value index);

/* emit, start, signal, notify, enable and disable. */
void lower_action(struct lowering *lowering, const struct statement *statement);
void start_carried_emitter(struct lowering *lowering, const struct part *emitter);

/* ---- declare.c, variables.c, settings.c ---------------------------------------------------- */

/* Declares the whole tree's variables, layers and emitters. */
void declare_program(struct lowering *lowering, const struct system *root);
uint32_t add_state(struct lowering *lowering, uint32_t size);
struct variable *new_variable(struct lowering *lowering, mote_member_kind kind, const char *name,
                              enum type type);
struct variable *add_stored_variable(struct lowering *lowering, mote_member_kind kind,
                                     const char *name, enum type type);
struct variable *add_param(struct lowering *lowering, const char *name, struct value value);
void declare_item(struct lowering *lowering, const struct item *item, const struct part *part);
void declare_own_items(struct lowering *lowering);
struct value initial_value(struct lowering *lowering, const struct variable *variable);

/* What one particle gives to a sum(), lowest() or highest(). */
struct value total_term(struct lowering *lowering, const struct item *item,
                        const struct part *part);
bool read_range(struct lowering *lowering, const struct item *declaration, float *low, float *high);

struct value read_self(struct lowering *lowering, const struct word *name);
struct value setting_as(struct lowering *lowering, const struct part *part, const char *name,
                        enum type type);

/* Reads each setting once, for what it has to report and for the params that it exposes. */
void declare_settings(struct lowering *lowering, const struct part *part);

/* Evaluates, as the handler begins, the settings that it will use. */
void evaluate_settings(struct lowering *lowering, const struct handler *handler,
                       void (*lower_body)(struct lowering *, const struct handler *));

/* ---- handlers.c, timed.c, update.c, birth.c, system_kernels.c, passes.c -------------------- */

static inline struct part_state *state_of(const struct lowering *lowering, const struct part *part)
{
    return &lowering->scope->parts[part->index];
}

/* Whether its part is enabled, or for an emitter's, whether the particle came from it. */
ir_value handler_applies(struct lowering *lowering, const struct handler *handler);

/* Runs the handler's code where it applies and `condition` holds. True if it may lead to births. */
bool run_handler(struct lowering *lowering, const struct handler *handler, ir_value condition);
bool run_when_handler(struct lowering *lowering, const struct handler *handler);
void run_signal_handler(struct lowering *lowering, const struct handler *handler);
struct value lower_trigger(struct lowering *lowering, const struct handler *handler,
                           const struct expression *expression);
ir_value lower_moment(struct lowering *lowering, const struct handler *handler);
void run_death_handlers(struct lowering *lowering, ir_value is_dying, bool has_expired);
const struct variable *signal_of(const struct lowering *lowering, const struct handler *handler);

/* Ages the particle, running its timed handlers on the way. */
void lower_ageing(struct lowering *lowering);

void lower_update(struct lowering *lowering);
void lower_picks(struct lowering *lowering);
void move_particle(struct lowering *lowering, ir_value seconds);

/* Removes the dead, and takes the totals and, if `is_last_word`, the bounds. */
void end_particle_graph(struct lowering *lowering, bool is_last_word);

/* For a null emitter it only checks the code that all births share. */
struct graph *lower_birth(struct lowering *lowering, const struct part *emitter, bool is_ordered);

uint32_t lower_initialise_kernel(struct lowering *lowering);
uint32_t lower_settings_kernel(struct lowering *lowering);
void lower_system_handlers(struct lowering *lowering);

bool sorts_by_distance(const mote_billboard *billboard);
struct graph *lower_draw(struct lowering *lowering);
struct graph *lower_read(struct lowering *lowering);
struct graph *lower_snapshot(struct lowering *lowering);
struct graph *lower_lineage(struct lowering *lowering);
struct graph *lower_adopt(struct lowering *lowering);

/* The first of the read kernel's fields for an attribute. The slots come first, then formulas. */
uint32_t field_of(const struct scope *scope, const struct variable *attribute);
enum { FORMULA_FIELDS = 5 };

/* ---- kernels.c, describe.c ----------------------------------------------------------------- */

/* Gives ABSENT if the kernel would do nothing. */
uint32_t add_kernel(struct lowering *lowering, const struct ir_function *function);

/* Decides the current layer's storage, and makes its kernels. Gives each slot's column. */
const uint32_t *make_layer_kernels(struct lowering *lowering,
                                   struct layer_description *description);
void describe_program(struct lowering *lowering, struct description *description);
