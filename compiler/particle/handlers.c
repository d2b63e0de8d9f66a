/* Running one handler: when it applies, what it sees, and what follows a `kill`. */
#include "compiler/language/lowering.h"

#include "base/hash.h"

const struct variable *signal_of(const struct lowering *lowering, const struct handler *handler)
{
    return table_get(&lowering->signals, handler->item->name.text);
}

static void bind_signal_arguments(struct lowering *lowering, const struct handler *handler)
{
    struct ir_function *ir = lowering->ir;
    const struct variable *signal = signal_of(lowering, handler);
    const parameter_array *parameters = &handler->item->parameters;
    const ir_value first =
        ir_binary(ir, IR_ADD, ir_leaf(ir, IR_STATE, IR_INT, signal->address + SIGNAL_FIRST),
                  ir_binary(ir, IR_MULTIPLY, lowering->firing, ir_int(ir, signal->member.values)));
    uint32_t offset = 0;
    for (uint32_t i = 0; i < parameters->count; i++) {
        struct value value = {.type = named_type(lowering, &parameters->items[i].type)};
        for (uint32_t k = 0; k < type_size(value.type); k++)
            value.parts[k] = ir_fetch(ir, IR_FLOAT, TABLE_SIGNALS,
                                      ir_binary(ir, IR_ADD, first, ir_int(ir, offset++)));
        if (value.type == TYPE_INT)
            value.parts[0] = saturate_to_int(ir, value.parts[0]);
        if (value.type == TYPE_BOOL)
            value.parts[0] =
                ir_unary(ir, IR_NOT, ir_binary(ir, IR_EQUAL, value.parts[0], ir_float(ir, 0)));
        bind_local(lowering, &parameters->items[i].name, value, true);
    }
}

static void enter_handler(struct lowering *lowering, const struct handler *handler,
                          struct frame *frame, uint64_t site)
{
    *frame =
        (struct frame){.self = handler->part, .is_in_system = !handler->is_from_type, .site = site};
    lowering->user_site = handler->part ? handler->part->where : handler->item->where;
    push_frame(lowering, frame);
    if (handler->item->trigger == TRIGGER_SIGNAL)
        bind_signal_arguments(lowering, handler);
}

struct value lower_trigger(struct lowering *lowering, const struct handler *handler,
                           const struct expression *expression)
{
    struct frame frame;
    enter_handler(lowering, handler, &frame,
                  hash_number(handler->site, expression == handler->item->value));
    const struct value value = lower_expression(lowering, expression);
    pop_frame(lowering);
    return value;
}

ir_value lower_moment(struct lowering *lowering, const struct handler *handler)
{
    /* A random moment is drawn once, not anew at each step. */
    const ir_value key = lowering->graph->random_key;
    lowering->graph->random_key = particle_key(lowering, STATE_SEED_KEY);
    const struct expression *expression = handler->item->value;
    const struct value moment = convert(lowering, lower_trigger(lowering, handler, expression),
                                        TYPE_FLOAT, expression->where);
    lowering->graph->random_key = key;
    return moment.type ? moment.parts[0] : ir_float(lowering->ir, 0);
}

static void lower_body(struct lowering *lowering, const struct handler *handler)
{
    struct graph *graph = lowering->graph;
    const uint32_t cell_count = graph->cells.count;
    const ir_value fuel = get_cell(lowering, graph->fuel_cell);
    struct frame frame;
    /* Draws are counted in each graph, so a handler with a graph of its own needs its own site. */
    const bool shares_graph = graph->context == CONTEXT_BIRTH || graph->context == CONTEXT_UPDATE;
    enter_handler(lowering, handler, &frame, shares_graph ? handler->kind_site : handler->site);
    frame.label = "";
    frame.running_cell = add_cell(lowering, ir_bool(lowering->ir, true));
    lower_block(lowering, &handler->item->code);
    pop_frame(lowering);
    set_cell(lowering, graph->fuel_cell, fuel);
    graph->cells.count = cell_count;
}

ir_value handler_applies(struct lowering *lowering, const struct handler *handler)
{
    struct ir_function *ir = lowering->ir;
    ir_value all = ir_bool(ir, true);
    for (const struct part *part = handler->part; part; part = part->group) {
        const struct part_state *state = state_of(lowering, part);
        struct value holds = no_value;
        if (part->kind == PART_EMITTER) {
            if (!handler->item->is_system && handler->item->trigger != TRIGGER_SPAWN)
                holds = read_attribute(lowering, state->born_here, 0);
        } else if (state->is_conditional || !state->enabled) {
            holds = setting_as(lowering, part, "enabled", TYPE_BOOL);
        }
        if (holds.type)
            all = ir_binary(ir, IR_AND, all, holds.parts[0]);
        if (part->kind != PART_EMITTER && state->enabled)
            all = ir_binary(ir, IR_AND, all,
                            state_value(lowering, TYPE_BOOL, state->enabled->address).parts[0]);
    }
    return all;
}

bool run_handler(struct lowering *lowering, const struct handler *handler, ir_value condition)
{
    struct graph *graph = lowering->graph;
    struct ir_function *ir = lowering->ir;
    struct run *outer = lowering->run;
    lowering->run = NULL;
    struct branch branch = begin_branch(
        lowering, ir_binary(ir, IR_AND, condition, handler_applies(lowering, handler)));
    struct run run = {.site = handler->site};
    lowering->run = &run;
    evaluate_settings(lowering, handler, lower_body);
    lower_body(lowering, handler);
    lowering->run = outer;

    const ir_value is_killed = get_cell(lowering, graph->killed_cell);
    set_cell(lowering, graph->killed_cell, ir_bool(ir, false));
    if (!ir_is_bool(ir, is_killed, false) && handler->item->trigger != TRIGGER_DEATH)
        run_death_handlers(lowering, is_killed, false);
    end_branch(lowering, &branch);
    return run.may_emit;
}

/* Back to the moment when its time ran out, which was partway through the step. */
static void rewind_to_expiry(struct lowering *lowering)
{
    struct ir_function *ir = lowering->ir;
    const ir_value lifetime = get_cell(lowering, SLOT_LIFETIME);
    const ir_value overshoot = ir_binary(ir, IR_SUBTRACT, get_cell(lowering, SLOT_AGE), lifetime);
    const ir_value lived = ir_binary(ir, IR_SUBTRACT, lowering->graph->dt, overshoot);
    move_particle(lowering, ir_binary(ir, IR_MAX, lived, ir_float(ir, 0)));
    set_cell(lowering, SLOT_AGE, lifetime);
}

void run_death_handlers(struct lowering *lowering, ir_value is_dying, bool has_expired)
{
    struct graph *graph = lowering->graph;
    struct ir_function *ir = lowering->ir;
    const struct system *system = lowering->scope->system;
    const uint32_t slot_count = lowering->scope->slots.count;
    const ir_value *slots =
        arena_copy(lowering->arena, graph->cells.items, slot_count, sizeof *slots);
    const ir_value was_alive = get_cell(lowering, graph->alive_cell);

    struct branch branch = begin_branch(lowering, ir_binary(ir, IR_AND, is_dying, was_alive));
    if (has_expired)
        rewind_to_expiry(lowering);
    for (uint32_t i = 0; i < system->handlers.count; i++)
        if (system->handlers.items[i].item->trigger == TRIGGER_DEATH)
            run_handler(lowering, &system->handlers.items[i], ir_bool(ir, true));
    /* Nothing will see the particle again, so what they did to it need not be kept. */
    for (uint32_t i = 0; i < slot_count; i++)
        set_cell(lowering, i, slots[i]);
    end_branch(lowering, &branch);
    set_cell(lowering, graph->alive_cell,
             ir_binary(ir, IR_AND, was_alive, ir_unary(ir, IR_NOT, is_dying)));
}

bool run_when_handler(struct lowering *lowering, const struct handler *handler)
{
    struct ir_function *ir = lowering->ir;
    const struct expression *expression = handler->item->value;
    const struct variable *memory =
        lowering->scope->memories[handler - lowering->scope->system->handlers.items];
    const uint32_t cell = handler->item->is_system
                              ? lowering->graph->first_state_cell + memory->cell
                              : memory->address;
    const struct value test = convert(lowering, lower_trigger(lowering, handler, expression),
                                      TYPE_BOOL, expression->where);
    const ir_value holds = ir_binary(ir, IR_AND, test.type ? test.parts[0] : ir_bool(ir, false),
                                     handler_applies(lowering, handler));
    const ir_value held = read_cells(lowering, TYPE_BOOL, cell).parts[0];
    write_cells(lowering, cell, scalar_value(TYPE_BOOL, holds));
    return run_handler(lowering, handler, ir_binary(ir, IR_AND, holds, ir_unary(ir, IR_NOT, held)));
}

void run_signal_handler(struct lowering *lowering, const struct handler *handler)
{
    struct ir_function *ir = lowering->ir;
    const ir_value count =
        ir_leaf(ir, IR_STATE, IR_INT, signal_of(lowering, handler)->address + SIGNAL_COUNT);
    struct branch any = begin_branch(lowering, ir_binary(ir, IR_LESS, ir_int(ir, 0), count));
    const uint32_t counter_cell = add_cell(lowering, ir_int(ir, 0));
    struct loop loop = {.key = handler};
    do {
        begin_loop(lowering, &loop);
        const ir_value counter = get_cell(lowering, counter_cell);
        loop_while(lowering, ir_binary(ir, IR_LESS, counter, count));
        set_firing(lowering, counter);
        run_handler(lowering, handler, ir_bool(ir, true));
        set_cell(lowering, counter_cell, ir_binary(ir, IR_ADD, counter, ir_int(ir, 1)));
    } while (!end_loop(lowering, &loop));
    set_firing(lowering, 0);
    end_branch(lowering, &any);
}
