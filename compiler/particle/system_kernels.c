/* Kernels that run once for the system, not for each particle. */
#include "compiler/language/lowering.h"

static uint32_t end_system_graph(struct lowering *lowering)
{
    struct ir_function *ir = lowering->ir;
    for (uint32_t i = 0; i < lowering->variables.count; i++) {
        const struct variable *variable = lowering->variables.items[i];
        for (uint32_t k = 0; variable->cell != ABSENT && k < type_size(variable->type); k++) {
            const ir_value value =
                get_cell(lowering, lowering->graph->first_state_cell + variable->cell + k);
            if (value != ir_leaf(ir, IR_STATE, stored_type(variable->type), variable->address + k))
                ir_effect(ir, IR_STORE_STATE, variable->address + k, value, 0);
        }
    }
    return add_kernel(lowering, ir);
}

/* A constant needs no code. */
static void keep_current(struct lowering *lowering, uint32_t address, ir_value value)
{
    if (ir_is_constant(lowering->ir, value))
        lowering->state.items[address] = ir_at(lowering->ir, value)->immediate;
    else
        ir_effect(lowering->ir, IR_STORE_STATE, address, value, 0);
}

uint32_t lower_initialise_kernel(struct lowering *lowering)
{
    lowering->scope = lowering->scopes.items[0];
    struct graph *graph = begin_graph(lowering, CONTEXT_SYSTEM, "initialise");
    graph->random_key = particle_key(lowering, STATE_SEED_KEY);
    for (uint32_t i = 0; i < lowering->variables.count; i++) {
        const struct variable *variable = lowering->variables.items[i];
        if (variable->member.kind != MOTE_MEMBER_SYSTEM_ATTRIBUTE || !variable->item)
            continue;
        lowering->scope = variable->scope;
        for (uint32_t k = 0; variable->is_total && k < type_size(variable->type); k++)
            lowering->state.items[variable->address + k] =
                ir_identity(IR_SUM + variable->reduction, stored_type(variable->type));
        if (!variable->is_total)
            write_cells(lowering, graph->first_state_cell + variable->cell,
                        initial_value(lowering, variable));
    }
    return end_system_graph(lowering);
}

static void lower_timing(struct lowering *lowering, const struct part *part)
{
    static const char *const names[TIMING_SIZE] = {
        "enabled",      "emission_rate",    "emission_per_unit", "duration_min",
        "duration_max", "repeat_delay_min", "repeat_delay_max",  "delay"};
    struct ir_function *ir = lowering->ir;
    const struct part_state *state = state_of(lowering, part);
    struct emitter_description *emitter = &lowering->emitters.items[state->emitter];
    lowering->user_site = part->where;
    emitter->is_idle = true;
    for (uint32_t i = 0; i < TIMING_SIZE; i++) {
        struct value value =
            setting_as(lowering, part, names[i], i == TIMING_ENABLED ? TYPE_BOOL : TYPE_FLOAT);
        if (!value.type)
            continue;
        /* A plain `enabled` is only where its switch starts. */
        if (i == TIMING_ENABLED && !state->is_conditional)
            value.parts[0] = ir_bool(ir, true);
        keep_current(lowering, emitter->timing + i, to_stored(ir, value.type, value.parts[0]));
        if (i == TIMING_RATE || i == TIMING_PER_UNIT)
            emitter->is_idle &= ir_is_constant(ir, value.parts[0]) &&
                                ir_at(ir, value.parts[0])->immediate.real <= 0;
    }
}

uint32_t lower_settings_kernel(struct lowering *lowering)
{
    lowering->scope = lowering->scopes.items[0];
    begin_graph(lowering, CONTEXT_SYSTEM, "settings");
    for (uint32_t s = 0; s < lowering->scopes.count; s++) {
        const struct scope *scope = lowering->scope = lowering->scopes.items[s];
        for (uint32_t i = 0; i < scope->system->parts.count; i++)
            if (scope->parts[i].emitter != ABSENT)
                lower_timing(lowering, scope->system->parts.items[i]);
        for (uint32_t i = 0; i < scope->system->handlers.count; i++)
            if (scope->moments[i])
                keep_current(lowering, scope->moments[i],
                             lower_moment(lowering, &scope->system->handlers.items[i]));
    }
    return add_kernel(lowering, lowering->ir);
}

static void lower_system_handler(struct lowering *lowering, uint32_t index)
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
    const struct scope *scope = lowering->scope;
    const struct handler *handler = &scope->system->handlers.items[index];
    const enum trigger trigger = handler->item->trigger;
    struct ir_function *ir = begin_graph(lowering, CONTEXT_SYSTEM, kinds[trigger].name)->ir;
    set_firing(lowering, ir_leaf(ir, IR_ARGUMENT, IR_INT, ARGUMENT_FIRING));
    struct handler_description description = {.kind = kinds[trigger].kind,
                                              .layer = scope->layer,
                                              .candidates = ABSENT,
                                              .address = trigger == TRIGGER_SIGNAL
                                                             ? signal_of(lowering, handler)->address
                                                             : scope->moments[index]};
    description.may_emit = trigger == TRIGGER_WHEN
                               ? run_when_handler(lowering, handler)
                               : run_handler(lowering, handler, ir_bool(ir, true));
    description.kernel = end_system_graph(lowering);
    if (description.kernel != ABSENT)
        PUSH(lowering->arena, lowering->handlers, description);
}

void lower_system_handlers(struct lowering *lowering)
{
    for (uint32_t s = 0; s < lowering->scopes.count; s++) {
        const struct scope *scope = lowering->scope = lowering->scopes.items[s];
        lowering->layer = lowering->layers.items[scope->layer];
        for (uint32_t i = 0; i < scope->system->handlers.count && !lowering->has_given_up; i++)
            if (scope->system->handlers.items[i].item->is_system)
                lower_system_handler(lowering, i);
    }
}
