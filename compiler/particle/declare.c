#include "compiler/particle/declare.h"

#include "base/hash.h"
#include "compiler/language/calls.h"
#include "compiler/language/conversions.h"
#include "compiler/particle/attributes.h"
#include "compiler/particle/child_switches.h"
#include "compiler/particle/constant_settings.h"
#include "compiler/particle/graphs.h"
#include "compiler/particle/settings.h"
#include "compiler/particle/variables.h"

static struct variable *add_hidden_flag(struct model *model, bool is_system, const char *name)
{
    struct variable *flag = add_stored_variable(
        model, is_system ? MOTE_MEMBER_SYSTEM_ATTRIBUTE : MOTE_MEMBER_ATTRIBUTE, name, TYPE_BOOL);
    flag->is_hidden = true;
    return flag;
}

static void declare_writable(struct model *model, const struct word *name)
{
    struct scope *scope = model->scope;
    const struct variable *attribute = find_attribute(scope, name->text);
    if (attribute)
        observe_variable(name, attribute);
    if (!attribute) {
        report_unknown_attribute(model, scope, name);
    } else if (is_read_only(attribute)) {
        REPORT(&model->code, name->where, ERROR_READ_ONLY,
               arena_format(model->arena, "'%s'", name->text));
        hint(model->code.diagnostics, "it is read-only");
    } else {
        model->variables.items[attribute->order]->member.writable = true;
        for (uint32_t i = 0; i < type_size(attribute->type); i++)
            scope->slots.items[attribute->address + i].is_writable = true;
    }
}

/* ---- Parts --------------------------------------------------------------------------------- */

static void declare_switch(struct model *model, const struct part *part)
{
    struct part_state *state = state_of(model, part);
    begin_graph(model, part->kind == PART_EMITTER ? &system_context : &update_context, "");
    const struct value enabled = setting_as(model, part, "enabled", TYPE_BOOL);
    state->is_conditional = enabled.type && !is_constant_value(model->code.ir, enabled);
    if (!part->name && part->kind != PART_EMITTER)
        return;
    const char *name =
        part->name ? part->name
                   : arena_format(model->arena, "%s %s", model->scope->system->path, part->key);
    struct variable *variable = add_stored_variable(model, MOTE_MEMBER_SWITCH, name, TYPE_INT);
    variable->member.type = MOTE_TYPE_BOOL;
    variable->is_hidden = !part->name;
    variable->declared_at = part->named_at;
    model->state.items[variable->address].bits =
        ir_is_bool(model->code.ir, enabled.parts[0], false) ? SWITCH_OFF : SWITCH_ON;
    state->enabled = variable;
}

static void declare_part(struct model *model, const struct part *part)
{
    struct part_state *state = state_of(model, part);
    state->settings = NEW_ARRAY(model->arena, struct setting_state, part->settings.count);
    state->emitter = ABSENT;
    model->code.user_site = part->where;
    for (uint32_t i = 0; i < part->members.count; i++)
        if (part->members.items[i]->kind == ITEM_ATTRIBUTE)
            declare_item(model, part->members.items[i], part);
    declare_settings(model, part);
    declare_switch(model, part);
}

/* ---- Handlers ------------------------------------------------------------------------------ */

static bool have_same_types(const parameter_array *a, const parameter_array *b)
{
    for (uint32_t i = 0; a->count == b->count && i < a->count; i++)
        if (!word_is(&a->items[i].type, b->items[i].type.text))
            return false;
    return a->count == b->count;
}

static void declare_signal(struct model *model, const struct item *item)
{
    const struct variable *known = table_get(&model->signals, item->name.text);
    if (known) {
        observe_variable(&item->name, known);
        /* A handler that needs none of the arguments may leave them out. */
        if (item->parameters.count &&
            !have_same_types(&known->item->parameters, &item->parameters)) {
            REPORT(&model->code, item->name.where, ERROR_MALFORMED,
                   "an earlier handler of this signal takes other arguments");
            hint_at_signature(&model->code, known->item);
        }
        return;
    }
    struct variable *signal = new_variable(model, MOTE_MEMBER_SIGNAL, item->name.text, TYPE_ERROR);
    signal->item = item;
    signal->declared_at = item->name.where;
    signal->address = add_state(model, SIGNAL_SIZE);
    for (uint32_t i = 0; i < item->parameters.count; i++)
        signal->member.values +=
            type_size(named_type(&model->code, &item->parameters.items[i].type));
    if (signal->member.values > MAX_ARGUMENTS)
        report_long_message(model, item->where);
    table_put(model->arena, &model->signals, signal->name, signal);
}

static void declare_signals(struct model *model, bool with_arguments)
{
    for (uint32_t i = 0; i < model->scopes.count; i++) {
        model->scope = model->scopes.items[i];
        for (uint32_t k = 0; k < model->scope->system->handlers.count; k++) {
            const struct item *item = model->scope->system->handlers.items[k].item;
            if (item->trigger != TRIGGER_SIGNAL || (item->parameters.count > 0) != with_arguments)
                continue;
            declare_signal(model, item);
            const struct variable *signal = table_get(&model->signals, item->name.text);
            model->variables.items[signal->order]->reaches_particles |= !item->is_system;
        }
    }
}

static void declare_handler(struct model *model, uint32_t index)
{
    struct scope *scope = model->scope;
    const struct handler *handler = &scope->system->handlers.items[index];
    const struct item *item = handler->item;
    if (item->trigger == TRIGGER_WHEN)
        scope->when_flags[index] = add_hidden_flag(
            model, item->is_system,
            arena_format(model->arena, "when %llx", (unsigned long long)handler->site));
    if (item->is_system && (item->trigger == TRIGGER_TIME || item->trigger == TRIGGER_EVERY))
        scope->moments[index] = add_state(model, 1);
    const struct part *part = handler->part;
    if (part && part->kind == PART_EMITTER && !item->is_system && item->trigger != TRIGGER_SPAWN &&
        !state_of(model, part)->born_here)
        state_of(model, part)->born_here =
            add_hidden_flag(model, false, arena_format(model->arena, "born of %s", part->key));
}

/* ---- Layers and emitters ------------------------------------------------------------------- */

/* The system's own layer, or the one for the copies of an emitter. */
static uint32_t layer_for(struct model *model, const struct part *carried)
{
    for (uint32_t i = 0; i < model->layers.count; i++)
        if (model->layers.items[i]->scope == model->scope &&
            model->layers.items[i]->carried == carried)
            return i;
    struct layer_model *layer = NEW(model->arena, struct layer_model);
    *layer = (struct layer_model){
        .scope = model->scope, .carried = carried, .index = model->layers.count};
    PUSH(model->arena, model->layers, layer);
    return layer->index;
}

static void declare_emitter(struct model *model, const struct part *part)
{
    struct part_state *state = state_of(model, part);
    const struct emitter_description emitter = {
        .key = hash_text(hash_text(0, model->scope->system->path), part->key),
        .layer = layer_for(model, part->emitted),
        .timing = add_state(model, TIMING_SIZE),
        .switch_address = state->enabled->address,
        .spawn = ABSENT,
        .spawn_ordered = ABSENT,
        .is_template = part->is_template};
    state->emitter = model->emitters.count;
    PUSH(model->arena, model->emitters, emitter);
    model->scope->emitter_count++;
}

static struct scope *add_scope(struct model *model, const struct system *system,
                               struct scope *parent)
{
    struct arena *arena = model->arena;
    struct scope *scope = NEW(arena, struct scope);
    *scope = (struct scope){.system = system,
                            .parent = parent,
                            .parts = NEW_ARRAY(arena, struct part_state, system->parts.count),
                            .when_flags =
                                NEW_ARRAY(arena, const struct variable *, system->handlers.count),
                            .moments = NEW_ARRAY(arena, uint32_t, system->handlers.count),
                            .address = add_state(model, LAYER_SIZE),
                            .first_emitter = model->emitters.count};
    PUSH(arena, model->scopes, scope);
    if (parent) {
        model->scope = parent;
        new_variable(model, MOTE_MEMBER_CHILD, system->name, TYPE_ERROR);
        PUSH(arena, parent->children, scope);
    }
    model->scope = scope;
    scope->layer = layer_for(model, NULL);
    return scope;
}

static void declare_scope(struct model *model, const struct system *system, struct scope *parent)
{
    struct scope *scope = add_scope(model, system, parent);
    model->layer = model->layers.items[scope->layer];
    model->code.user_site = system->where;
    declare_builtin_attributes(model);
    if (model->jumps_field) {
        scope->jumps_slot = scope->slots.count;
        add_slots(model, "@jumps", TYPE_INT);
    }
    declare_own_items(model);
    compute_constant_settings(model);
    scope->delay =
        (parent ? parent->delay : 0) + (system->starts_by_itself ? scope->system->delay : 0);
    for (uint32_t i = 0; i < system->writable.count && !model->code.has_given_up; i++)
        declare_writable(model, &system->writable.items[i]);
    for (uint32_t i = 0; i < system->parts.count && !model->code.has_given_up; i++) {
        const struct part *part = system->parts.items[i];
        declare_part(model, part);
        if (part->kind == PART_EMITTER && !part->is_barren)
            declare_emitter(model, part);
    }
    for (uint32_t i = 0; i < system->handlers.count && !model->code.has_given_up; i++)
        declare_handler(model, i);
    for (uint32_t i = 0; i < system->children.count && !model->code.has_given_up; i++)
        declare_scope(model, system->children.items[i], scope);
}

static bool has_ribbon(const struct system *system)
{
    for (uint32_t i = 0; i < system->children.count; i++)
        if (has_ribbon(system->children.items[i]))
            return true;
    return system->billboard.shape == MOTE_SHAPE_RIBBON;
}

void declare_program(struct model *model, const struct system *root)
{
    add_state(model, STATE_FIXED_SIZE);
    if (root->interval > 0)
        model->tick = root->interval;
    if (has_ribbon(root))
        model->jumps_field = model->parent_size++;
    declare_scope(model, root, NULL);
    declare_child_switches(model);
    declare_signals(model, true);
    declare_signals(model, false);
}
