/* A birth: the emitter, the transform, the initialisers, `on spawn`, and the first motion. */
#include "compiler/language/lowering.h"

#include "base/hash.h"

enum { DEFAULT_LIFETIME = 5 };

/* Gives how far back in the step the particle is born, as a share of it. */
static ir_value place_in_batch(struct lowering *lowering, bool is_ordered)
{
    struct graph *graph = lowering->graph;
    struct ir_function *ir = lowering->ir;
    const ir_value lane = ir_binary(ir, IR_ADD, ir_leaf(ir, IR_LANE, IR_INT, 0),
                                    ir_leaf(ir, IR_ARGUMENT, IR_INT, ARGUMENT_START));
    set_cell(lowering, SLOT_ID,
             ir_binary(ir, IR_ADD, lane, ir_leaf(ir, IR_ARGUMENT, IR_INT, ARGUMENT_FIRST_ID)));
    graph->random_key = particle_key(lowering, STATE_SEED_KEY);
    graph->has_parent = is_ordered;
    if (is_ordered) {
        graph->index = ir_leaf(ir, IR_INPUT, IR_INT, BIRTH_INDEX);
        graph->batch = ir_leaf(ir, IR_INPUT, IR_INT, BIRTH_BATCH);
        graph->dt = ir_leaf(ir, IR_INPUT, IR_FLOAT, BIRTH_SHARE);
        return ir_float(ir, 0);
    }
    graph->index = lane;
    graph->batch = ir_leaf(ir, IR_ARGUMENT, IR_INT, ARGUMENT_BATCH);
    const ir_value later =
        ir_binary(ir, IR_SUBTRACT, ir_binary(ir, IR_SUBTRACT, graph->batch, ir_int(ir, 1)), lane);
    const ir_value each =
        ir_binary(ir, IR_DIVIDE, ir_float(ir, 1), ir_unary(ir, IR_TO_FLOAT, graph->batch));
    const ir_value share = ir_binary(ir, IR_MULTIPLY, ir_unary(ir, IR_TO_FLOAT, later), each);
    graph->dt = ir_binary(ir, IR_MULTIPLY, share, graph->dt);
    return share;
}

static void set_size(struct lowering *lowering, uint32_t axis)
{
    const struct system *system = lowering->scope->system;
    const struct expression *expression = system->size_expressions[axis];
    struct value size = scalar_value(TYPE_FLOAT, ir_float(lowering->ir, system->size[axis]));
    if (expression) {
        const struct frame frame = {.is_in_system = true,
                                    .site = hash_number(hash_text(0, system->path), axis)};
        size = convert(lowering, lower_alone(lowering, expression, frame), TYPE_FLOAT,
                       expression->where);
    }
    write_cells(lowering, SLOT_SIZE + axis, size);
}

static void set_defaults(struct lowering *lowering)
{
    struct ir_function *ir = lowering->ir;
    const struct scope *scope = lowering->scope;
    for (uint32_t i = 0; i < scope->slots.count; i++)
        if (i != SLOT_ID)
            set_cell(lowering, i, ir_constant(ir, scope->slots.items[i].type, (scalar){0}));
    for (uint32_t i = 0; i < 4; i++)
        set_cell(lowering, SLOT_COLOUR + i, ir_float(ir, 1));
    write_attribute(lowering, table_get(&scope->builtins, "lifetime"),
                    scalar_value(TYPE_FLOAT, ir_float(ir, DEFAULT_LIFETIME)));
    set_size(lowering, 0);
    set_size(lowering, 1);
}

/* ---- The transform ------------------------------------------------------------------------- */

static struct value pose_at(struct lowering *lowering, enum type type, enum pose_field field,
                            ir_value back)
{
    struct ir_function *ir = lowering->ir;
    struct value pose = state_value(lowering, type, STATE_POSE + field);
    const struct value old = state_value(lowering, type, STATE_OLD_POSE + field);
    for (uint32_t i = 0; i < type_size(type); i++)
        pose.parts[i] =
            ir_binary(ir, IR_ADD, pose.parts[i],
                      ir_binary(ir, IR_MULTIPLY,
                                ir_binary(ir, IR_SUBTRACT, old.parts[i], pose.parts[i]), back));
    return pose;
}

static void turn_into_world(struct lowering *lowering, ir_value back)
{
    static const uint32_t vectors[] = {SLOT_POSITION, SLOT_VELOCITY, SLOT_FACING};
    struct branch turned = begin_marked_branch(
        lowering, state_value(lowering, TYPE_BOOL, STATE_IS_TURNED).parts[0], IR_COLD);
    struct value rotation = pose_at(lowering, TYPE_VEC4, POSE_ROTATION, back);
    rotation = call_stock(lowering, "normalize", &rotation, 1);
    write_cells(lowering, SLOT_POSITION,
                apply_binary(lowering, OPERATOR_MULTIPLY,
                             read_cells(lowering, TYPE_VEC3, SLOT_POSITION),
                             pose_at(lowering, TYPE_VEC3, POSE_SCALE, back), lowering->user_site));
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        struct value arguments[] = {read_cells(lowering, TYPE_VEC3, vectors[i]), rotation};
        write_cells(lowering, vectors[i], call_stock(lowering, "_turn", arguments, 2));
    }
    end_branch(lowering, &turned);
}

static void transform(struct lowering *lowering, ir_value back)
{
    const bool is_local = lowering->scope->system->is_local;
    if (!is_local)
        turn_into_world(lowering, back);
    struct value origin = pose_at(lowering, TYPE_VEC3, POSE_POSITION, back);
    for (uint32_t i = 0; i < 3; i++) {
        if (lowering->graph->has_parent || is_local)
            origin.parts[i] = parent_field(lowering, IR_FLOAT, PARENT_POSITION + i);
        set_cell(lowering, SLOT_POSITION + i,
                 ir_binary(lowering->ir, IR_ADD, get_cell(lowering, SLOT_POSITION + i),
                           origin.parts[i]));
    }
}

/* ---- The script's own code ----------------------------------------------------------------- */

/* What an emitter's type declares is part of the emitter, and comes before the transform. */
static bool is_in_stage(const struct part *part, bool is_from_type, const struct part *emitter,
                        bool is_emitter_stage)
{
    if (!part || part->kind != PART_EMITTER)
        return !is_emitter_stage;
    return part == emitter && is_from_type == is_emitter_stage;
}

static void run_stage(struct lowering *lowering, const struct part *emitter, bool is_emitter_stage)
{
    const struct scope *scope = lowering->scope;
    for (uint32_t i = 0; i < scope->attributes.count; i++) {
        const struct variable *attribute = scope->attributes.items[i];
        if (attribute->item && is_in_stage(attribute->part, true, emitter, is_emitter_stage))
            write_cells(lowering, attribute->address, initial_value(lowering, attribute));
    }
    for (uint32_t i = 0; i < scope->system->handlers.count; i++) {
        const struct handler *handler = &scope->system->handlers.items[i];
        if (handler->item->trigger == TRIGGER_SPAWN &&
            is_in_stage(handler->part, handler->is_from_type, emitter, is_emitter_stage))
            run_handler(lowering, handler, ir_bool(lowering->ir, true));
    }
}

struct graph *lower_birth(struct lowering *lowering, const struct part *emitter, bool is_ordered)
{
    const struct scope *scope = lowering->scope;
    const char *name = arena_format(lowering->arena, "spawn %s%s", emitter ? emitter->key : "",
                                    is_ordered ? " ordered" : "");
    struct graph *graph = begin_graph(lowering, CONTEXT_BIRTH, name);
    lowering->user_site = emitter ? emitter->where : scope->system->where;
    const ir_value back = place_in_batch(lowering, is_ordered);
    set_defaults(lowering);
    if (emitter && state_of(lowering, emitter)->born_here)
        set_cell(lowering, state_of(lowering, emitter)->born_here->address, ir_int(graph->ir, 1));
    run_stage(lowering, emitter, true);
    transform(lowering, back);
    run_stage(lowering, emitter, false);
    move_particle(lowering, graph->dt);
    if (scope->slots.items[SLOT_FACING].is_writable) {
        const struct variable *facing = table_get(&scope->builtins, "facing");
        write_attribute(lowering, facing, read_attribute(lowering, facing, 0));
    }
    if (emitter && emitter->emitted)
        start_carried_emitter(lowering, emitter->emitted);
    end_particle_graph(lowering, true);
    return graph;
}

struct graph *lower_adopt(struct lowering *lowering)
{
    const struct scope *scope = lowering->scope;
    struct graph *graph = begin_graph(lowering, CONTEXT_BIRTH, "adopt");
    struct ir_function *ir = graph->ir;
    for (uint32_t i = 0; i < scope->slots.count; i++)
        set_cell(lowering, i, ir_leaf(ir, IR_INPUT, scope->slots.items[i].type, 2 * i));
    graph->random_key = particle_key(lowering, STATE_SEED_KEY);
    for (uint32_t i = 0; i < scope->attributes.count; i++) {
        const struct variable *attribute = scope->attributes.items[i];
        if (!attribute->item)
            continue;
        const ir_value is_known =
            from_stored(ir, TYPE_BOOL, ir_leaf(ir, IR_INPUT, IR_INT, 2 * attribute->address + 1));
        struct branch branch = begin_branch(lowering, ir_unary(ir, IR_NOT, is_known));
        write_cells(lowering, attribute->address, initial_value(lowering, attribute));
        end_branch(lowering, &branch);
    }
    return graph;
}
