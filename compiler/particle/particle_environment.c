#include "compiler/particle/particle_environment.h"

#include "compiler/image/images.h"
#include "compiler/language/names.h"
#include "compiler/mesh/meshes.h"
#include "compiler/particle/actions.h"
#include "compiler/particle/attributes.h"
#include "compiler/particle/birthplace.h"
#include "compiler/particle/collisions.h"
#include "compiler/particle/flight.h"
#include "compiler/particle/graphs.h"
#include "compiler/particle/mesh_trees.h"
#include "compiler/particle/neighbours.h"
#include "compiler/particle/observations.h"
#include "compiler/particle/parent.h"
#include "compiler/particle/settings.h"
#include "compiler/particle/shader_names.h"
#include "compiler/particle/shading.h"
#include "grammar/foreign_words.h"

#define OF_SPACE(text, its_type, field) \
    {.name = (text), .type = (its_type), .origin = FROM_STATE, .address = STATE_SPACE + (field)}

static const struct variable builtin_names[] = {
    {.name = "dt", .type = TYPE_FLOAT, .origin = FROM_DT},
    {.name = "time", .type = TYPE_FLOAT, .origin = FROM_TIME},
    {.name = "count", .type = TYPE_INT, .origin = FROM_LAYER, .address = LAYER_COUNT},
    {.name = "emitted", .type = TYPE_INT, .origin = FROM_LAYER, .address = LAYER_EMITTED},
    {.name = "origin",
     .type = TYPE_VEC3,
     .origin = FROM_STATE,
     .address = STATE_POSE + POSE_POSITION},
    {.name = "origin_velocity",
     .type = TYPE_VEC3,
     .origin = FROM_STATE,
     .address = STATE_ORIGIN_VELOCITY},
    OF_SPACE("viewer", TYPE_VEC3, SPACE_VIEWER),
    {.name = "index", .type = TYPE_INT, .origin = FROM_INDEX},
    {.name = "batch", .type = TYPE_INT, .origin = FROM_BATCH},
    {.name = "_step", .type = TYPE_FLOAT, .origin = FROM_STATE, .address = STATE_DT},
    {.name = "_tick", .type = TYPE_FLOAT, .origin = FROM_TICK},
    {.name = "_rotation",
     .type = TYPE_VEC4,
     .origin = FROM_STATE,
     .address = STATE_POSE + POSE_ROTATION},
    {.name = "_scale", .type = TYPE_VEC3, .origin = FROM_STATE, .address = STATE_POSE + POSE_SCALE},
    OF_SPACE("_host_scale", TYPE_FLOAT, SPACE_SCALE),
    OF_SPACE("_host_offset", TYPE_VEC3, SPACE_OFFSET),
    OF_SPACE("_host_shifted", TYPE_VEC3, SPACE_SHIFTED),
    OF_SPACE("_host_level_shifted", TYPE_VEC3, SPACE_LEVEL_SHIFTED),
    OF_SPACE("_host_x", TYPE_VEC3, SPACE_AXES),
    OF_SPACE("_host_y", TYPE_VEC3, SPACE_AXES + 3),
    OF_SPACE("_host_z", TYPE_VEC3, SPACE_AXES + 6),
};

/* ---- Finding a name ------------------------------------------------------------------------ */

static const struct variable *visible(const struct model *model, const struct variable *variable)
{
    return variable && variable->order < model->visible_order ? variable : NULL;
}

/* A child sees its ancestors' params and system attributes. */
static const struct variable *find_declared(const struct model *model, const char *name)
{
    for (const struct scope *scope = model->scope; scope; scope = scope->parent) {
        const struct variable *variable = visible(model, table_get(&scope->names, name));
        if (variable && (scope == model->scope || variable->member.kind != MOTE_MEMBER_ATTRIBUTE))
            return variable;
    }
    return NULL;
}

static bool is_stock(const struct word *name)
{
    return name->where.source && name->where.source->is_prelude;
}

/* An image or mesh block hides `viewer`, as scripts could have such blocks first. */
static bool is_own_viewer(const struct model *model, const struct word *name)
{
    struct workspace *workspace = model->code.compilation->workspace;
    return word_is(name, "viewer") && !is_stock(name) &&
           (workspace_find(workspace, DEFINITION_IMAGE, name) ||
            workspace_find(workspace, DEFINITION_MESH, name));
}

static const struct variable *find_builtin(const struct model *model, const struct word *name)
{
    if (is_own_viewer(model, name))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(builtin_names); i++)
        if (word_is(name, builtin_names[i].name) && (name->text[0] != '_' || is_stock(name)))
            return &builtin_names[i];
    if (name->text[0] == '_' && is_stock(name))
        return find_flight_variable(name);
    const struct variable *attribute = find_builtin_attribute(model, name);
    if (attribute)
        return attribute;
    /* An image block hides a shader's name, as scripts had such images first. */
    const struct variable *shaded = find_shader_name(name->text);
    struct workspace *workspace = model->code.compilation->workspace;
    return shaded && (is_stock(name) || !workspace_find(workspace, DEFINITION_IMAGE, name)) ? shaded
                                                                                            : NULL;
}

/* The prelude sees no name of the user's, so hiding a built-in name changes only the user's code.
 * Code that is written in a system sees the system's names before the file's. */
static const struct variable *look_up(struct lowering *lowering, const struct word *name)
{
    const struct model *model = model_of(lowering);
    const struct frame *frame = lowering->frame;
    const struct variable *own = frame->self && !frame->is_in_system
                                     ? table_get(&state_of(model, frame->self)->names, name->text)
                                     : NULL;
    if (visible(model, own) && is_stock(name) == is_stock(&own->item->name))
        return own;
    const struct variable *declared = is_stock(name) ? NULL : find_declared(model, name->text);
    if (declared && frame->is_in_system)
        return declared;
    /* Not sooner: a const that is looked up counts as used, and is then not checked by itself. */
    const struct item *constant =
        workspace_find(lowering->compilation->workspace, DEFINITION_CONST, name);
    if (declared && (!constant || is_stock(&constant->name)))
        return declared;
    return constant ? NULL : find_builtin(model, name);
}

static const struct variable *find_variable(struct lowering *lowering, const struct word *name)
{
    const struct variable *variable = look_up(lowering, name);
    if (variable)
        observe_variable(name, variable);
    return variable;
}

static bool can_read(const struct model *model, const struct variable *variable)
{
    if (variable->origin == FROM_INDEX || variable->origin == FROM_BATCH)
        return model->code.context == &birth_context;
    return is_attribute(variable) ? has_particle(model) : model->code.context != &constant_context;
}

/* A hint may name what is out of reach, as its error then says why. A listener wants no such. */
static void offer_variable(struct lowering *lowering, struct suggestion *suggestion,
                           const char *name, const struct variable *variable)
{
    const struct word word = {name, .where = suggestion->word.where};
    if (!suggestion->listener ||
        (look_up(lowering, &word) == variable && can_read(model_of(lowering), variable)))
        suggestion_offer_symbol(suggestion, variable_symbol(variable, name));
}

static void offer_table(struct lowering *lowering, struct suggestion *suggestion,
                        const struct table *table)
{
    for (uint32_t i = 0; i < table->capacity; i++)
        if (table->entries[i].name)
            offer_variable(lowering, suggestion, table->entries[i].name, table->entries[i].value);
}

struct explanation {
    const char *hint;      /* a format, which takes the name */
    const char *qualifier; /* that the name lacks, if any */
};

/* For a name that does exist, but out of sight. Null for any other. */
static const struct explanation *explain_hidden(const struct model *model, const struct word *name)
{
    static const struct explanation setting = {"a setting is read as 'self.%s'", "self"},
                                    later = {"'%s' must be declared above this", NULL},
                                    of_parent = {"at birth, write 'parent.%s'", "parent"};
    const struct part *self = model->code.frame->self;
    const item_array *declarations = &model->scope->system->declarations;
    if (self && find_setting(self, name->text))
        return &setting;
    for (uint32_t i = 0; i < declarations->count; i++)
        if (word_is(&declarations->items[i]->name, name->text))
            return &later;
    for (const struct scope *scope = model->scope; scope; scope = scope->parent)
        if (table_get(&scope->names, name->text))
            return &of_parent;
    return NULL;
}

static void report_unknown(struct lowering *lowering, const struct word *name)
{
    const struct model *model = model_of(lowering);
    REPORT(lowering, name->where, ERROR_UNKNOWN_NAME, "name", name->text);
    if (!lowering->diagnostics->was_listed)
        return;
    const struct explanation *explanation = explain_hidden(model, name);
    if (explanation) {
        hint(lowering->diagnostics, explanation->hint, name->text);
        if (explanation->qualifier)
            fix_word(lowering->diagnostics, name,
                     arena_format(model->arena, "%s.%s", explanation->qualifier, name->text));
        return;
    }
    if (hint_at_pixel(model, name))
        return;
    struct suggestion suggestion = suggest_local(lowering, name);
    if (lowering->frame->self)
        offer_table(lowering, &suggestion, &state_of(model, lowering->frame->self)->names);
    for (const struct scope *scope = model->scope; scope; scope = scope->parent) {
        offer_table(lowering, &suggestion, &scope->names);
        offer_table(lowering, &suggestion, &scope->builtins);
    }
    for (size_t i = 0; i < COUNT_OF(builtin_names); i++)
        if (builtin_names[i].name[0] != '_')
            offer_variable(lowering, &suggestion, builtin_names[i].name, &builtin_names[i]);
    suggest_shader_names(model, &suggestion);
    if (lowering->context == &birth_context)
        observe_offer(name, SYMBOL_KEYWORD, "parent");
    hint_at_name(lowering, name, suggestion,
                 "declare it first, with 'let', 'param' or 'attribute'");
}

/* ---- Reading ------------------------------------------------------------------------------- */

static struct value read_builtin(const struct model *model, const struct variable *builtin)
{
    struct ir_function *ir = model->code.ir;
    switch (builtin->origin) {
    case FROM_STATE:
        return state_value(ir, builtin->type, builtin->address);
    case FROM_LAYER:
        return state_value(ir, builtin->type, model->scope->address + builtin->address);
    case FROM_TIME:
        return model->time ? scalar_value(builtin->type, model->time)
                           : state_value(ir, builtin->type, model->scope->address + LAYER_TIME);
    case FROM_FLIGHT:
    case FROM_FORCES:
    case FROM_PHASE:
        return read_flight_variable(model, builtin);
    case FROM_DT:
        return scalar_value(builtin->type, model->graph->dt);
    case FROM_TICK:
        return scalar_value(builtin->type, ir_float(ir, model->tick));
    default:
        return scalar_value(builtin->type,
                            builtin->origin == FROM_INDEX ? model->index : model->batch);
    }
}

static struct value read_variable(struct lowering *lowering, const struct variable *variable,
                                  const struct word *name, bool is_target)
{
    struct model *model = model_of(lowering);
    if (is_of_birthplace(model, variable))
        return read_birthplace(model, variable, name);
    if (variable->origin == FROM_SHADER)
        return read_shader_name(model, variable, name);
    if (!require_context(lowering, name->where, name->text, can_read(model, variable)))
        return no_value;
    if (variable->origin)
        return read_builtin(model, variable);
    if (is_attribute(variable))
        return read_attribute(model, variable, 0);
    if (variable->member.capacity)
        return (struct value){
            .type = TYPE_LIST,
            .list = {variable->type, variable->address, variable->member.capacity}};
    if (variable->type == TYPE_IMAGE || variable->type == TYPE_MESH)
        return (struct value){.type = variable->type, .image = variable->image};
    /* A particle's cell holds only what that particle has added, which counts after the step. */
    if (variable->cell == ABSENT || (has_particle(model) && !is_target))
        return state_value(lowering->ir, variable->type, variable->address);
    return read_cells(lowering, variable->type, model->first_state_cell + variable->cell);
}

static struct value read_qualified(struct lowering *lowering, const struct word *qualifier,
                                   const struct word *name)
{
    if (word_is(qualifier, "self") && lowering->frame->self)
        return read_self(model_of(lowering), name);
    if (word_is(qualifier, "parent") && lowering->context == &birth_context)
        return read_parent(model_of(lowering), name);
    return refuse_qualified(lowering, qualifier, name);
}

static struct value read_field(struct lowering *lowering, ir_value record, const struct word *name)
{
    return read_neighbour(model_of(lowering), record, name);
}

/* ---- Writing and acting -------------------------------------------------------------------- */

static const char *objection_to(const struct model *model, const struct variable *variable,
                                enum operator_kind op)
{
    if (model->code.context->is_shader || variable->origin == FROM_SHADER)
        return objection_in_shader(model, variable);
    if (variable->origin == FROM_FLIGHT)
        return NULL;
    if (variable->origin || is_read_only(variable))
        return "it is read-only";
    if (variable->member.kind == MOTE_MEMBER_PARAM)
        return "only the host sets a param; a 'system attribute' can be changed by the script";
    if (is_attribute(variable) && variable->address == SLOT_ORIENTATION && op == OPERATOR_MULTIPLY)
        return "'*' works on each component; turns are joined by compose(first, then)";
    if (variable->is_total)
        return "it is taken anew from the particles after each step";
    if (!is_attribute(variable) && has_particle(model) && op != OPERATOR_ADD &&
        op != OPERATOR_SUBTRACT)
        return "particles may only add to a system attribute, with += or -=";
    return NULL;
}

static struct write_rule rule_for(struct lowering *lowering, const struct variable *variable,
                                  enum operator_kind op)
{
    return (struct write_rule){objection_to(model_of(lowering), variable, op), variable->coercion};
}

static void write_variable(struct lowering *lowering, const struct variable *variable,
                           const struct word *name, struct value value)
{
    struct model *model = model_of(lowering);
    if (is_attribute(variable)) {
        observe_write(model, variable, name, value);
        write_attribute(model, variable, value);
        return;
    }
    if (variable->origin == FROM_FLIGHT) {
        write_flight_variable(model, variable, value);
        return;
    }
    if (variable->origin == FROM_SHADER) {
        write_shader_name(model, variable, value);
        return;
    }
    /* Dead particles run the update too, but add nothing. The system is always alive. */
    struct branch alive = begin_branch(lowering, get_cell(lowering, model->alive_cell));
    write_cells(lowering, model->first_state_cell + variable->cell, value);
    end_branch(lowering, &alive);
}

static bool can_perform(const struct model *model, const struct statement *statement)
{
    if (model->code.context->is_shader)
        return false;
    if (statement->kind == STATEMENT_KILL)
        return has_particle(model);
    if (statement->kind == STATEMENT_FOR_EACH)
        return model->code.context == &update_context;
    /* Initialisers and settings are also evaluated where nothing is meant to happen. */
    return model->run && model->code.context != &constant_context;
}

static void perform(struct lowering *lowering, const struct statement *statement)
{
    struct model *model = model_of(lowering);
    observe_statement(model, statement);
    if (statement->kind == STATEMENT_DISCARD)
        lower_discard(model, statement);
    else if (!can_perform(model, statement))
        refuse_statement(lowering, statement);
    else if (statement->kind == STATEMENT_FOR_EACH)
        lower_neighbour_loop(model, statement);
    else if (is_rehearsing(model))
        return;
    else if (statement->kind == STATEMENT_KILL)
        set_cell(lowering, model->killed_cell, ir_bool(lowering->ir, true));
    else
        lower_action(model, statement);
}

static const struct builtin_function *find_function(const char *name)
{
    const struct builtin_function *function = find_collision_function(name);
    if (!function)
        function = find_tree_function(name);
    if (!function)
        function = find_birthplace_function(name);
    return function ? function : find_shader_function(name);
}

const struct environment particle_environment = {.find = find_variable,
                                                 .read = read_variable,
                                                 .rule_for = rule_for,
                                                 .write = write_variable,
                                                 .report_unknown = report_unknown,
                                                 .foreign_names = FOREIGN_IN_EFFECTS,
                                                 .read_qualified = read_qualified,
                                                 .read_field = read_field,
                                                 .perform = perform,
                                                 .find_function = find_function,
                                                 .find_image = find_image,
                                                 .find_mesh = find_mesh};
