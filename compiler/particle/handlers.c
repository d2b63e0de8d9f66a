#include "compiler/particle/handlers.h"

#include "base/hash.h"
#include "compiler/language/conversions.h"
#include "compiler/language/expressions.h"
#include "compiler/language/statements.h"
#include "compiler/particle/actions.h"
#include "compiler/particle/attributes.h"
#include "compiler/particle/collisions.h"
#include "compiler/particle/flight.h"
#include "compiler/particle/graphs.h"
#include "compiler/particle/settings.h"

const struct variable *signal_of(const struct model *model, const struct handler *handler)
{
    return table_get(&model->signals, handler->item->name.text);
}

static void bind_signal_arguments(struct model *model, const struct handler *handler)
{
    struct ir_function *ir = model->code.ir;
    const struct variable *signal = signal_of(model, handler);
    const parameter_array *parameters = &handler->item->parameters;
    const ir_value first =
        ir_add(ir, ir_leaf(ir, IR_STATE, IR_INT, signal->address + SIGNAL_FIRST),
               ir_multiply(ir, model->firing, ir_int(ir, signal->member.values)));
    uint32_t offset = 0;
    for (uint32_t i = 0; i < parameters->count; i++) {
        struct value value = {.type = named_type(&model->code, &parameters->items[i].type)};
        for (uint32_t k = 0; k < type_size(value.type); k++)
            value.parts[k] =
                ir_fetch(ir, IR_FLOAT, TABLE_SIGNALS, ir_add(ir, first, ir_int(ir, offset++)));
        if (value.type == TYPE_INT)
            value.parts[0] = saturate_to_int(ir, value.parts[0]);
        if (value.type == TYPE_BOOL)
            value.parts[0] = ir_not(ir, ir_equal(ir, value.parts[0], ir_float(ir, 0)));
        bind_local(&model->code, &parameters->items[i].name, value, true);
    }
}

static void enter_handler(struct model *model, const struct handler *handler, struct frame *frame,
                          uint64_t site)
{
    *frame =
        (struct frame){.self = handler->part, .is_in_system = !handler->is_from_type, .site = site};
    model->code.user_site = handler->part ? handler->part->where : handler->item->where;
    push_frame(&model->code, frame);
    if (handler->item->trigger == TRIGGER_SIGNAL)
        bind_signal_arguments(model, handler);
}

struct value lower_trigger(struct model *model, const struct handler *handler,
                           const struct expression *expression)
{
    struct frame frame;
    enter_handler(model, handler, &frame,
                  hash_number(handler->site, expression == handler->item->value));
    const struct value value = lower_expression(&model->code, expression);
    pop_frame(&model->code);
    return value;
}

ir_value lower_moment(struct model *model, const struct handler *handler)
{
    /* A random moment is drawn once, not anew at each step. */
    const ir_value key = model->code.draws.key;
    key_random_numbers(model, STATE_SEED_KEY);
    const struct expression *expression = handler->item->value;
    const struct value moment = convert(&model->code, lower_trigger(model, handler, expression),
                                        TYPE_FLOAT, expression->where);
    model->code.draws.key = key;
    return moment.type ? moment.parts[0] : ir_float(model->code.ir, 0);
}

static void lower_body(struct model *model, const struct handler *handler)
{
    const uint32_t cell_count = model->code.cells.values.count;
    const ir_value fuel = get_cell(&model->code, model->code.loops.fuel_cell);
    struct frame frame;
    /* Draws are counted in each graph, so a handler with a graph of its own needs its own site. */
    const bool shares_graph =
        model->code.context == &birth_context || model->code.context == &update_context;
    enter_handler(model, handler, &frame, shares_graph ? handler->kind_site : handler->site);
    frame.label = "";
    frame.running_cell = add_cell(&model->code, ir_bool(model->code.ir, true));
    lower_block(&model->code, &handler->item->code);
    pop_frame(&model->code);
    set_cell(&model->code, model->code.loops.fuel_cell, fuel);
    model->code.cells.values.count = cell_count;
}

ir_value handler_applies(struct model *model, const struct handler *handler)
{
    struct ir_function *ir = model->code.ir;
    ir_value all = ir_bool(ir, true);
    for (const struct part *part = handler->part; part; part = part->group) {
        const struct part_state *state = state_of(model, part);
        struct value holds = no_value;
        if (part->kind == PART_EMITTER) {
            if (!handler->item->is_system && handler->item->trigger != TRIGGER_SPAWN)
                holds = read_attribute(model, state->born_here, 0);
        } else if (state->is_conditional || !state->enabled) {
            holds = setting_as(model, part, "enabled", TYPE_BOOL);
        }
        if (holds.type)
            all = ir_and(ir, all, holds.parts[0]);
        if (part->kind != PART_EMITTER && state->enabled)
            all = ir_and(ir, all, state_value(ir, TYPE_BOOL, state->enabled->address).parts[0]);
    }
    return all;
}

bool run_handler(struct model *model, const struct handler *handler, ir_value condition)
{
    struct ir_function *ir = model->code.ir;
    struct handler_run *outer = model->run;
    model->run = NULL;
    struct branch branch =
        begin_branch(&model->code, ir_and(ir, condition, handler_applies(model, handler)));
    struct handler_run run = {.site = handler->site};
    model->run = &run;
    evaluate_settings(model, handler, lower_body);
    lower_body(model, handler);
    model->run = outer;

    const ir_value is_killed = get_cell(&model->code, model->killed_cell);
    set_cell(&model->code, model->killed_cell, ir_bool(ir, false));
    if (!ir_is_bool(ir, is_killed, false) && handler->item->trigger != TRIGGER_DEATH)
        run_death_handlers(model, is_killed, false);
    end_branch(&model->code, &branch);
    return run.may_emit;
}

static bool is_death_seen(const struct model *model)
{
    const struct system *system = model->scope->system;
    for (uint32_t i = 0; i < system->handlers.count; i++)
        if (system->handlers.items[i].item->trigger == TRIGGER_DEATH)
            return true;
    return model->layer->has_followers;
}

/* Puts the particle where it was when its life ended, which was partway through the step. */
static void rewind_to_expiry(struct model *model)
{
    struct ir_function *ir = model->code.ir;
    const ir_value lifetime = get_slot(model, SLOT_LIFETIME);
    const ir_value overshoot = ir_subtract(ir, get_slot(model, SLOT_AGE), lifetime);
    const ir_value lived = ir_subtract(ir, model->graph->dt, overshoot);
    const ir_value expiry = ir_max(ir, lived, ir_float(ir, 0));
    model->elapsed = fly_until(model, expiry);
    move_particle(model, model->elapsed);
    const ir_value age_in_zone = ir_subtract(ir, lifetime, ir_subtract(ir, expiry, model->elapsed));
    set_slot(model, SLOT_AGE, ir_select(ir, has_met_zone(model), age_in_zone, lifetime));
}

void run_death_handlers(struct model *model, ir_value is_dying, bool has_expired)
{
    struct ir_function *ir = model->code.ir;
    const struct system *system = model->scope->system;
    const ir_value *cells = copy_cells(&model->code);
    const ir_value was_alive = get_cell(&model->code, model->alive_cell);
    const ir_value elapsed = model->elapsed;

    struct branch branch = begin_branch(&model->code, ir_and(ir, is_dying, was_alive));
    if (has_expired && is_death_seen(model))
        rewind_to_expiry(model);
    tell_followers_of_death(model);
    for (uint32_t i = 0; i < system->handlers.count; i++)
        if (system->handlers.items[i].item->trigger == TRIGGER_DEATH)
            run_handler(model, &system->handlers.items[i], ir_bool(ir, true));
    /* Nothing will see the particle again, so what the handlers wrote to it is dropped. */
    for (uint32_t i = 0; i < model->scope->slots.count; i++)
        set_slot(model, i, cells[i]);
    restore_flight(model, cells);
    model->elapsed = elapsed;
    end_branch(&model->code, &branch);
    set_cell(&model->code, model->alive_cell, ir_and(ir, was_alive, ir_not(ir, is_dying)));
}

bool run_when_handler(struct model *model, const struct handler *handler)
{
    struct ir_function *ir = model->code.ir;
    const struct expression *expression = handler->item->value;
    const struct variable *flag =
        model->scope->when_flags[handler - model->scope->system->handlers.items];
    const uint32_t cell =
        handler->item->is_system ? model->first_state_cell + flag->cell : flag->address;
    const struct value test = convert(&model->code, lower_trigger(model, handler, expression),
                                      TYPE_BOOL, expression->where);
    const ir_value holds =
        ir_and(ir, test.type ? test.parts[0] : ir_bool(ir, false), handler_applies(model, handler));
    const ir_value held = read_cells(&model->code, TYPE_BOOL, cell).parts[0];
    write_cells(&model->code, cell, scalar_value(TYPE_BOOL, holds));
    return run_handler(model, handler, ir_and(ir, holds, ir_not(ir, held)));
}

void run_signal_handler(struct model *model, const struct handler *handler)
{
    struct ir_function *ir = model->code.ir;
    const ir_value count =
        ir_leaf(ir, IR_STATE, IR_INT, signal_of(model, handler)->address + SIGNAL_COUNT);
    struct branch any = begin_branch(&model->code, ir_less(ir, ir_int(ir, 0), count));
    const uint32_t counter_cell = add_cell(&model->code, ir_int(ir, 0));
    struct loop loop = {.key = handler};
    do {
        begin_loop(&model->code, &loop);
        const ir_value counter = get_cell(&model->code, counter_cell);
        loop_while(&model->code, ir_less(ir, counter, count), 0);
        set_firing(model, counter);
        run_handler(model, handler, ir_bool(ir, true));
        set_cell(&model->code, counter_cell, ir_add(ir, counter, ir_int(ir, 1)));
    } while (!end_loop(&model->code, &loop));
    set_firing(model, 0);
    end_branch(&model->code, &any);
}
