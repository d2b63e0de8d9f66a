/* Everything that code can refer to, for a whole tree of systems, before any handler is lowered. */
#include "compiler/language/lowering.h"

#include "base/hash.h"

static struct variable *add_hidden_flag(struct lowering *lowering, bool is_system, const char *name)
{
    struct variable *flag = add_stored_variable(
        lowering, is_system ? MOTE_MEMBER_SYSTEM_ATTRIBUTE : MOTE_MEMBER_ATTRIBUTE, name,
        TYPE_BOOL);
    flag->is_hidden = true;
    return flag;
}

static void declare_writable(struct lowering *lowering, const struct word *name)
{
    struct scope *scope = lowering->scope;
    const struct variable *attribute = find_attribute(scope, name->text);
    if (!attribute) {
        report_unknown_attribute(lowering, scope, name);
    } else if (is_read_only(attribute)) {
        REPORT(lowering, name->where, ERROR_READ_ONLY,
               arena_format(lowering->arena, "'%s'", name->text));
        hint(lowering->diagnostics, "it is read-only");
    } else {
        lowering->variables.items[attribute->order]->member.writable = true;
        for (uint32_t i = 0; i < type_size(attribute->type); i++)
            scope->slots.items[attribute->address + i].is_writable = true;
    }
}

/* ---- Parts --------------------------------------------------------------------------------- */

static void declare_switch(struct lowering *lowering, const struct part *part)
{
    struct part_state *state = state_of(lowering, part);
    begin_graph(lowering, part->kind == PART_EMITTER ? CONTEXT_SYSTEM : CONTEXT_UPDATE, "");
    const struct value enabled = setting_as(lowering, part, "enabled", TYPE_BOOL);
    state->is_conditional = enabled.type && !is_constant_value(lowering, enabled);
    if (!part->name && part->kind != PART_EMITTER)
        return;
    const char *name = part->name ? part->name
                                  : arena_format(lowering->arena, "%s %s",
                                                 lowering->scope->system->path, part->key);
    struct variable *variable = add_stored_variable(lowering, MOTE_MEMBER_SWITCH, name, TYPE_INT);
    variable->member.type = MOTE_TYPE_BOOL;
    variable->is_hidden = !part->name;
    lowering->state.items[variable->address].bits =
        ir_is_bool(lowering->ir, enabled.parts[0], false) ? SWITCH_OFF : SWITCH_ON;
    state->enabled = variable;
}

static void declare_part(struct lowering *lowering, const struct part *part)
{
    struct part_state *state = state_of(lowering, part);
    state->settings = NEW_ARRAY(lowering->arena, struct setting_state, part->settings.count);
    state->emitter = ABSENT;
    lowering->user_site = part->where;
    for (uint32_t i = 0; i < part->members.count; i++)
        if (part->members.items[i]->kind == ITEM_ATTRIBUTE)
            declare_item(lowering, part->members.items[i], part);
    declare_settings(lowering, part);
    declare_switch(lowering, part);
}

/* ---- Handlers ------------------------------------------------------------------------------ */

static bool have_same_types(const parameter_array *a, const parameter_array *b)
{
    for (uint32_t i = 0; a->count == b->count && i < a->count; i++)
        if (!word_is(&a->items[i].type, b->items[i].type.text))
            return false;
    return a->count == b->count;
}

static void declare_signal(struct lowering *lowering, const struct item *item)
{
    const struct variable *known = table_get(&lowering->signals, item->name.text);
    if (known) {
        /* A handler that needs none of the arguments may leave them out. */
        if (item->parameters.count &&
            !have_same_types(&known->item->parameters, &item->parameters)) {
            REPORT(lowering, item->name.where, ERROR_MALFORMED,
                   "an earlier handler of this signal takes other arguments");
            hint_at_signature(lowering, known->item);
        }
        return;
    }
    struct variable *signal =
        new_variable(lowering, MOTE_MEMBER_SIGNAL, item->name.text, TYPE_ERROR);
    signal->item = item;
    signal->address = add_state(lowering, SIGNAL_SIZE);
    for (uint32_t i = 0; i < item->parameters.count; i++)
        signal->member.values += type_size(named_type(lowering, &item->parameters.items[i].type));
    if (signal->member.values > MAX_ARGUMENTS)
        report_long_message(lowering, item->where);
    table_put(lowering->arena, &lowering->signals, signal->name, signal);
}

static void declare_signals(struct lowering *lowering, bool with_arguments)
{
    for (uint32_t i = 0; i < lowering->scopes.count; i++) {
        lowering->scope = lowering->scopes.items[i];
        for (uint32_t k = 0; k < lowering->scope->system->handlers.count; k++) {
            const struct item *item = lowering->scope->system->handlers.items[k].item;
            if (item->trigger != TRIGGER_SIGNAL || (item->parameters.count > 0) != with_arguments)
                continue;
            declare_signal(lowering, item);
            const struct variable *signal = table_get(&lowering->signals, item->name.text);
            lowering->variables.items[signal->order]->reaches_particles |= !item->is_system;
        }
    }
}

static void declare_handler(struct lowering *lowering, uint32_t index)
{
    struct scope *scope = lowering->scope;
    const struct handler *handler = &scope->system->handlers.items[index];
    const struct item *item = handler->item;
    if (item->trigger == TRIGGER_WHEN)
        scope->memories[index] = add_hidden_flag(
            lowering, item->is_system,
            arena_format(lowering->arena, "when %llx", (unsigned long long)handler->site));
    if (item->is_system && (item->trigger == TRIGGER_TIME || item->trigger == TRIGGER_EVERY))
        scope->moments[index] = add_state(lowering, 1);
    const struct part *part = handler->part;
    if (part && part->kind == PART_EMITTER && !item->is_system && item->trigger != TRIGGER_SPAWN &&
        !state_of(lowering, part)->born_here)
        state_of(lowering, part)->born_here = add_hidden_flag(
            lowering, false, arena_format(lowering->arena, "born of %s", part->key));
}

/* ---- Layers and emitters ------------------------------------------------------------------- */

/* The system's own layer, or the one for the copies of an emitter. */
static uint32_t layer_for(struct lowering *lowering, const struct part *carried)
{
    for (uint32_t i = 0; i < lowering->layers.count; i++)
        if (lowering->layers.items[i]->scope == lowering->scope &&
            lowering->layers.items[i]->carried == carried)
            return i;
    struct layer *layer = NEW(lowering->arena, struct layer);
    *layer = (struct layer){
        .scope = lowering->scope, .carried = carried, .index = lowering->layers.count};
    PUSH(lowering->arena, lowering->layers, layer);
    return layer->index;
}

static void declare_emitter(struct lowering *lowering, const struct part *part)
{
    struct part_state *state = state_of(lowering, part);
    const struct emitter_description emitter = {
        .key = hash_text(hash_text(0, lowering->scope->system->path), part->key),
        .layer = layer_for(lowering, part->emitted),
        .timing = add_state(lowering, TIMING_SIZE),
        .switch_address = state->enabled->address,
        .spawn = ABSENT,
        .spawn_ordered = ABSENT,
        .is_template = part->is_template};
    state->emitter = lowering->emitters.count;
    PUSH(lowering->arena, lowering->emitters, emitter);
    lowering->scope->emitter_count++;
}

static struct scope *add_scope(struct lowering *lowering, const struct system *system,
                               struct scope *parent)
{
    struct arena *arena = lowering->arena;
    struct scope *scope = NEW(arena, struct scope);
    *scope = (struct scope){
        .system = system,
        .parent = parent,
        .parts = NEW_ARRAY(arena, struct part_state, system->parts.count),
        .memories = NEW_ARRAY(arena, const struct variable *, system->handlers.count),
        .moments = NEW_ARRAY(arena, uint32_t, system->handlers.count),
        .address = add_state(lowering, LAYER_SIZE),
        .first_emitter = lowering->emitters.count,
        .delay = (parent ? parent->delay : 0) + (system->starts_by_itself ? system->delay : 0)};
    PUSH(arena, lowering->scopes, scope);
    if (parent) {
        lowering->scope = parent;
        new_variable(lowering, MOTE_MEMBER_CHILD, system->name, TYPE_ERROR);
        PUSH(arena, parent->children, scope);
    }
    lowering->scope = scope;
    scope->layer = layer_for(lowering, NULL);
    return scope;
}

static void declare_scope(struct lowering *lowering, const struct system *system,
                          struct scope *parent)
{
    struct scope *scope = add_scope(lowering, system, parent);
    lowering->layer = lowering->layers.items[scope->layer];
    lowering->user_site = system->where;
    declare_builtin_attributes(lowering);
    declare_own_items(lowering);
    for (uint32_t i = 0; i < system->writable.count && !lowering->has_given_up; i++)
        declare_writable(lowering, &system->writable.items[i]);
    for (uint32_t i = 0; i < system->parts.count && !lowering->has_given_up; i++) {
        const struct part *part = system->parts.items[i];
        declare_part(lowering, part);
        if (part->kind == PART_EMITTER && !part->is_barren)
            declare_emitter(lowering, part);
    }
    for (uint32_t i = 0; i < system->handlers.count && !lowering->has_given_up; i++)
        declare_handler(lowering, i);
    for (uint32_t i = 0; i < system->children.count && !lowering->has_given_up; i++)
        declare_scope(lowering, system->children.items[i], scope);
}

void declare_program(struct lowering *lowering, const struct system *root)
{
    add_state(lowering, STATE_FIXED_SIZE);
    if (root->interval > 0)
        lowering->tick = root->interval;
    declare_scope(lowering, root, NULL);
    declare_signals(lowering, true);
    declare_signals(lowering, false);
}
