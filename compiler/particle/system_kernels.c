#include "compiler/particle/system_kernels.h"

#include "compiler/particle/child_switches.h"
#include "compiler/particle/graphs.h"
#include "compiler/particle/handlers.h"
#include "compiler/particle/settings.h"
#include "compiler/particle/variables.h"

static uint32_t end_system_graph(struct model *model)
{
    struct ir_function *ir = model->code.ir;
    for (uint32_t i = 0; i < model->variables.count; i++) {
        const struct variable *variable = model->variables.items[i];
        for (uint32_t k = 0; variable->cell != ABSENT && k < type_size(variable->type); k++) {
            const ir_value value =
                get_cell(&model->code, model->first_state_cell + variable->cell + k);
            if (value != ir_leaf(ir, IR_STATE, stored_type(variable->type), variable->address + k))
                ir_effect(ir, IR_STORE_STATE, variable->address + k, value, 0);
        }
    }
    return add_kernel(model, ir);
}

/* A constant needs no code. */
static void store_in_state(struct model *model, uint32_t address, ir_value value)
{
    if (ir_is_constant(model->code.ir, value))
        model->state.items[address] = ir_at(model->code.ir, value)->immediate;
    else
        ir_effect(model->code.ir, IR_STORE_STATE, address, value, 0);
}

uint32_t lower_initialise_kernel(struct model *model)
{
    model->scope = model->scopes.items[0];
    begin_graph(model, &system_context, "initialise");
    key_random_numbers(model, STATE_SEED_KEY);
    for (uint32_t i = 0; i < model->variables.count; i++) {
        const struct variable *variable = model->variables.items[i];
        if (variable->member.kind != MOTE_MEMBER_SYSTEM_ATTRIBUTE || !variable->item)
            continue;
        model->scope = variable->scope;
        for (uint32_t k = 0; variable->is_total && k < type_size(variable->type); k++)
            model->state.items[variable->address + k] =
                ir_identity(IR_SUM + variable->reduction, stored_type(variable->type));
        if (!variable->is_total)
            write_cells(&model->code, model->first_state_cell + variable->cell,
                        initial_value(model, variable));
    }
    return end_system_graph(model);
}

static void lower_timing(struct model *model, const struct part *part)
{
    static const char *const names[TIMING_SIZE] = {
        "enabled",      "emission_rate",    "emission_per_unit", "duration_min",
        "duration_max", "repeat_delay_min", "repeat_delay_max",  "delay"};
    struct ir_function *ir = model->code.ir;
    const struct part_state *state = state_of(model, part);
    struct emitter_description *emitter = &model->emitters.items[state->emitter];
    model->code.user_site = part->where;
    emitter->is_idle = true;
    for (uint32_t i = 0; i < TIMING_SIZE; i++) {
        struct value value =
            setting_as(model, part, names[i], i == TIMING_ENABLED ? TYPE_BOOL : TYPE_FLOAT);
        if (!value.type)
            continue;
        /* A plain `enabled` is only where its switch starts. */
        if (i == TIMING_ENABLED && !state->is_conditional)
            value.parts[0] = ir_bool(ir, true);
        store_in_state(model, emitter->timing + i, to_stored(ir, value.type, value.parts[0]));
        if (i == TIMING_RATE || i == TIMING_PER_UNIT)
            emitter->is_idle &= ir_is_constant(ir, value.parts[0]) &&
                                ir_at(ir, value.parts[0])->immediate.real <= 0;
    }
}

static void store_child_condition(struct model *model)
{
    const struct value enabled = lower_child_condition(model);
    if (enabled.type)
        store_in_state(model, model->scope->child_switch.variable->address + CHILD_CONDITION,
                       to_stored(model->code.ir, TYPE_BOOL, enabled.parts[0]));
}

uint32_t lower_settings_kernel(struct model *model)
{
    model->scope = model->scopes.items[0];
    begin_graph(model, &system_context, "settings");
    for (uint32_t s = 0; s < model->scopes.count; s++) {
        const struct scope *scope = model->scope = model->scopes.items[s];
        if (scope->child_switch.is_conditional)
            store_child_condition(model);
        for (uint32_t i = 0; i < scope->system->parts.count; i++)
            if (scope->parts[i].emitter != ABSENT)
                lower_timing(model, scope->system->parts.items[i]);
        for (uint32_t i = 0; i < scope->system->handlers.count; i++)
            if (scope->moments[i])
                store_in_state(model, scope->moments[i],
                               lower_moment(model, &scope->system->handlers.items[i]));
    }
    return add_kernel(model, model->code.ir);
}

static void lower_system_handler(struct model *model, uint32_t index)
{
    static const struct {
        enum handler_kind kind;
        const char *name;
    } kinds[] = {
        [TRIGGER_START] = {HANDLER_START, "system on start"},
        [TRIGGER_TIME] = {HANDLER_TIME, "system on time"},
        [TRIGGER_EVERY] = {HANDLER_EVERY, "system on every"},
        [TRIGGER_UPDATE] = {HANDLER_UPDATE, "system on update"},
        [TRIGGER_WHEN] = {HANDLER_UPDATE, "system when"},
        [TRIGGER_SIGNAL] = {HANDLER_SIGNAL, "system on signal"},
        [TRIGGER_FINISH] = {HANDLER_FINISH, "system on finish"},
    };
    const struct scope *scope = model->scope;
    const struct handler *handler = &scope->system->handlers.items[index];
    const enum trigger trigger = handler->item->trigger;
    struct ir_function *ir = begin_graph(model, &system_context, kinds[trigger].name);
    set_firing(model, ir_leaf(ir, IR_ARGUMENT, IR_INT, ARGUMENT_FIRING));
    struct handler_description description = {.kind = kinds[trigger].kind,
                                              .layer = scope->layer,
                                              .candidates = ABSENT,
                                              .address = trigger == TRIGGER_SIGNAL
                                                             ? signal_of(model, handler)->address
                                                             : scope->moments[index]};
    model->reaches_out = false;
    description.may_emit = trigger == TRIGGER_WHEN ? run_when_handler(model, handler)
                                                   : run_handler(model, handler, ir_bool(ir, true));
    description.reaches_out = model->reaches_out;
    description.kernel = end_system_graph(model);
    if (description.kernel != ABSENT)
        PUSH(model->arena, model->handlers, description);
}

void lower_system_handlers(struct model *model)
{
    for (uint32_t s = 0; s < model->scopes.count; s++) {
        const struct scope *scope = model->scopes.items[s];
        enter_layer(model, model->layers.items[scope->layer]);
        for (uint32_t i = 0; i < scope->system->handlers.count && !model->code.has_given_up; i++)
            if (scope->system->handlers.items[i].item->is_system)
                lower_system_handler(model, i);
    }
}
