#include "compiler/particle/graphs.h"

#include "compiler/particle/flight.h"

const struct context system_context = {
    .place = "for the system",
    .hint = "there is no particle here; a system attribute can hold a sum() over them"};
const struct context birth_context = {.place = "at birth", .hint = "use it in 'on update'"};
const struct context update_context = {.place = "after birth",
                                       .hint = "copy it to an attribute at birth"};
const struct context pass_context = {
    .place = "here", .hint = "copy what you need to an attribute, at birth or in 'on update'"};

bool has_particle(const struct model *model)
{
    return model->code.context != &constant_context && model->code.context != &system_context;
}

struct value default_place(struct model *model)
{
    if (has_particle(model))
        return read_cells(&model->code, TYPE_VEC3, SLOT_POSITION);
    return model->scope->system->is_local
               ? zero_value(model->code.ir, TYPE_VEC3)
               : state_value(model->code.ir, TYPE_VEC3, STATE_POSE + POSE_POSITION);
}

/* The system's own code assigns to these cells. Particles can only add, so theirs start at zero. */
static void add_state_cells(struct model *model)
{
    struct ir_function *ir = model->code.ir;
    model->first_state_cell = model->code.cells.values.count;
    for (uint32_t i = 0; i < model->variables.count; i++) {
        const struct variable *variable = model->variables.items[i];
        const enum ir_type type = stored_type(variable->type);
        for (uint32_t k = 0; variable->cell != ABSENT && k < type_size(variable->type); k++)
            add_cell(&model->code, model->code.context == &system_context
                                       ? ir_leaf(ir, IR_STATE, type, variable->address + k)
                                       : ir_constant(ir, type, (scalar){0}));
    }
}

static enum ir_extent extent_of(const struct scope *scope, const struct context *context)
{
    enum { SMALL_QUOTA = 2000 };
    if (context == &system_context)
        return IR_NONE;
    return context == &birth_context && scope->system->quota <= SMALL_QUOTA ? IR_OFTEN_FEW
                                                                            : IR_MANY;
}

struct ir_function *begin_graph(struct model *model, const struct context *context,
                                const char *name)
{
    const struct scope *scope = model->scope;
    begin_function(&model->code, arena_format(model->arena, "%s%s", scope->system->path, name),
                   context, scope->slots.count);
    struct ir_function *ir = model->code.ir;
    ir->extent = extent_of(scope, context);
    for (uint32_t i = 0; has_particle(model) && i < scope->slots.count; i++)
        set_slot(model, i, ir_leaf(ir, IR_ATTRIBUTE, scope->slots.items[i].type, i));
    add_state_cells(model);
    model->alive_cell = add_cell(&model->code, ir_bool(ir, true));
    model->killed_cell = add_cell(&model->code, ir_bool(ir, false));
    if (context == &update_context)
        model->layer->crowded_cell = add_cell(&model->code, ir_int(ir, 0));
    reset_flight(model);
    model->graph = NEW(model->arena, struct graph);
    *model->graph = (struct graph){.kind = context == &birth_context    ? GRAPH_BIRTH
                                           : context == &update_context ? GRAPH_UPDATE
                                                                        : GRAPH_OTHER,
                                   .ir = ir,
                                   .dt = ir_leaf(ir, IR_STATE, IR_FLOAT, STATE_DT)};
    model->firing = model->time = model->elapsed = 0;
    model->index = ir_int(ir, 0);
    model->batch = ir_int(ir, 1);
    model->has_parent = false;
    model->shading.stages = 0;
    key_random_numbers(model, STATE_STEP_KEY);
    return ir;
}

struct graph *end_graph(struct model *model)
{
    model->graph->outputs = model->code.cells.values.items;
    return model->graph;
}

void key_random_numbers(struct model *model, enum state_address key)
{
    const ir_value shared = ir_leaf(model->code.ir, IR_STATE, IR_INT, key);
    model->code.draws.key = has_particle(model)
                                ? random_key_of(model->code.ir, get_slot(model, SLOT_ID), shared)
                                : shared;
}

void set_firing(struct model *model, ir_value firing)
{
    model->firing = firing;
    model->code.draws.turn = 0;
    if (firing)
        model->code.draws.turn = next_turn(&model->code, firing);
}

void move_particle(struct model *model, ir_value seconds)
{
    struct ir_function *ir = model->code.ir;
    for (uint32_t i = 0; i < 3; i++) {
        const ir_value travel = ir_multiply(ir, get_slot(model, SLOT_VELOCITY + i), seconds);
        set_slot(model, SLOT_POSITION + i, ir_add(ir, get_slot(model, SLOT_POSITION + i), travel));
    }
}
