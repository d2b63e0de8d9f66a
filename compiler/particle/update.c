/* One step in the life of a particle. */
#include "compiler/language/lowering.h"

void move_particle(struct lowering *lowering, ir_value seconds)
{
    struct ir_function *ir = lowering->ir;
    for (uint32_t i = 0; i < 3; i++) {
        const ir_value travel =
            ir_binary(ir, IR_MULTIPLY, get_cell(lowering, SLOT_VELOCITY + i), seconds);
        set_cell(lowering, SLOT_POSITION + i,
                 ir_binary(ir, IR_ADD, get_cell(lowering, SLOT_POSITION + i), travel));
    }
}

/* ---- What a pass over the particles ends with ---------------------------------------------- */

static void reduce_into(struct lowering *lowering, const struct variable *variable, uint32_t part,
                        ir_value value, ir_value counts)
{
    struct layer *layer = lowering->layer;
    const struct result_description result = {.reduction = variable->is_total ? variable->reduction
                                                                              : REDUCE_SUM,
                                              .address = variable->address + part,
                                              .is_integer = variable->type == TYPE_INT,
                                              .accumulates = !variable->is_total};
    uint32_t index = 0;
    while (index < layer->results.count && layer->results.items[index].address != result.address)
        index++;
    if (RESULT_FIXED_COUNT + index == MAX_RESULTS) {
        report_limit(lowering, variable->item->where, "too many numbers are totalled",
                     MAX_RESULTS - RESULT_FIXED_COUNT, "use fewer totals");
        return;
    }
    if (index == layer->results.count)
        PUSH(lowering->arena, layer->results, result);
    ir_effect(lowering->ir, IR_SUM + result.reduction, RESULT_FIXED_COUNT + index, value, counts);
}

static void reduce_system_attribute(struct lowering *lowering, const struct variable *variable,
                                    ir_value is_counted)
{
    struct ir_function *ir = lowering->ir;
    if (variable->is_total) {
        if (!is_counted || variable->scope != lowering->scope || lowering->layer->carried)
            return;
        const struct value term = total_term(lowering, variable->item, variable->part);
        for (uint32_t i = 0; term.type == variable->type && i < type_size(term.type); i++)
            reduce_into(lowering, variable, i, term.parts[i], is_counted);
        return;
    }
    for (uint32_t i = 0; i < type_size(variable->type); i++) {
        const ir_value added =
            get_cell(lowering, lowering->graph->first_state_cell + variable->cell + i);
        if (!ir_is_constant(ir, added) || ir_at(ir, added)->immediate.bits)
            reduce_into(lowering, variable, i, added, ir_bool(ir, true));
    }
}

/* x - x is 0 if x is finite, and otherwise a NaN, which can spoil a comparison that is there
 * anyway. */
static ir_value is_alive_and_sane(struct lowering *lowering)
{
    struct ir_function *ir = lowering->ir;
    ir_value sum = get_cell(lowering, SLOT_AGE) == lowering->graph->new_age
                       ? ir_float(ir, 0)
                       : get_cell(lowering, SLOT_AGE);
    for (uint32_t i = 0; i < 3; i++)
        sum = ir_binary(ir, IR_ADD, sum, get_cell(lowering, SLOT_POSITION + i));
    const ir_value zero = ir_binary(ir, IR_SUBTRACT, sum, sum);
    const ir_value is_alive = get_cell(lowering, lowering->graph->alive_cell);
    const struct ir_instruction test = *ir_at(ir, is_alive);
    if (test.op == IR_LESS_EQUAL && ir_at(ir, test.operands[1])->type == IR_FLOAT)
        return ir_binary(ir, IR_LESS_EQUAL, test.operands[0],
                         ir_binary(ir, IR_ADD, test.operands[1], zero));
    return ir_binary(ir, IR_AND, is_alive, ir_binary(ir, IR_EQUAL, zero, ir_float(ir, 0)));
}

void end_particle_graph(struct lowering *lowering, bool is_last_word)
{
    struct graph *graph = lowering->graph;
    struct ir_function *ir = lowering->ir;
    graph->survives = is_alive_and_sane(lowering);
    ir_effect(ir, IR_REMOVE, 0, ir_unary(ir, IR_NOT, graph->survives), 0);
    for (uint32_t i = 0; i < lowering->variables.count; i++)
        if (lowering->variables.items[i]->member.kind == MOTE_MEMBER_SYSTEM_ATTRIBUTE)
            reduce_system_attribute(lowering, lowering->variables.items[i],
                                    is_last_word ? graph->survives : 0);
    if (!is_last_word)
        return;
    for (uint32_t i = 0; i < 3; i++) {
        ir_effect(ir, IR_LOWEST, RESULT_LOW + i, get_cell(lowering, SLOT_POSITION + i),
                  graph->survives);
        ir_effect(ir, IR_HIGHEST, RESULT_HIGH + i, get_cell(lowering, SLOT_POSITION + i),
                  graph->survives);
    }
    graph->extent = ir_binary(ir, IR_MAX, ir_unary(ir, IR_ABS, get_cell(lowering, SLOT_SIZE)),
                              ir_unary(ir, IR_ABS, get_cell(lowering, SLOT_SIZE + 1)));
}

/* ---- The update ---------------------------------------------------------------------------- */

static bool is_pick(const struct item *item)
{
    return item->trigger == TRIGGER_SIGNAL && item->value;
}

void lower_update(struct lowering *lowering)
{
    const struct system *system = lowering->scope->system;
    struct graph *graph = begin_graph(lowering, CONTEXT_UPDATE, "update");
    struct ir_function *ir = graph->ir;
    lower_ageing(lowering);
    const ir_value is_in_time =
        ir_binary(ir, IR_LESS_EQUAL, get_cell(lowering, SLOT_AGE), current_expiry(lowering));
    run_death_handlers(lowering, ir_unary(ir, IR_NOT, is_in_time), true);
    /* The dead run these too, which is cheaper than masking. They can affect nothing but
     * themselves. */
    for (uint32_t i = 0; i < system->handlers.count; i++) {
        const struct handler *handler = &system->handlers.items[i];
        if (handler->item->is_system)
            continue;
        if (handler->item->trigger == TRIGGER_UPDATE)
            run_handler(lowering, handler, ir_bool(ir, true));
        else if (handler->item->trigger == TRIGGER_WHEN)
            run_when_handler(lowering, handler);
        else if (handler->item->trigger == TRIGGER_SIGNAL && !is_pick(handler->item))
            run_signal_handler(lowering, handler);
    }
    move_particle(lowering, graph->dt);
    end_particle_graph(lowering, true);
    lowering->layer->update = graph;
}

/* ---- Picks: to choose exactly N, all the candidates must be known before any is handled ------ */

static struct graph *begin_pick_graph(struct lowering *lowering, const char *name)
{
    struct graph *graph = begin_graph(lowering, CONTEXT_PASS, name);
    set_firing(lowering, ir_leaf(graph->ir, IR_ARGUMENT, IR_INT, ARGUMENT_FIRING));
    return graph;
}

static struct graph *lower_candidates(struct lowering *lowering, const struct handler *handler)
{
    const struct item *item = handler->item;
    struct graph *graph = begin_pick_graph(lowering, "candidates");
    struct ir_function *ir = graph->ir;
    const struct value number = convert_to_count(
        lowering, lower_trigger(lowering, handler, item->value), item->value->where);
    const struct value test =
        item->condition ? convert(lowering, lower_trigger(lowering, handler, item->condition),
                                  TYPE_BOOL, item->condition->where)
                        : scalar_value(TYPE_BOOL, ir_bool(ir, true));
    if (!number.type || !test.type)
        return graph;
    if (ir_at(ir, number.parts[0])->rate != IR_INVARIANT) {
        REPORT(lowering, item->value->where, ERROR_NOT_UNIFORM, "the number to pick");
        hint(lowering->diagnostics,
             "use a constant, a param or an argument, and choose particles with 'where'");
    }
    const ir_value next_age = ir_binary(ir, IR_ADD, get_cell(lowering, SLOT_AGE), graph->dt);
    const ir_value will_live = ir_binary(ir, IR_LESS_EQUAL, next_age, current_expiry(lowering));
    const ir_value qualifies =
        ir_binary(ir, IR_AND, ir_binary(ir, IR_AND, test.parts[0], will_live),
                  handler_applies(lowering, handler));
    ir_effect(ir, IR_OUTPUT, 0, to_stored(ir, TYPE_BOOL, qualifies), 0);
    ir_effect(ir, IR_HIGHEST, RESULT_MOST, ir_unary(ir, IR_TO_FLOAT, number.parts[0]),
              ir_bool(ir, true));
    return graph;
}

void lower_picks(struct lowering *lowering)
{
    const struct system *system = lowering->scope->system;
    for (uint32_t i = 0;
         i < system->handlers.count && !lowering->layer->carried && !lowering->has_given_up; i++) {
        const struct handler *handler = &system->handlers.items[i];
        if (!is_pick(handler->item))
            continue;
        struct pick pick = {.signal = signal_of(lowering, handler),
                            .candidates = lower_candidates(lowering, handler)};
        pick.handler = begin_pick_graph(lowering, "pick");
        run_handler(
            lowering, handler,
            from_stored(lowering->ir, TYPE_BOOL, ir_leaf(lowering->ir, IR_INPUT, IR_INT, 0)));
        end_particle_graph(lowering, false);
        PUSH(lowering->arena, lowering->layer->picks, pick);
    }
}
