#include "compiler/particle/name_lookup.h"

#include "compiler/language/names.h"
#include "compiler/particle/attributes.h"
#include "compiler/particle/flight.h"
#include "compiler/particle/graphs.h"
#include "compiler/particle/shader_names.h"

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

/* An image or mesh block hides `viewer`, so that older scripts that have one still work. */
static bool is_own_viewer(const struct model *model, const struct word *name)
{
    struct workspace *workspace = model->code.compilation->workspace;
    return word_is(name, "viewer") && !is_in_prelude(name->where) &&
           (workspace_find(workspace, DEFINITION_IMAGE, name) ||
            workspace_find(workspace, DEFINITION_MESH, name));
}

static const struct variable *find_builtin(const struct model *model, const struct word *name)
{
    if (is_own_viewer(model, name))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(builtin_names); i++)
        if (word_is(name, builtin_names[i].name) &&
            (name->text[0] != '_' || is_in_prelude(name->where)))
            return &builtin_names[i];
    if (name->text[0] == '_' && is_in_prelude(name->where))
        return find_flight_variable(name);
    const struct variable *attribute = find_builtin_attribute(model, name);
    if (attribute)
        return attribute;
    /* Likewise, an image block hides a name of pixel or vertex code. */
    const struct variable *shaded = find_shader_name(name->text);
    struct workspace *workspace = model->code.compilation->workspace;
    return shaded && (is_in_prelude(name->where) ||
                      !workspace_find(workspace, DEFINITION_IMAGE, name))
               ? shaded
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
    if (visible(model, own) && is_in_prelude(name->where) == is_in_prelude(own->item->name.where))
        return own;
    const struct variable *declared =
        is_in_prelude(name->where) ? NULL : find_declared(model, name->text);
    if (declared && frame->is_in_system)
        return declared;
    /* Not sooner: a const that is looked up counts as used, and is then not checked by itself. */
    const struct item *constant =
        workspace_find(lowering->compilation->workspace, DEFINITION_CONST, name);
    if (declared && (!constant || is_in_prelude(constant->name.where)))
        return declared;
    return constant ? NULL : find_builtin(model, name);
}

const struct variable *find_variable(struct lowering *lowering, const struct word *name)
{
    const struct variable *variable = look_up(lowering, name);
    if (variable)
        observe_variable(name, variable);
    return variable;
}

bool can_read(const struct model *model, const struct variable *variable)
{
    if (variable->origin == FROM_INDEX || variable->origin == FROM_BATCH)
        return model->code.context == &birth_context;
    return is_attribute(variable) ? has_particle(model) : model->code.context != &constant_context;
}

/* ---- Names that mean nothing --------------------------------------------------------------- */

/* A hint may name a variable that cannot be read here, since the next error then says why. An
 * editor is offered only those that can. */
static void offer_variable(struct lowering *lowering, struct suggestion *suggestion,
                           const char *name, const struct variable *variable)
{
    const struct word word = {name, .where = suggestion->word.where};
    if (!suggestion->listener ||
        (can_read(model_of(lowering), variable) && look_up(lowering, &word) == variable))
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

void report_unknown_variable(struct lowering *lowering, const struct word *name)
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
