/* What a name means where it is written. The prelude sees no name of the user's, so shadowing a
 * built-in one changes only the user's own code. */
#include "compiler/language/lowering.h"

#include <math.h>

enum { MAX_LOCALS = 1024 };

enum builtin_source {
    FROM_CONSTANT,
    FROM_STATE,
    FROM_LAYER,
    FROM_DT,
    FROM_TICK,
    FROM_INDEX,
    FROM_BATCH
};

static const struct builtin_name {
    const char *name;
    enum type type;
    enum builtin_source source;
    scalar datum; /* a value or an address */
} builtin_names[] = {
    {"true", TYPE_BOOL, FROM_CONSTANT, {1}},
    {"false", TYPE_BOOL, FROM_CONSTANT, {0}},
    {"infinity", TYPE_FLOAT, FROM_CONSTANT, {.real = INFINITY}},
    {"dt", TYPE_FLOAT, FROM_DT, {0}},
    {"time", TYPE_FLOAT, FROM_LAYER, {LAYER_TIME}},
    {"count", TYPE_INT, FROM_LAYER, {LAYER_COUNT}},
    {"emitted", TYPE_INT, FROM_LAYER, {LAYER_EMITTED}},
    {"origin", TYPE_VEC3, FROM_STATE, {STATE_POSE + POSE_POSITION}},
    {"origin_velocity", TYPE_VEC3, FROM_STATE, {STATE_ORIGIN_VELOCITY}},
    {"index", TYPE_INT, FROM_INDEX, {0}},
    {"batch", TYPE_INT, FROM_BATCH, {0}},
    {"_tick", TYPE_FLOAT, FROM_TICK, {0}},
    {"_rotation", TYPE_VEC4, FROM_STATE, {STATE_POSE + POSE_ROTATION}},
    {"_scale", TYPE_VEC3, FROM_STATE, {STATE_POSE + POSE_SCALE}},
};

void push_frame(struct lowering *lowering, struct frame *frame)
{
    frame->caller = lowering->frame;
    frame->running_cell = frame->looping_cell = frame->result_cell = ABSENT;
    lowering->frame = frame;
}

void pop_frame(struct lowering *lowering)
{
    lowering->frame = lowering->frame->caller;
}

void bind_local(struct lowering *lowering, const struct word *name, struct value value,
                bool is_mutable)
{
    const struct local *outer = lowering->frame->locals;
    if (outer && outer->count == MAX_LOCALS) {
        report_limit(lowering, name->where, "too many local names", MAX_LOCALS,
                     "move some of the code into functions");
        lowering->has_given_up = true;
        return;
    }
    struct local *local = NEW(lowering->arena, struct local);
    value.is_literal = value.is_whole = false;
    *local = (struct local){name->text, value, ABSENT, outer ? outer->count + 1 : 1, outer};
    if (is_mutable && type_size(value.type))
        local->cell = lowering->graph->cells.count;
    for (uint32_t i = 0; is_mutable && i < type_size(value.type); i++)
        add_cell(lowering, value.parts[i]);
    lowering->frame->locals = local;
}

/* ---- Finding ------------------------------------------------------------------------------- */

static const struct variable *visible(const struct lowering *lowering,
                                      const struct variable *variable)
{
    return variable && variable->order < lowering->visible_order ? variable : NULL;
}

/* A child sees its ancestors' params and system attributes. */
static const struct variable *find_declared(const struct lowering *lowering, const char *name)
{
    for (const struct scope *scope = lowering->scope; scope; scope = scope->parent) {
        const struct variable *variable = visible(lowering, table_get(&scope->names, name));
        if (variable &&
            (scope == lowering->scope || variable->member.kind != MOTE_MEMBER_ATTRIBUTE))
            return variable;
    }
    return NULL;
}

static bool is_stock(const struct word *name)
{
    return name->where.source && name->where.source->is_prelude;
}

static struct meaning find_builtin(const struct lowering *lowering, const struct word *name)
{
    if (lowering->scope && table_get(&lowering->scope->builtins, name->text))
        return (struct meaning){.variable = table_get(&lowering->scope->builtins, name->text)};
    for (size_t i = 0; i < COUNT_OF(builtin_names); i++)
        if (word_is(name, builtin_names[i].name) && (name->text[0] != '_' || is_stock(name)))
            return (struct meaning){.builtin = &builtin_names[i]};
    return (struct meaning){0};
}

struct meaning find_meaning(struct lowering *lowering, const struct word *name)
{
    const struct frame *frame = lowering->frame;
    for (const struct local *local = frame->locals; local; local = local->outer)
        if (word_is(name, local->name))
            return (struct meaning){.local = local};
    const struct variable *own =
        frame->self && !frame->is_in_system
            ? table_get(&state_of(lowering, frame->self)->names, name->text)
            : NULL;
    if (visible(lowering, own) && is_stock(name) == own->item->where.source->is_prelude)
        return (struct meaning){.variable = own};

    const struct variable *declared = is_stock(name) ? NULL : find_declared(lowering, name->text);
    if (declared && frame->is_in_system)
        return (struct meaning){.variable = declared};
    struct workspace *workspace = lowering->compilation->workspace;
    const struct item *constant = workspace_find(workspace, DEFINITION_CONST, name);
    if (declared && (!constant || constant->where.source->is_prelude))
        return (struct meaning){.variable = declared};
    if (constant)
        return (struct meaning){.definition = constant};
    const struct meaning builtin = find_builtin(lowering, name);
    if (builtin.builtin || builtin.variable || word_is(name, "self") || word_is(name, "parent"))
        return builtin;
    return (struct meaning){.definition = workspace_find(workspace, DEFINITION_IMAGE, name)};
}

static void offer_table(struct suggestion *suggestion, const struct table *table)
{
    for (uint32_t i = 0; i < table->capacity; i++)
        if (table->entries[i].name)
            suggestion_offer(suggestion, table->entries[i].name);
}

static bool is_declared_in(const struct system *system, const struct word *name)
{
    for (uint32_t i = 0; i < system->declarations.count; i++)
        if (word_is(&system->declarations.items[i]->name, name->text))
            return true;
    return false;
}

static void hint_at_name(struct lowering *lowering, const struct word *name)
{
    const struct frame *frame = lowering->frame;
    if (frame->self && find_setting(frame->self, name->text)) {
        hint(lowering->diagnostics, "a setting is read as 'self.%s'", name->text);
        return;
    }
    if (lowering->scope && is_declared_in(lowering->scope->system, name)) {
        hint(lowering->diagnostics, "'%s' must be declared above this", name->text);
        return;
    }
    struct suggestion suggestion = {.wanted = name->text};
    for (const struct local *local = frame->locals; local; local = local->outer)
        suggestion_offer(&suggestion, local->name);
    if (frame->self)
        offer_table(&suggestion, &state_of(lowering, frame->self)->names);
    for (const struct scope *scope = lowering->scope; scope; scope = scope->parent) {
        if (table_get(&scope->names, name->text)) {
            hint(lowering->diagnostics, "at birth, write 'parent.%s'", name->text);
            return;
        }
        offer_table(&suggestion, &scope->names);
        offer_table(&suggestion, &scope->builtins);
    }
    for (size_t i = 0; i < COUNT_OF(builtin_names); i++)
        if (builtin_names[i].name[0] != '_')
            suggestion_offer(&suggestion, builtin_names[i].name);
    workspace_suggest(lowering->compilation->workspace, DEFINITION_CONST, name->where, &suggestion);
    if (!hint_suggestion(lowering->diagnostics, &suggestion))
        hint(lowering->diagnostics,
             lowering->graph->context == CONTEXT_IMAGE
                 ? "an image is made once, so it sees only 'let's and 'const's"
                 : "declare it first, with 'let', 'param' or 'attribute'");
}

struct meaning require_meaning(struct lowering *lowering, const struct word *name)
{
    const struct meaning meaning = find_meaning(lowering, name);
    if (meaning.local || meaning.variable || meaning.definition || meaning.builtin)
        return meaning;
    REPORT(lowering, name->where, ERROR_UNKNOWN_NAME, "name", name->text);
    if (lowering->diagnostics->was_listed)
        hint_at_name(lowering, name);
    return meaning;
}

/* ---- Reading ------------------------------------------------------------------------------- */

struct value state_value(struct lowering *lowering, enum type type, uint32_t address)
{
    struct value value = {.type = type};
    for (uint32_t i = 0; i < type_size(type); i++)
        value.parts[i] = from_stored(
            lowering->ir, type, ir_leaf(lowering->ir, IR_STATE, stored_type(type), address + i));
    return value;
}

static bool is_running(const struct lowering *lowering)
{
    return lowering->graph->context >= CONTEXT_SYSTEM;
}

static struct value read_builtin(struct lowering *lowering, const struct builtin_name *builtin,
                                 const struct word *name)
{
    const struct graph *graph = lowering->graph;
    const enum type type = builtin->type;
    if (builtin->source == FROM_CONSTANT)
        return scalar_value(type, ir_constant(lowering->ir, part_type(type), builtin->datum));
    const bool is_of_birth = builtin->source == FROM_INDEX || builtin->source == FROM_BATCH;
    if (!require_context(lowering, name->where, name->text,
                         is_of_birth ? graph->context == CONTEXT_BIRTH : is_running(lowering)))
        return no_value;
    switch (builtin->source) {
    case FROM_STATE:
        return state_value(lowering, type, builtin->datum.bits);
    case FROM_LAYER:
        return state_value(lowering, type, lowering->scope->address + builtin->datum.bits);
    case FROM_DT:
        return scalar_value(type, graph->dt);
    case FROM_TICK:
        return scalar_value(type, ir_float(lowering->ir, lowering->tick));
    case FROM_INDEX:
        return scalar_value(type, graph->index);
    default:
        return scalar_value(type, graph->batch);
    }
}

static struct value read_variable(struct lowering *lowering, const struct variable *variable,
                                  const struct word *name)
{
    const bool is_attribute = variable->member.kind == MOTE_MEMBER_ATTRIBUTE;
    if (!require_context(lowering, name->where, name->text,
                         is_attribute ? has_particle(lowering) : is_running(lowering)))
        return no_value;
    if (is_attribute)
        return read_attribute(lowering, variable, 0);
    if (variable->member.capacity)
        return (struct value){.type = TYPE_LIST, .list = variable};
    if (variable->type == TYPE_IMAGE)
        return (struct value){.type = TYPE_IMAGE, .image = variable->image};
    if (variable->cell == ABSENT || has_particle(lowering))
        return state_value(lowering, variable->type, variable->address);
    return read_cells(lowering, variable->type, lowering->graph->first_state_cell + variable->cell);
}

bool can_expand(struct lowering *lowering, const struct item *definition, const struct word *name)
{
    for (const struct frame *frame = lowering->frame; frame; frame = frame->caller) {
        if (frame->definition == definition) {
            REPORT(lowering, name->where, ERROR_RECURSION, name->text);
            hint(lowering->diagnostics,
                 "functions and constants are expanded in place; use a 'for' loop to repeat");
            return false;
        }
    }
    if (definition->is_broken) {
        REPORT(lowering, name->where, ERROR_MALFORMED, "its definition has a syntax error");
        hint(lowering->diagnostics, "correct that error first");
    }
    return !definition->is_broken;
}

static struct value read_constant(struct lowering *lowering, const struct item *constant,
                                  const struct word *name)
{
    if (!can_expand(lowering, constant, name))
        return no_value;
    struct graph *graph = lowering->graph;
    const enum context context = graph->context;
    struct frame frame = {.definition = constant};
    graph->context = CONTEXT_CONSTANT;
    push_frame(lowering, &frame);
    const struct value value = constant->type.text ? lower_as(lowering, constant->value,
                                                              named_type(lowering, &constant->type))
                                                   : lower_expression(lowering, constant->value);
    pop_frame(lowering);
    graph->context = context;
    return value;
}

struct value value_of_meaning(struct lowering *lowering, struct meaning meaning,
                              const struct word *name)
{
    if (meaning.local) {
        struct value value = meaning.local->value;
        for (uint32_t i = 0; meaning.local->cell != ABSENT && i < type_size(value.type); i++)
            value.parts[i] = get_cell(lowering, meaning.local->cell + i);
        return value;
    }
    if (meaning.variable)
        return read_variable(lowering, meaning.variable, name);
    if (meaning.builtin)
        return read_builtin(lowering, meaning.builtin, name);
    if (!meaning.definition)
        return no_value;
    if (meaning.definition->kind == ITEM_CONST)
        return read_constant(lowering, meaning.definition, name);
    return (struct value){.type = TYPE_IMAGE, .image = add_image(lowering, name)};
}
