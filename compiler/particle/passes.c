#include "compiler/particle/passes.h"

#include "compiler/ir/copy.h"
#include "compiler/language/calls.h"
#include "compiler/language/conversions.h"
#include "compiler/language/operators.h"
#include "compiler/language/sampling.h"
#include "compiler/particle/attributes.h"
#include "compiler/particle/graphs.h"
#include "compiler/particle/parent.h"
#include "runtime/program/shape.h"

#include <float.h>

static struct value builtin_attribute(struct model *model, const char *name)
{
    return read_attribute(model, table_get(&model->scope->builtins, name), 0);
}

static ir_value sheet_cell(struct model *model, const mote_billboard *billboard)
{
    struct ir_function *ir = model->code.ir;
    const float cells = (float)(billboard->sheet_rows * billboard->sheet_columns);
    if (cells == 1)
        return ir_int(ir, 0);
    const ir_value frame = ir_floor(ir, get_slot(model, SLOT_FRAME));
    const ir_value laps = ir_floor(ir, ir_divide(ir, frame, ir_float(ir, cells)));
    const ir_value wrapped = ir_subtract(ir, frame, ir_multiply(ir, laps, ir_float(ir, cells)));
    const ir_value above = ir_max(ir, wrapped, ir_float(ir, 0));
    return ir_truncate(ir, ir_min(ir, above, ir_float(ir, cells - 1)));
}

bool sorts_by_distance(const mote_billboard *billboard)
{
    return billboard->accurate_facing || billboard->shape == MOTE_SHAPE_PERPENDICULAR_COMMON ||
           billboard->shape == MOTE_SHAPE_PERPENDICULAR_SELF || has_orientations(billboard->shape);
}

static void output_depth(struct model *model, const mote_billboard *billboard)
{
    struct ir_function *ir = model->code.ir;
    struct value place = read_cells(&model->code, TYPE_VEC3, SLOT_POSITION);
    struct value view = {.type = TYPE_VEC3};
    for (uint32_t i = 0; i < 3; i++)
        view.parts[i] = ir_leaf(ir, IR_ARGUMENT, IR_FLOAT, ARGUMENT_VIEW + i);
    ir_value depth = dot_product(ir, place, view);
    if (sorts_by_distance(billboard)) {
        place = apply_binary(&model->code, OPERATOR_SUBTRACT, place, view, model->code.user_site);
        /* An orthographic camera has no eye to be far from. */
        const ir_value has_eye =
            ir_less(ir, ir_float(ir, 0), ir_leaf(ir, IR_ARGUMENT, IR_FLOAT, ARGUMENT_VIEW + 3));
        depth = ir_select(ir, has_eye, ir_unary(ir, IR_SQRT, dot_product(ir, place, place)), depth);
    }
    ir_effect(ir, IR_OUTPUT, 0, depth, 0);
    ir_effect(ir, IR_LOWEST, RESULT_LEAST, depth, ir_bool(ir, true));
    ir_effect(ir, IR_HIGHEST, RESULT_MOST, depth, ir_bool(ir, true));
}

static struct value light_of(struct model *model)
{
    struct ir_function *ir = model->code.ir;
    struct value light = read_cells(&model->code, TYPE_VEC4, SLOT_COLOUR);
    const ir_value alpha = ir_max(ir, light.parts[3], ir_float(ir, 0));
    for (uint32_t i = 0; i < 3; i++)
        light.parts[i] = ir_multiply(ir, light.parts[i], alpha);
    return light;
}

/* The four floats that follow an instance: see `draw_target`. It has no type if there are none. */
static struct value heading_of(struct model *model)
{
    const struct system *system = model->scope->system;
    const mote_shape shape = system->billboard.shape;
    if (has_orientations(shape)) {
        struct value orientation = read_cells(&model->code, TYPE_VEC4, SLOT_ORIENTATION);
        return call_stock(&model->code, "_unit_quaternion", &orientation, 1);
    }
    if (shape == MOTE_SHAPE_LIGHT)
        return light_of(model);
    if (!has_own_direction(shape) && !system->ribbon_faces_self)
        return system->ribbon_uv == RIBBON_UV_POINTS ? no_value
                                                     : zero_value(model->code.ir, TYPE_VEC4);
    struct value heading = builtin_attribute(model, "facing");
    heading.parts[3] = ir_float(model->code.ir, 0);
    return heading;
}

struct graph *lower_draw(struct model *model)
{
    const struct system *system = model->scope->system;
    const mote_shape shape = system->billboard.shape;
    struct ir_function *ir = begin_graph(model, &pass_context, "draw");
    const struct value heading = heading_of(model);
    const ir_value *slots = model->code.cells.values.items;
    const ir_value *sizes = &slots[shape == MOTE_SHAPE_MESH ? SLOT_SCALE : SLOT_SIZE];
    _Static_assert(SLOT_ROTATION == SLOT_SIZE + 2, "the rotation is read as a third size");
    const ir_value fields[INSTANCE_FIELDS] = {slots[SLOT_POSITION],
                                              slots[SLOT_POSITION + 1],
                                              slots[SLOT_POSITION + 2],
                                              pack_colour(ir, &slots[SLOT_COLOUR]),
                                              sizes[0],
                                              sizes[1],
                                              sizes[2],
                                              sheet_cell(model, &system->billboard)};
    for (uint32_t i = 0; i < INSTANCE_FIELDS; i++)
        ir_effect(ir, IR_INSTANCE, i, fields[i], 0);
    for (uint32_t i = 0; heading.type && i < HEADING_FIELDS; i++)
        ir_effect(ir, IR_INSTANCE, INSTANCE_FIELDS + i, heading.parts[i], 0);
    if (shape == MOTE_SHAPE_RIBBON) {
        ir_effect(ir, IR_OUTPUT, RIBBON_STRAND, slots[SLOT_STRAND], 0);
        ir_effect(ir, IR_OUTPUT, RIBBON_JUMPS, slots[model->scope->jumps_slot], 0);
    } else if (system->is_sorted) {
        output_depth(model, &system->billboard);
    }
    return end_graph(model);
}

uint32_t field_of(const struct scope *scope, const struct variable *attribute)
{
    return field_of_slot(scope, attribute->formula == FORMULA_NONE
                                    ? attribute->address
                                    : scope->slots.count + attribute->formula - FORMULA_LIFE);
}

struct graph *lower_read(struct model *model)
{
    const struct scope *scope = model->scope;
    struct ir_function *ir = begin_graph(model, &pass_context, "read");
    for (uint32_t i = 0; i < scope->slots.count; i++)
        if (!is_dormant(&scope->slots.items[i]))
            ir_effect(ir, IR_OUTPUT, field_of_slot(scope, i), get_slot(model, i), 0);
    for (uint32_t i = 0; i < scope->attributes.count; i++) {
        const struct variable *attribute = scope->attributes.items[i];
        if (attribute->formula == FORMULA_NONE)
            continue;
        const struct value value = read_attribute(model, attribute, 0);
        for (uint32_t k = 0; k < type_size(value.type); k++)
            ir_effect(ir, IR_OUTPUT, field_of(scope, attribute) + k, value.parts[k], 0);
    }
    return end_graph(model);
}

struct graph *lower_bounds(struct model *model)
{
    struct ir_function *ir = begin_graph(model, &pass_context, "bounds");
    /* A reload can derive a position that is not finite. The next step removes such a particle. */
    ir_value is_finite = ir_bool(ir, true);
    for (uint32_t i = 0; i < 3; i++) {
        const ir_value reach = ir_abs(ir, get_slot(model, SLOT_POSITION + i));
        is_finite = ir_and(ir, is_finite, ir_less_equal(ir, reach, ir_float(ir, FLT_MAX)));
    }
    for (uint32_t i = 0; i < 3; i++) {
        ir_effect(ir, IR_LOWEST, RESULT_LOW + i, get_slot(model, SLOT_POSITION + i), is_finite);
        ir_effect(ir, IR_HIGHEST, RESULT_HIGH + i, get_slot(model, SLOT_POSITION + i), is_finite);
    }
    ir_effect(ir, IR_HIGHEST, RESULT_EXTENT, current_extent(model), is_finite);
    return end_graph(model);
}

struct graph *lower_snapshot(struct model *model)
{
    const struct layer_model *layer = model->layer;
    struct ir_function *ir = begin_graph(model, &pass_context, "snapshot");
    for (uint32_t i = 0; i < 3; i++)
        ir_effect(ir, IR_OUTPUT, NEIGHBOUR_POSITION + i, get_slot(model, SLOT_POSITION + i), 0);
    ir_effect(ir, IR_OUTPUT, NEIGHBOUR_ID, get_slot(model, SLOT_ID), 0);
    for (uint32_t i = 0; i < layer->neighbour_slots.count; i++)
        ir_effect(ir, IR_OUTPUT, NEIGHBOUR_FIXED_SIZE + i,
                  get_slot(model, layer->neighbour_slots.items[i]), 0);

    struct ir_copier copier = ir_copier(layer->update->ir, ir, NULL, NULL);
    ir_value widest = ir_float(ir, 0);
    for (uint32_t i = 0; i < layer->radii.count; i++) {
        const ir_value radius = ir_copy_expression(&copier, layer->radii.items[i]);
        if (radius)
            widest = ir_max(ir, radius, widest);
    }
    if (copier.failed) {
        REPORT(&model->code, model->scope->system->where, ERROR_MALFORMED,
               "the radius of neighbours() is too involved");
        hint(model->code.diagnostics, "keep the radius in a param or a system attribute");
    }
    ir_effect(ir, IR_HIGHEST, RESULT_MOST, widest, ir_bool(ir, true));
    return end_graph(model);
}

struct graph *lower_lineage(struct model *model)
{
    struct ir_function *ir = begin_graph(model, &pass_context, "lineage");
    const ir_value *fields = describe_as_parent(model);
    ir_effect(ir, IR_OUTPUT, 0, get_slot(model, SLOT_ID), 0);
    for (uint32_t i = 0; i < model->parent_size; i++)
        ir_effect(ir, IR_OUTPUT, 1 + i, fields[i], 0);
    return end_graph(model);
}
