#include "compiler/particle/actions.h"

#include "compiler/language/calls.h"
#include "compiler/language/conversions.h"
#include "compiler/language/expressions.h"
#include "compiler/particle/child_switches.h"
#include "compiler/particle/flight.h"
#include "compiler/particle/graphs.h"
#include "compiler/particle/parent.h"
#include "compiler/particle/play.h"
#include "compiler/particle/variables.h"

#include <math.h>

static void record(struct model *model, struct site_description site, const ir_value *values)
{
    site.layer = model->layer->index;
    PUSH(model->arena, model->sites, site);
    struct branch alive = begin_branch(&model->code, get_cell(&model->code, model->alive_cell));
    for (uint32_t i = 0; i < site.value_count; i++)
        ir_effect(model->code.ir, IR_RECORD_VALUE, i, values[i], 0);
    ir_effect(model->code.ir, IR_RECORD, model->sites.count - 1, 0, 0);
    end_branch(&model->code, &alive);
}

static void allow_followers(struct model *model)
{
    model->has_late_followers |= !model->layer->has_followers && model->graph->kind != GRAPH_BIRTH;
    model->layer->has_followers = true;
}

static void play(struct model *model, const struct statement *statement)
{
    struct site_description site;
    const ir_value *values = lower_play(model, statement, &site);
    if (!values)
        return;
    if (site.is_attached && site.has_parent)
        allow_followers(model);
    record(model, site, values);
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
        if (word_is(name, part->name)) {
            observe_use(name, part_symbol(part));
            return (struct emitters){scope, part};
        }
        suggestion_offer_symbol(suggestion, part_symbol(part));
    }
    for (uint32_t i = 0; i < scope->children.count; i++) {
        const struct symbol child = system_symbol(scope->children.items[i]->system);
        if (word_is(name, child.name)) {
            observe_use(name, child);
            return (struct emitters){scope->children.items[i], NULL};
        }
        suggestion_offer_symbol(suggestion, child);
    }
    return (struct emitters){0};
}

/* Looks in this system, and then in each system around it, so that siblings are found too. */
static struct emitters find_emitters(struct model *model, const struct statement *statement)
{
    const bool takes_emitters = statement->kind == STATEMENT_EMIT;
    struct suggestion suggestion = suggestion_for(&statement->name, SYMBOL_DECLARED);
    struct emitters found = {0};
    for (struct scope *scope = model->scope; scope && !found.scope; scope = scope->parent)
        found = emitters_named(scope, &statement->name, takes_emitters, &suggestion);
    if (found.scope)
        return found;
    REPORT(&model->code, statement->name.where, ERROR_UNKNOWN_NAME,
           takes_emitters ? "emitter or child system named" : "child system named",
           statement->name.text);
    if (workspace_find_system(model->code.compilation->workspace, &statement->name,
                              &(struct suggestion){.wanted = ""}))
        hint(model->code.diagnostics, "it is a top-level system: write 'play %s'",
             statement->name.text);
    else if (!hint_suggestion(model->code.diagnostics, &suggestion))
        hint(model->code.diagnostics,
             takes_emitters ? "give an emitter 'name %s'"
                            : "add 'particle_system %s { ... }' inside this system",
             statement->name.text);
    return found;
}

/* Adds the moment and the parent's fields to the subject, where there is a particle, and then any
 * `place`. `otherwise` is the moment outside timed handlers and expiry. */
static void record_with_parent(struct model *model, struct site_description site, ir_value subject,
                               ir_value otherwise, const ir_value *place)
{
    site.has_parent = has_particle(model);
    site.is_placed = place != NULL;
    site.value_count =
        (site.has_parent ? SITE_PARENT + model->parent_size : 1) + (place ? PLACE_SIZE : 0);
    ir_value *values = NEW_ARRAY(model->arena, ir_value, site.value_count);
    values[SITE_SUBJECT] = subject;
    if (site.has_parent) {
        values[SITE_ELAPSED] = model->elapsed ? model->elapsed : otherwise;
        memcpy(values + SITE_PARENT, describe_as_parent(model),
               model->parent_size * sizeof *values);
    }
    if (place)
        memcpy(values + site.value_count - PLACE_SIZE, place, PLACE_SIZE * sizeof *place);
    record(model, site, values);
}

static bool includes(struct emitters emitters, const struct part *part)
{
    return emitters.part ? part == emitters.part : !part->is_template;
}

static void order_births(struct model *model, struct site_description site, struct emitters target,
                         ir_value subject, const ir_value *place)
{
    struct scope *scope = target.scope;
    site.first_emitter =
        target.part ? scope->parts[target.part->index].emitter : scope->first_emitter;
    site.emitter_count = target.part ? 1 : scope->emitter_count;
    if (site.first_emitter == ABSENT)
        return;
    for (uint32_t i = 0; i < scope->system->parts.count; i++)
        scope->parts[i].is_ordered |= includes(target, scope->system->parts.items[i]);
    model->reaches_out |= !is_within(scope, model->scope);
    site.is_attached &= has_particle(model);
    if (site.is_attached)
        allow_followers(model);
    record_with_parent(model, site, subject, ir_float(model->code.ir, INFINITY), place);
}

/* Evaluates `at` and `towards`. False after an error. */
static bool lower_place(struct model *model, const struct statement *statement,
                        ir_value place[PLACE_SIZE])
{
    struct lowering *code = &model->code;
    struct value aim = zero_value(code->ir, TYPE_VEC3);
    const struct value position =
        statement->at ? lower_as(code, statement->at, TYPE_VEC3) : default_place(model);
    if (statement->towards)
        aim = lower_as(code, statement->towards, TYPE_VEC3);
    if (statement->towards && aim.type)
        aim = call_stock(code, "_aim", &aim, 1);
    memcpy(place + PLACE_POSITION, position.parts, 3 * sizeof *place);
    memcpy(place + PLACE_AIM, aim.parts, 3 * sizeof *place);
    return position.type && aim.type;
}

static void let_be_aimed(struct model *model, struct emitters target)
{
    add_aim_field(model);
    for (uint32_t i = 0; i < target.scope->system->parts.count; i++)
        target.scope->parts[i].is_aimed |= includes(target, target.scope->system->parts.items[i]);
}

static void lower_emit(struct model *model, const struct statement *statement)
{
    struct ir_function *ir = model->code.ir;
    const struct emitters target = find_emitters(model, statement);
    const struct value count = convert_to_count(
        &model->code, lower_expression(&model->code, statement->value), statement->value->where);
    const bool is_placed = statement->at || statement->towards;
    ir_value place[PLACE_SIZE];
    if ((is_placed && !lower_place(model, statement, place)) || !target.scope || !count.type)
        return;
    if (statement->towards)
        let_be_aimed(model, target);
    struct branch any = begin_branch(&model->code, ir_less(ir, ir_int(ir, 0), count.parts[0]));
    order_births(model, (struct site_description){.kind = SITE_EMIT}, target, count.parts[0],
                 is_placed ? place : NULL);
    end_branch(&model->code, &any);
}

static void start(struct model *model, struct emitters target, bool is_attached)
{
    const ir_value id = has_particle(model) ? get_slot(model, SLOT_ID) : ir_int(model->code.ir, 0);
    if (target.scope)
        order_births(model,
                     (struct site_description){.kind = SITE_START, .is_attached = is_attached},
                     target, id, NULL);
}

void start_carried_emitter(struct model *model, const struct part *emitter)
{
    start(model, (struct emitters){model->scope, emitter}, true);
}

/* A particle that dies at birth or in a pick has lived through none of the step. */
void tell_followers_of_death(struct model *model)
{
    if (model->layer->has_followers && model->graph->kind == GRAPH_UPDATE)
        record_with_parent(model, (struct site_description){.kind = SITE_DEATH},
                           get_slot(model, SLOT_ID),
                           end_of_flight(model, ir_float(model->code.ir, INFINITY)), NULL);
}

/* ---- signal and notify --------------------------------------------------------------------- */

/* Arguments travel as floats, which is how a host gives and takes them. */
static void record_message(struct model *model, struct site_description site,
                           const struct statement *statement, const parameter_array *parameters)
{
    ir_value values[MAX_ARGUMENTS];
    for (uint32_t i = 0; i < statement->arguments.count; i++) {
        const struct expression *argument = statement->arguments.items[i];
        struct value value = lower_expression(&model->code, argument);
        if (parameters)
            value = convert(&model->code, value,
                            named_type(&model->code, &parameters->items[i].type), argument->where);
        if (value.type == TYPE_BOOL)
            value = scalar_value(TYPE_INT, to_stored(model->code.ir, TYPE_BOOL, value.parts[0]));
        if (!is_float_type(value.type))
            value = convert(&model->code, value, TYPE_FLOAT, argument->where);
        if (site.value_count + type_size(value.type) > MAX_ARGUMENTS) {
            report_long_message(model, argument->where);
            return;
        }
        for (uint32_t k = 0; k < type_size(value.type); k++)
            values[site.value_count++] = value.parts[k];
    }
    record(model, site, values);
}

static void report_unknown(struct model *model, const struct word *name, mote_member_kind kind)
{
    const bool is_signal = kind == MOTE_MEMBER_SIGNAL;
    struct suggestion suggestion = suggestion_for(name, SYMBOL_DECLARED);
    for (uint32_t i = 0; i < model->variables.count; i++) {
        const struct variable *variable = model->variables.items[i];
        if (variable->member.kind == kind && !variable->is_hidden)
            suggestion_offer_symbol(
                &suggestion, variable_symbol(variable, variable->name + variable->short_name));
    }
    REPORT(&model->code, name->where, ERROR_UNKNOWN_NAME,
           is_signal ? "signal" : "emitter, affector, group or child named", name->text);
    if (!hint_suggestion(model->code.diagnostics, &suggestion))
        hint(model->code.diagnostics,
             is_signal ? "add a handler, 'on signal %s'; to tell the host, use 'notify'"
                       : "give one 'name %s'",
             name->text);
}

static void lower_signal(struct model *model, const struct statement *statement)
{
    const struct variable *signal = table_get(&model->signals, statement->name.text);
    if (!signal) {
        report_unknown(model, &statement->name, MOTE_MEMBER_SIGNAL);
        return;
    }
    observe_variable(&statement->name, signal);
    const parameter_array *parameters = &signal->item->parameters;
    const struct call call = {
        .name = &statement->name, .where = statement->where, .count = statement->arguments.count};
    if (!check_argument_count(&model->code, &call, parameters->count, parameters->count)) {
        hint_at_signature(&model->code, signal->item);
        return;
    }
    record_message(model,
                   (struct site_description){.kind = SITE_SIGNAL, .address = signal->address},
                   statement, parameters);
}

static void lower_notify(struct model *model, const struct statement *statement)
{
    const char *name = arena_string(model->lasting, statement->name.text);
    record_message(model, (struct site_description){.kind = SITE_NOTIFY, .name = name}, statement,
                   NULL);
}

/* ---- enable and disable -------------------------------------------------------------------- */

static void flip(struct model *model, const struct statement *statement,
                 const struct variable *variable)
{
    const ir_value state =
        ir_int(model->code.ir, statement->kind == STATEMENT_ENABLE ? SWITCH_ON : SWITCH_OFF);
    if (has_particle(model))
        record(model,
               (struct site_description){
                   .kind = SITE_SWITCH, .value_count = 1, .address = variable->address},
               &state);
    else
        set_cell(&model->code, model->first_state_cell + variable->cell, state);
}

/* The system in which the switch of a part, or else of a child, has that name; or null. */
static const struct scope *where_named(const struct variable *variable, const struct word *name,
                                       bool is_of_child)
{
    const struct scope *scope = variable->scope;
    if (variable->member.kind != MOTE_MEMBER_SWITCH ||
        (variable == scope->child_switch.variable) != is_of_child)
        return NULL;
    if (is_of_child && word_is(name, scope->system->name))
        return scope->parent;
    return word_is(name, variable->name) ? scope : NULL;
}

/* In a path such as Fire/Smoke, the names before the last are those of the child's ancestors. */
static void observe_path(const struct word *path, const struct scope *ancestor)
{
    for (; ancestor->parent; ancestor = ancestor->parent) {
        const struct system *system = ancestor->system;
        const uint32_t start =
            path->where.offset + path->is_quoted + (uint32_t)strlen(ancestor->parent->system->path);
        const struct location where = {path->where.source, start, (uint32_t)strlen(system->name)};
        observe_use(&(struct word){system->name, .where = where}, system_symbol(system));
    }
}

/* Flips the switches of that name in one system, or with a null scope in all. */
static bool flip_switches(struct model *model, const struct statement *statement,
                          const struct scope *scope, bool is_of_child)
{
    bool found = false;
    for (uint32_t i = 0; i < model->variables.count; i++) {
        const struct variable *variable = model->variables.items[i];
        const struct scope *owner = where_named(variable, &statement->name, is_of_child);
        if (!owner || (scope && owner != scope))
            continue;
        found = true;
        observe_variable(&statement->name, variable);
        if (is_of_child && word_is(&statement->name, variable->name))
            observe_path(&statement->name, variable->scope->parent);
        flip(model, statement, variable);
    }
    return found;
}

static bool flip_nearest(struct model *model, const struct statement *statement, bool is_of_child)
{
    for (const struct scope *scope = model->scope; scope; scope = scope->parent)
        if (flip_switches(model, statement, scope, is_of_child))
            return true;
    return flip_switches(model, statement, NULL, is_of_child);
}

static void lower_switch(struct model *model, const struct statement *statement)
{
    if (!flip_nearest(model, statement, false) && !flip_nearest(model, statement, true))
        report_unknown(model, &statement->name, MOTE_MEMBER_SWITCH);
}

void lower_action(struct model *model, const struct statement *statement)
{
    model->run->may_emit |=
        statement->kind != STATEMENT_NOTIFY && statement->kind != STATEMENT_DISABLE;
    model->reaches_out |=
        statement->kind == STATEMENT_SIGNAL || statement->kind == STATEMENT_ENABLE;
    switch (statement->kind) {
    case STATEMENT_EMIT:
        lower_emit(model, statement);
        break;
    case STATEMENT_START:
        start(model, find_emitters(model, statement), statement->is_attached);
        break;
    case STATEMENT_PLAY:
        play(model, statement);
        break;
    case STATEMENT_SIGNAL:
        lower_signal(model, statement);
        break;
    case STATEMENT_NOTIFY:
        lower_notify(model, statement);
        break;
    default:
        lower_switch(model, statement);
    }
}
