/* Statements that reach beyond the particle. Kernels record them, and the runtime carries them out.
 */
#include "compiler/language/lowering.h"

static void record(struct lowering *lowering, struct site_description site, const ir_value *values)
{
    site.layer = lowering->layer->index;
    PUSH(lowering->arena, lowering->sites, site);
    struct branch alive = begin_branch(lowering, get_cell(lowering, lowering->graph->alive_cell));
    for (uint32_t i = 0; i < site.value_count; i++)
        ir_effect(lowering->ir, IR_RECORD_VALUE, i, values[i], 0);
    ir_effect(lowering->ir, IR_RECORD, lowering->sites.count - 1, 0, 0);
    end_branch(lowering, &alive);
}

/* ---- emit and start ------------------------------------------------------------------------ */

/* One emitter of a system, or with a null `part` all of them. */
struct emitters {
    struct scope *scope;
    const struct part *part;
};

static struct emitters emitters_named(struct scope *scope, const struct word *name,
                                      bool takes_emitters, struct suggestion *suggestion)
{
    for (uint32_t i = 0; takes_emitters && i < scope->system->parts.count; i++) {
        const struct part *part = scope->system->parts.items[i];
        if (part->kind != PART_EMITTER || !part->name)
            continue;
        if (word_is(name, part->name))
            return (struct emitters){scope, part};
        suggestion_offer(suggestion, part->name);
    }
    for (uint32_t i = 0; i < scope->children.count; i++) {
        if (word_is(name, scope->children.items[i]->system->name))
            return (struct emitters){scope->children.items[i], NULL};
        suggestion_offer(suggestion, scope->children.items[i]->system->name);
    }
    return (struct emitters){0};
}

/* The nearest: in this system, then in each around it, so that siblings are found too. */
static struct emitters find_emitters(struct lowering *lowering, const struct statement *statement)
{
    const bool takes_emitters = statement->kind == STATEMENT_EMIT;
    struct suggestion suggestion = {.wanted = statement->name.text};
    struct emitters found = {0};
    for (struct scope *scope = lowering->scope; scope && !found.scope; scope = scope->parent)
        found = emitters_named(scope, &statement->name, takes_emitters, &suggestion);
    if (found.scope)
        return found;
    REPORT(lowering, statement->name.where, ERROR_UNKNOWN_NAME,
           takes_emitters ? "emitter or child system named" : "child system named",
           statement->name.text);
    if (!hint_suggestion(lowering->diagnostics, &suggestion))
        hint(lowering->diagnostics,
             takes_emitters ? "give an emitter 'name %s'"
                            : "add 'particle_system %s { ... }' inside this system",
             statement->name.text);
    return found;
}

static void order_births(struct lowering *lowering, struct site_description site,
                         struct emitters target, ir_value first_value)
{
    struct scope *scope = target.scope;
    site.first_emitter =
        target.part ? scope->parts[target.part->index].emitter : scope->first_emitter;
    site.emitter_count = target.part ? 1 : scope->emitter_count;
    if (site.first_emitter == ABSENT)
        return;
    for (uint32_t i = 0; i < scope->system->parts.count; i++) {
        const struct part *part = scope->system->parts.items[i];
        scope->parts[i].is_ordered |= target.part ? part == target.part : !part->is_template;
    }
    site.has_parent = has_particle(lowering);
    site.is_attached &= site.has_parent;
    site.value_count = 1 + (site.has_parent ? lowering->parent_size : 0);
    if (site.is_attached)
        lowering->layer->has_followers = true;
    ir_value *values = NEW_ARRAY(lowering->arena, ir_value, site.value_count);
    values[0] = first_value;
    if (site.has_parent)
        memcpy(values + 1, describe_as_parent(lowering), lowering->parent_size * sizeof *values);
    record(lowering, site, values);
}

static void lower_emit(struct lowering *lowering, const struct statement *statement)
{
    struct ir_function *ir = lowering->ir;
    const struct emitters target = find_emitters(lowering, statement);
    const struct value count = convert_to_count(
        lowering, lower_expression(lowering, statement->value), statement->value->where);
    if (!target.scope || !count.type)
        return;
    struct branch any =
        begin_branch(lowering, ir_binary(ir, IR_LESS, ir_int(ir, 0), count.parts[0]));
    order_births(lowering, (struct site_description){.kind = SITE_EMIT}, target, count.parts[0]);
    end_branch(lowering, &any);
}

static void start(struct lowering *lowering, struct emitters target, bool is_attached)
{
    const ir_value id =
        has_particle(lowering) ? get_cell(lowering, SLOT_ID) : ir_int(lowering->ir, 0);
    if (target.scope)
        order_births(lowering,
                     (struct site_description){.kind = SITE_START, .is_attached = is_attached},
                     target, id);
}

void start_carried_emitter(struct lowering *lowering, const struct part *emitter)
{
    start(lowering, (struct emitters){lowering->scope, emitter}, true);
}

/* ---- signal and notify --------------------------------------------------------------------- */

/* Arguments travel as floats, which is how a host gives and takes them. */
static void record_message(struct lowering *lowering, struct site_description site,
                           const struct statement *statement, const parameter_array *parameters)
{
    ir_value values[MAX_ARGUMENTS];
    for (uint32_t i = 0; i < statement->arguments.count; i++) {
        const struct expression *argument = statement->arguments.items[i];
        struct value value = lower_expression(lowering, argument);
        if (parameters)
            value = convert(lowering, value, named_type(lowering, &parameters->items[i].type),
                            argument->where);
        if (value.type == TYPE_BOOL)
            value = scalar_value(TYPE_INT, to_stored(lowering->ir, TYPE_BOOL, value.parts[0]));
        if (!is_float_type(value.type))
            value = convert(lowering, value, TYPE_FLOAT, argument->where);
        if (site.value_count + type_size(value.type) > MAX_ARGUMENTS) {
            report_long_message(lowering, argument->where);
            return;
        }
        for (uint32_t k = 0; k < type_size(value.type); k++)
            values[site.value_count++] = value.parts[k];
    }
    record(lowering, site, values);
}

static void report_unknown(struct lowering *lowering, const struct word *name,
                           mote_member_kind kind)
{
    const bool is_signal = kind == MOTE_MEMBER_SIGNAL;
    struct suggestion suggestion = {.wanted = name->text};
    for (uint32_t i = 0; i < lowering->variables.count; i++)
        if (lowering->variables.items[i]->member.kind == kind &&
            !lowering->variables.items[i]->is_hidden)
            suggestion_offer(&suggestion, lowering->variables.items[i]->name);
    REPORT(lowering, name->where, ERROR_UNKNOWN_NAME,
           is_signal ? "signal" : "emitter, affector or group named", name->text);
    if (!hint_suggestion(lowering->diagnostics, &suggestion))
        hint(lowering->diagnostics,
             is_signal ? "add a handler, 'on signal %s'; to tell the host, use 'notify'"
                       : "give one 'name %s'",
             name->text);
}

static void lower_signal(struct lowering *lowering, const struct statement *statement)
{
    const struct variable *signal = table_get(&lowering->signals, statement->name.text);
    if (!signal) {
        report_unknown(lowering, &statement->name, MOTE_MEMBER_SIGNAL);
        return;
    }
    const parameter_array *parameters = &signal->item->parameters;
    const struct call call = {
        .name = &statement->name, .where = statement->where, .count = statement->arguments.count};
    if (!check_argument_count(lowering, &call, parameters->count, parameters->count)) {
        hint_at_signature(lowering, signal->item);
        return;
    }
    record_message(lowering,
                   (struct site_description){.kind = SITE_SIGNAL, .address = signal->address},
                   statement, parameters);
}

static void lower_notify(struct lowering *lowering, const struct statement *statement)
{
    const char *name = arena_text(lowering->compilation->lasting, statement->name.text,
                                  strlen(statement->name.text));
    record_message(lowering, (struct site_description){.kind = SITE_NOTIFY, .name = name},
                   statement, NULL);
}

/* ---- enable and disable -------------------------------------------------------------------- */

/* Flips the switches of that name in one system, or with a null scope in all. */
static bool flip_switches(struct lowering *lowering, const struct statement *statement,
                          const struct scope *scope)
{
    const ir_value state =
        ir_int(lowering->ir, statement->kind == STATEMENT_ENABLE ? SWITCH_ON : SWITCH_OFF);
    bool found = false;
    for (uint32_t i = 0; i < lowering->variables.count; i++) {
        const struct variable *variable = lowering->variables.items[i];
        if (variable->member.kind != MOTE_MEMBER_SWITCH ||
            !word_is(&statement->name, variable->name) || (scope && variable->scope != scope))
            continue;
        found = true;
        if (has_particle(lowering))
            record(lowering,
                   (struct site_description){
                       .kind = SITE_SWITCH, .value_count = 1, .address = variable->address},
                   &state);
        else
            set_cell(lowering, lowering->graph->first_state_cell + variable->cell, state);
    }
    return found;
}

static void lower_switch(struct lowering *lowering, const struct statement *statement)
{
    for (const struct scope *scope = lowering->scope; scope; scope = scope->parent)
        if (flip_switches(lowering, statement, scope))
            return;
    if (!flip_switches(lowering, statement, NULL))
        report_unknown(lowering, &statement->name, MOTE_MEMBER_SWITCH);
}

void lower_action(struct lowering *lowering, const struct statement *statement)
{
    /* Initialisers and settings are also evaluated where nothing is meant to happen. */
    if (!lowering->run || lowering->graph->context < CONTEXT_SYSTEM) {
        REPORT(lowering, statement->where, ERROR_OUT_OF_PLACE, "this statement",
               "outside a handler");
        hint(lowering->diagnostics,
             "call this function from a handler, not from a setting or an initialiser");
        return;
    }
    lowering->run->may_emit |=
        statement->kind != STATEMENT_NOTIFY && statement->kind != STATEMENT_DISABLE;
    switch (statement->kind) {
    case STATEMENT_EMIT:
        lower_emit(lowering, statement);
        break;
    case STATEMENT_START:
        start(lowering, find_emitters(lowering, statement), statement->is_attached);
        break;
    case STATEMENT_SIGNAL:
        lower_signal(lowering, statement);
        break;
    case STATEMENT_NOTIFY:
        lower_notify(lowering, statement);
        break;
    default:
        lower_switch(lowering, statement);
    }
}
