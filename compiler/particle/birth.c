#include "compiler/particle/birth.h"

#include "base/hash.h"
#include "compiler/language/calls.h"
#include "compiler/language/conversions.h"
#include "compiler/language/expressions.h"
#include "compiler/language/operators.h"
#include "compiler/particle/actions.h"
#include "compiler/particle/attributes.h"
#include "compiler/particle/birth_time.h"
#include "compiler/particle/birthplace.h"
#include "compiler/particle/collisions.h"
#include "compiler/particle/graphs.h"
#include "compiler/particle/handlers.h"
#include "compiler/particle/parent.h"
#include "compiler/particle/update.h"
#include "compiler/particle/variables.h"

enum { DEFAULT_LIFETIME = 5 };

/* Gives how far back in the step the particle is born, as a share of it. */
static ir_value place_in_batch(struct model *model, bool is_ordered)
{
    struct ir_function *ir = model->code.ir;
    const ir_value lane = ir_add(ir, ir_leaf(ir, IR_LANE, IR_INT, 0),
                                 ir_leaf(ir, IR_ARGUMENT, IR_INT, ARGUMENT_START));
    set_slot(model, SLOT_ID, ir_add(ir, lane, ir_leaf(ir, IR_ARGUMENT, IR_INT, ARGUMENT_FIRST_ID)));
    key_random_numbers(model, STATE_SEED_KEY);
    model->has_parent = is_ordered;
    if (is_ordered) {
        model->index = ir_leaf(ir, IR_INPUT, IR_INT, BIRTH_INDEX);
        model->batch = ir_leaf(ir, IR_INPUT, IR_INT, BIRTH_BATCH);
        model->graph->dt = ir_leaf(ir, IR_INPUT, IR_FLOAT, BIRTH_SHARE);
        return ir_float(ir, 0);
    }
    model->index = lane;
    model->batch = ir_leaf(ir, IR_ARGUMENT, IR_INT, ARGUMENT_BATCH);
    const ir_value later = ir_subtract(ir, ir_subtract(ir, model->batch, ir_int(ir, 1)), lane);
    const ir_value each = ir_divide(ir, ir_float(ir, 1), ir_to_float(ir, model->batch));
    const ir_value share = ir_multiply(ir, ir_to_float(ir, later), each);
    model->graph->dt = ir_multiply(ir, share, model->graph->dt);
    return share;
}

static void set_size(struct model *model, uint32_t axis)
{
    const struct system *system = model->scope->system;
    const struct expression *expression = system->size_expressions[axis];
    struct value size = scalar_value(TYPE_FLOAT, ir_float(model->code.ir, system->size[axis]));
    if (expression) {
        const struct frame frame = {.is_in_system = true,
                                    .site = hash_number(hash_text(0, system->path), axis)};
        size = convert(&model->code, lower_alone(&model->code, expression, frame), TYPE_FLOAT,
                       expression->where);
    }
    write_cells(&model->code, SLOT_SIZE + axis, size);
}

static void set_defaults(struct model *model)
{
    struct ir_function *ir = model->code.ir;
    const struct scope *scope = model->scope;
    for (uint32_t i = 0; i < scope->slots.count; i++)
        if (i != SLOT_ID)
            set_slot(model, i, ir_constant(ir, scope->slots.items[i].type, (scalar){0}));
    for (uint32_t i = 0; i < SLOT_FIXED_COUNT; i++)
        if (default_of_slot(i).bits)
            set_slot(model, i, ir_constant(ir, IR_FLOAT, default_of_slot(i)));
    write_attribute(model, table_get(&scope->builtins, "lifetime"),
                    scalar_value(TYPE_FLOAT, ir_float(ir, DEFAULT_LIFETIME)));
    set_size(model, 0);
    set_size(model, 1);
}

/* ---- The transform ------------------------------------------------------------------------- */

static struct value pose_at(struct model *model, enum type type, enum pose_field field,
                            ir_value back)
{
    struct ir_function *ir = model->code.ir;
    struct value pose = state_value(ir, type, STATE_POSE + field);
    const struct value old = state_value(ir, type, STATE_OLD_POSE + field);
    for (uint32_t i = 0; i < type_size(type); i++)
        pose.parts[i] = ir_add(ir, pose.parts[i],
                               ir_multiply(ir, ir_subtract(ir, old.parts[i], pose.parts[i]), back));
    return pose;
}

static bool has_default_orientation(const struct model *model)
{
    for (uint32_t i = SLOT_ORIENTATION; i < SLOT_ORIENTATION + 4; i++)
        if (get_slot(model, i) != ir_constant(model->code.ir, IR_FLOAT, default_of_slot(i)))
            return false;
    return true;
}

static void turn(struct model *model, struct value rotation, struct value scale,
                 bool turns_orientation)
{
    static const uint32_t vectors[] = {SLOT_POSITION, SLOT_VELOCITY, SLOT_FACING};
    write_cells(&model->code, SLOT_POSITION,
                apply_binary(&model->code, OPERATOR_MULTIPLY,
                             read_cells(&model->code, TYPE_VEC3, SLOT_POSITION), scale,
                             model->code.user_site));
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        struct value arguments[] = {read_cells(&model->code, TYPE_VEC3, vectors[i]), rotation};
        write_cells(&model->code, vectors[i], call_stock(&model->code, "_turn", arguments, 2));
    }
    if (turns_orientation) {
        struct value arguments[] = {read_cells(&model->code, TYPE_VEC4, SLOT_ORIENTATION),
                                    rotation};
        write_cells(&model->code, SLOT_ORIENTATION,
                    call_stock(&model->code, "compose", arguments, 2));
    }
    turn_birthplace(model, rotation, scale);
}

static void turn_into_world(struct model *model, ir_value back)
{
    if (model->scope->system->is_local)
        return;
    struct branch turned = begin_marked_branch(
        &model->code, state_value(model->code.ir, TYPE_BOOL, STATE_IS_TURNED).parts[0], IR_COLD);
    struct value rotation = pose_at(model, TYPE_VEC4, POSE_ROTATION, back);
    rotation = call_stock(&model->code, "normalize", &rotation, 1);
    turn(model, rotation, pose_at(model, TYPE_VEC3, POSE_SCALE, back),
         !has_default_orientation(model));
    end_branch(&model->code, &turned);
}

/* Some of the emitter's orders have an aim, which takes the place of the effect's rotation. */
static void turn_as_ordered(struct model *model, ir_value back)
{
    struct ir_function *ir = model->code.ir;
    struct value aim = {.type = TYPE_VEC3};
    struct value scale = pose_at(model, TYPE_VEC3, POSE_SCALE, back);
    for (uint32_t i = 0; i < 3; i++) {
        aim.parts[i] = parent_field(model, IR_FLOAT, model->aim_field + i);
        if (model->scope->system->is_local)
            scale.parts[i] = ir_float(ir, 1);
    }
    struct branch aimed =
        begin_branch(&model->code, call_stock(&model->code, "_is_aim", &aim, 1).parts[0]);
    turn(model, call_stock(&model->code, "_turn_up_to", &aim, 1), scale,
         !is_dormant(&model->scope->slots.items[SLOT_ORIENTATION]));
    begin_else(&model->code, &aimed);
    turn_into_world(model, back);
    end_branch(&model->code, &aimed);
}

static void transform(struct model *model, const struct part *emitter, ir_value back)
{
    const bool is_local = model->scope->system->is_local;
    if (model->has_parent && state_of(model, emitter)->is_aimed)
        turn_as_ordered(model, back);
    else
        turn_into_world(model, back);
    struct value origin = pose_at(model, TYPE_VEC3, POSE_POSITION, back);
    for (uint32_t i = 0; i < 3; i++) {
        if (model->has_parent || is_local)
            origin.parts[i] = parent_field(model, IR_FLOAT, PARENT_POSITION + i);
        set_slot(model, SLOT_POSITION + i,
                 ir_add(model->code.ir, get_slot(model, SLOT_POSITION + i), origin.parts[i]));
    }
}

/* Parents that were born on the two sides of a jump go on emitting in two places. */
static void count_jumps(struct model *model)
{
    struct ir_function *ir = model->code.ir;
    const struct scope *scope = model->scope;
    if (!scope->jumps_slot)
        return;
    if (model->has_parent)
        set_slot(model, scope->jumps_slot,
                 ir_max(ir, ir_leaf(ir, IR_INPUT, IR_INT, BIRTH_JUMPS),
                        parent_field(model, IR_INT, model->jumps_field)));
    else if (!scope->system->is_local)
        set_slot(model, scope->jumps_slot, ir_leaf(ir, IR_STATE, IR_INT, STATE_JUMPS));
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

static void run_at_birth(struct model *model, const struct handler *handler)
{
    run_handler(model, handler, ir_bool(model->code.ir, true));
}

/* A stock type's attribute whose name starts with an underscore takes its value after `on spawn`,
 * wherever in the script that is. */
static bool is_initialised_last(const struct item *item)
{
    return item->where.source->is_prelude && item->name.text[0] == '_';
}

static void initialise_attributes(struct model *model, const struct part *emitter,
                                  bool is_emitter_stage, bool is_last)
{
    const struct scope *scope = model->scope;
    for (uint32_t i = 0; i < scope->attributes.count; i++) {
        const struct variable *attribute = scope->attributes.items[i];
        if (attribute->item && is_initialised_last(attribute->item) == is_last &&
            is_in_stage(attribute->part, true, emitter, is_emitter_stage))
            write_cells(&model->code, attribute->address, initial_value(model, attribute));
    }
}

static void run_stage(struct model *model, const struct part *emitter, bool is_emitter_stage)
{
    const struct scope *scope = model->scope;
    initialise_attributes(model, emitter, is_emitter_stage, false);
    handler_list handlers = {0};
    for (uint32_t i = 0; i < scope->system->handlers.count; i++) {
        const struct handler *handler = &scope->system->handlers.items[i];
        if (handler->item->trigger == TRIGGER_SPAWN &&
            is_in_stage(handler->part, handler->is_from_type, emitter, is_emitter_stage))
            PUSH(model->arena, handlers, handler);
    }
    run_with_collisions(model, find_colliders(model, &handlers, run_at_birth));
    initialise_attributes(model, emitter, is_emitter_stage, true);
}

/* A host that may write `facing` must find it in columns, and a streak needs it once at rest. */
static void store_facing(struct model *model)
{
    struct ir_function *ir = model->code.ir;
    const bool is_writable = model->scope->slots.items[SLOT_FACING].is_writable;
    const ir_value is_set = read_cells(&model->code, TYPE_BOOL, SLOT_HAS_FACING).parts[0];
    for (uint32_t i = 0; i < 3 && (is_writable || keeps_heading(model->scope)); i++)
        set_slot(model, SLOT_FACING + i,
                 ir_select(ir, is_set, get_slot(model, SLOT_FACING + i),
                           get_slot(model, SLOT_VELOCITY + i)));
    if (is_writable)
        set_slot(model, SLOT_HAS_FACING, ir_int(ir, 1));
}

/* Begins the graph, and gives how far back in the step the particle is born. */
static ir_value begin_birth(struct model *model, const struct part *emitter, bool is_ordered)
{
    const char *name = arena_format(model->arena, "spawn %s%s", emitter ? emitter->key : "",
                                    is_ordered ? " ordered" : "");
    begin_graph(model, &birth_context, name);
    begin_birthplace(model);
    model->code.user_site = emitter ? emitter->where : model->scope->system->where;
    return place_in_batch(model, is_ordered);
}

static void run_emitter(struct model *model, const struct part *emitter)
{
    set_defaults(model);
    count_jumps(model);
    if (emitter && state_of(model, emitter)->born_here)
        set_slot(model, state_of(model, emitter)->born_here->address, ir_int(model->code.ir, 1));
    run_stage(model, emitter, true);
}

/* Code that corrects `time` by itself is lowered again, and then sees the step's end. */
static ir_value begin_with_emitter(struct model *model, const struct part *emitter, bool is_ordered)
{
    const uint32_t site_count = model->sites.count;
    ir_value back = begin_birth(model, emitter, is_ordered);
    model->time = moment_of_birth(model);
    run_emitter(model, emitter);
    const enum time_use use = use_of_time(model);
    model->time = 0;
    if (use == TIME_USED && emitter)
        model->emitters.items[state_of(model, emitter)->emitter].reads_time = true;
    if (use == TIME_CORRECTED) {
        model->sites.count = site_count;
        back = begin_birth(model, emitter, is_ordered);
        run_emitter(model, emitter);
    }
    return back;
}

struct graph *lower_birth(struct model *model, const struct part *emitter, bool is_ordered)
{
    transform(model, emitter, begin_with_emitter(model, emitter, is_ordered));
    run_stage(model, emitter, false);
    move_particle(model, model->graph->dt);
    store_facing(model);
    if (emitter && emitter->emitted)
        start_carried_emitter(model, emitter->emitted);
    end_particle_graph(model, true);
    return end_graph(model);
}

/* Each field comes with a flag, which says whether the old version had it. */
static ir_value was_known(const struct model *model, uint32_t slot)
{
    struct ir_function *ir = model->code.ir;
    const uint32_t input = 2 * field_of_slot(model->scope, slot) + 1;
    return from_stored(ir, TYPE_BOOL, ir_leaf(ir, IR_INPUT, IR_INT, input));
}

/* A field that the old version lacked comes as zero. */
static ir_value adopted_value(const struct model *model, uint32_t index)
{
    struct ir_function *ir = model->code.ir;
    const struct slot *slot = &model->scope->slots.items[index];
    if (is_dormant(slot))
        return ir_constant(ir, slot->type, default_of_slot(index));
    const ir_value old = ir_leaf(ir, IR_INPUT, slot->type, 2 * field_of_slot(model->scope, index));
    return index >= SLOT_ORIENTATION && default_of_slot(index).bits
               ? ir_select(ir, was_known(model, index), old,
                           ir_constant(ir, slot->type, default_of_slot(index)))
               : old;
}

struct graph *lower_adopt(struct model *model)
{
    const struct scope *scope = model->scope;
    struct ir_function *ir = begin_graph(model, &birth_context, "adopt");
    for (uint32_t i = 0; i < scope->slots.count; i++)
        set_slot(model, i, adopted_value(model, i));
    key_random_numbers(model, STATE_SEED_KEY);
    for (uint32_t i = 0; i < scope->attributes.count; i++) {
        const struct variable *attribute = scope->attributes.items[i];
        if (!attribute->item)
            continue;
        struct branch branch =
            begin_branch(&model->code, ir_not(ir, was_known(model, attribute->address)));
        write_cells(&model->code, attribute->address, initial_value(model, attribute));
        end_branch(&model->code, &branch);
    }
    return end_graph(model);
}
