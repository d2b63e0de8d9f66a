#include "compiler/particle/update.h"

#include "compiler/language/conversions.h"
#include "compiler/particle/ageing.h"
#include "compiler/particle/attributes.h"
#include "compiler/particle/collisions.h"
#include "compiler/particle/graphs.h"
#include "compiler/particle/handlers.h"
#include "compiler/particle/variables.h"

/* ---- What a pass over the particles ends with ---------------------------------------------- */

static void reduce_into(struct model *model, const struct variable *variable, uint32_t component,
                        ir_value value, ir_value counts)
{
    struct layer_model *layer = model->layer;
    const struct result_description result = {.reduction = variable->is_total ? variable->reduction
                                                                              : REDUCE_SUM,
                                              .address = variable->address + component,
                                              .is_integer = variable->type == TYPE_INT,
                                              .accumulates = !variable->is_total};
    uint32_t index = 0;
    while (index < layer->results.count && layer->results.items[index].address != result.address)
        index++;
    if (RESULT_FIXED_COUNT + index == MAX_RESULTS) {
        report_limit(&model->code, variable->item->where, "too many numbers are totalled",
                     MAX_RESULTS - RESULT_FIXED_COUNT, "use fewer totals");
        return;
    }
    if (index == layer->results.count)
        PUSH(model->arena, layer->results, result);
    ir_effect(model->code.ir, IR_SUM + result.reduction, RESULT_FIXED_COUNT + index, value, counts);
}

static void reduce_system_attribute(struct model *model, const struct variable *variable,
                                    ir_value is_counted)
{
    struct ir_function *ir = model->code.ir;
    if (variable->is_total) {
        if (!is_counted || variable->scope != model->scope || model->layer->carried)
            return;
        const struct value term = total_term(model, variable->item, variable->part);
        for (uint32_t i = 0; term.type == variable->type && i < type_size(term.type); i++)
            reduce_into(model, variable, i, term.parts[i], is_counted);
        return;
    }
    for (uint32_t i = 0; i < type_size(variable->type); i++) {
        const ir_value added = get_cell(&model->code, model->first_state_cell + variable->cell + i);
        if (!ir_is_constant(ir, added) || ir_at(ir, added)->immediate.bits)
            reduce_into(model, variable, i, added, ir_bool(ir, true));
    }
}

/* A particle whose position or age is not finite dies. x - x is 0 if x is finite and otherwise a
 * NaN, so adding it to the test of the lifetime saves a second comparison. */
static ir_value is_alive_and_finite(struct model *model)
{
    struct ir_function *ir = model->code.ir;
    ir_value sum = get_slot(model, SLOT_AGE) == model->graph->new_age ? ir_float(ir, 0)
                                                                      : get_slot(model, SLOT_AGE);
    for (uint32_t i = 0; i < 3; i++)
        sum = ir_add(ir, sum, get_slot(model, SLOT_POSITION + i));
    const ir_value zero = ir_subtract(ir, sum, sum);
    const ir_value is_alive = get_cell(&model->code, model->alive_cell);
    const struct ir_instruction test = *ir_at(ir, is_alive);
    if (test.op == IR_LESS_EQUAL && ir_at(ir, test.operands[1])->type == IR_FLOAT)
        return ir_less_equal(ir, test.operands[0], ir_add(ir, test.operands[1], zero));
    return ir_and(ir, is_alive, ir_equal(ir, zero, ir_float(ir, 0)));
}

void end_particle_graph(struct model *model, bool takes_totals)
{
    struct ir_function *ir = model->code.ir;
    model->graph->survives = is_alive_and_finite(model);
    ir_effect(ir, IR_REMOVE, 0, ir_not(ir, model->graph->survives), 0);
    for (uint32_t i = 0; i < model->variables.count; i++)
        if (model->variables.items[i]->member.kind == MOTE_MEMBER_SYSTEM_ATTRIBUTE)
            reduce_system_attribute(model, model->variables.items[i],
                                    takes_totals ? model->graph->survives : 0);
    if (!takes_totals)
        return;
    for (uint32_t i = 0; i < 3; i++) {
        ir_effect(ir, IR_LOWEST, RESULT_LOW + i, get_slot(model, SLOT_POSITION + i),
                  model->graph->survives);
        ir_effect(ir, IR_HIGHEST, RESULT_HIGH + i, get_slot(model, SLOT_POSITION + i),
                  model->graph->survives);
    }
    model->graph->extent = current_extent(model);
}

/* ---- The update ---------------------------------------------------------------------------- */

static bool is_pick(const struct item *item)
{
    return item->trigger == TRIGGER_SIGNAL && item->value;
}

static bool runs_in_update(const struct item *item)
{
    return !item->is_system && (item->trigger == TRIGGER_UPDATE || item->trigger == TRIGGER_WHEN ||
                                (item->trigger == TRIGGER_SIGNAL && !is_pick(item)));
}

static void run_in_update(struct model *model, const struct handler *handler)
{
    struct ir_function *ir = model->code.ir;
    if (handler->item->trigger == TRIGGER_UPDATE) {
        run_handler(model, handler, ir_bool(ir, true));
        return;
    }
    const struct value before = read_cells(&model->code, TYPE_VEC3, SLOT_VELOCITY);
    if (handler->item->trigger == TRIGGER_WHEN)
        run_when_handler(model, handler);
    else
        run_signal_handler(model, handler);
    /* An event's kick does not last, so it is no force that could hold a particle at rest. */
    ir_value *unforced = model->flight.unforced_velocity.parts;
    for (uint32_t i = 0; i < 3; i++)
        if (get_slot(model, SLOT_VELOCITY + i) != before.parts[i])
            unforced[i] =
                ir_add(ir, unforced[i],
                       ir_subtract(ir, get_slot(model, SLOT_VELOCITY + i), before.parts[i]));
}

/* Whether the step only adds to the slot what it adds for all particles. */
static bool changes_steadily(const struct model *model, uint32_t slot)
{
    const struct ir_function *ir = model->code.ir;
    const struct ir_instruction *last = ir_at(ir, get_slot(model, slot));
    while ((last->op == IR_ADD || last->op == IR_SUBTRACT) &&
           ir_at(ir, last->operands[1])->rate == IR_INVARIANT)
        last = ir_at(ir, last->operands[0]);
    return last->op == IR_ATTRIBUTE && last->immediate.bits == slot &&
           !model->scope->slots.items[slot].is_writable;
}

/* Storing the heading takes three columns. Under steady forces, as in rain, a particle stands still
 * for a step at most, and its heading at birth will do. */
static bool may_come_to_rest(const struct model *model)
{
    const struct system *system = model->scope->system;
    for (uint32_t i = 0; i < system->handlers.count; i++)
        if (is_pick(system->handlers.items[i].item))
            return true;
    return !changes_steadily(model, SLOT_VELOCITY) || !changes_steadily(model, SLOT_VELOCITY + 1) ||
           !changes_steadily(model, SLOT_VELOCITY + 2);
}

void lower_update(struct model *model)
{
    const struct system *system = model->scope->system;
    struct ir_function *ir = begin_graph(model, &update_context, "update");
    handler_list handlers = {0};
    for (uint32_t i = 0; i < system->handlers.count; i++)
        if (runs_in_update(system->handlers.items[i].item))
            PUSH(model->arena, handlers, &system->handlers.items[i]);
    model->flight.of_update = find_colliders(model, &handlers, run_in_update);
    lower_ageing(model);
    const ir_value is_in_time = ir_less_equal(ir, get_slot(model, SLOT_AGE), current_expiry(model));
    run_death_handlers(model, ir_not(ir, is_in_time), true);
    model->flight.unforced_velocity = read_cells(&model->code, TYPE_VEC3, SLOT_VELOCITY);
    /* Dead particles run these too, which is cheaper than masking, and affects only them. */
    run_with_collisions(model, model->flight.of_update);
    move_particle(model, model->graph->dt);
    if (keeps_heading(model->scope) && may_come_to_rest(model))
        write_cells(&model->code, SLOT_FACING,
                    read_attribute(model, table_get(&model->scope->builtins, "facing"), 0));
    end_particle_graph(model, true);
    model->layer->update = end_graph(model);
}

/* ---- Picks: to choose exactly N, all the candidates must be known before any is handled ------ */

static struct ir_function *begin_pick_graph(struct model *model, const char *name)
{
    struct ir_function *ir = begin_graph(model, &pass_context, name);
    set_firing(model, ir_leaf(ir, IR_ARGUMENT, IR_INT, ARGUMENT_FIRING));
    return ir;
}

static struct graph *lower_candidates(struct model *model, const struct handler *handler)
{
    const struct item *item = handler->item;
    struct ir_function *ir = begin_pick_graph(model, "candidates");
    const struct value number = convert_to_count(
        &model->code, lower_trigger(model, handler, item->value), item->value->where);
    const struct value test =
        item->condition ? convert(&model->code, lower_trigger(model, handler, item->condition),
                                  TYPE_BOOL, item->condition->where)
                        : scalar_value(TYPE_BOOL, ir_bool(ir, true));
    if (!number.type || !test.type)
        return end_graph(model);
    if (ir_at(ir, number.parts[0])->rate != IR_INVARIANT) {
        REPORT(&model->code, item->value->where, ERROR_NOT_UNIFORM, "the number to pick");
        hint(model->code.diagnostics,
             "use a constant, a param or an argument, and choose particles with 'where'");
    }
    const ir_value next_age = ir_add(ir, get_slot(model, SLOT_AGE), model->graph->dt);
    const ir_value will_live = ir_less_equal(ir, next_age, current_expiry(model));
    const ir_value qualifies =
        ir_and(ir, ir_and(ir, test.parts[0], will_live), handler_applies(model, handler));
    ir_effect(ir, IR_OUTPUT, 0, to_stored(ir, TYPE_BOOL, qualifies), 0);
    ir_effect(ir, IR_HIGHEST, RESULT_MOST, ir_to_float(ir, number.parts[0]), ir_bool(ir, true));
    return end_graph(model);
}

void lower_picks(struct model *model)
{
    const struct system *system = model->scope->system;
    for (uint32_t i = 0;
         i < system->handlers.count && !model->layer->carried && !model->code.has_given_up; i++) {
        const struct handler *handler = &system->handlers.items[i];
        if (!is_pick(handler->item))
            continue;
        struct pick_graphs pick = {.signal = signal_of(model, handler),
                                   .candidates = lower_candidates(model, handler)};
        begin_pick_graph(model, "pick");
        run_handler(
            model, handler,
            from_stored(model->code.ir, TYPE_BOOL, ir_leaf(model->code.ir, IR_INPUT, IR_INT, 0)));
        end_particle_graph(model, false);
        pick.handler = end_graph(model);
        PUSH(model->arena, model->layer->picks, pick);
    }
}
