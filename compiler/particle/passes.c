/* Kernels that only look at the particles: for drawing, for the host, and for each other. */
#include "compiler/language/lowering.h"

static struct value builtin_attribute(struct lowering *lowering, const char *name)
{
    return read_attribute(lowering, table_get(&lowering->scope->builtins, name), 0);
}

static ir_value sheet_cell(struct lowering *lowering, const mote_billboard *billboard)
{
    struct ir_function *ir = lowering->ir;
    const float cells = (float)(billboard->sheet_rows * billboard->sheet_columns);
    if (cells == 1)
        return ir_int(ir, 0);
    const ir_value frame = ir_unary(ir, IR_FLOOR, get_cell(lowering, SLOT_FRAME));
    const ir_value laps =
        ir_unary(ir, IR_FLOOR, ir_binary(ir, IR_DIVIDE, frame, ir_float(ir, cells)));
    const ir_value wrapped =
        ir_binary(ir, IR_SUBTRACT, frame, ir_binary(ir, IR_MULTIPLY, laps, ir_float(ir, cells)));
    const ir_value above = ir_binary(ir, IR_MAX, wrapped, ir_float(ir, 0));
    return ir_unary(ir, IR_TRUNCATE, ir_binary(ir, IR_MIN, above, ir_float(ir, cells - 1)));
}

bool sorts_by_distance(const mote_billboard *billboard)
{
    return billboard->accurate_facing || billboard->shape == MOTE_SHAPE_PERPENDICULAR_COMMON ||
           billboard->shape == MOTE_SHAPE_PERPENDICULAR_SELF;
}

static void output_depth(struct lowering *lowering, const mote_billboard *billboard)
{
    struct ir_function *ir = lowering->ir;
    struct value place = read_cells(lowering, TYPE_VEC3, SLOT_POSITION);
    struct value view = {.type = TYPE_VEC3};
    for (uint32_t i = 0; i < 3; i++)
        view.parts[i] = ir_leaf(ir, IR_ARGUMENT, IR_FLOAT, ARGUMENT_VIEW + i);
    ir_value depth = dot_product(ir, place, view);
    if (sorts_by_distance(billboard)) {
        place = apply_binary(lowering, OPERATOR_SUBTRACT, place, view, lowering->user_site);
        depth = ir_unary(ir, IR_SQRT, dot_product(ir, place, place));
    }
    ir_effect(ir, IR_OUTPUT, 0, depth, 0);
    ir_effect(ir, IR_LOWEST, RESULT_LEAST, depth, ir_bool(ir, true));
    ir_effect(ir, IR_HIGHEST, RESULT_MOST, depth, ir_bool(ir, true));
}

struct graph *lower_draw(struct lowering *lowering)
{
    const struct system *system = lowering->scope->system;
    const mote_shape shape = system->billboard.shape;
    struct graph *graph = begin_graph(lowering, CONTEXT_PASS, "draw");
    struct ir_function *ir = graph->ir;
    const struct value facing = builtin_attribute(lowering, "facing");
    const ir_value *slots = graph->cells.items;
    const ir_value fields[INSTANCE_FIELDS + HEADING_FIELDS] = {
        slots[SLOT_POSITION],     slots[SLOT_POSITION + 1],
        slots[SLOT_POSITION + 2], pack_colour(ir, &slots[SLOT_COLOUR]),
        slots[SLOT_SIZE],         slots[SLOT_SIZE + 1],
        slots[SLOT_ROTATION],     sheet_cell(lowering, &system->billboard),
        facing.parts[0],          facing.parts[1],
        facing.parts[2],          ir_float(ir, 0)};
    const bool has_headings =
        shape == MOTE_SHAPE_ORIENTED_SELF || shape == MOTE_SHAPE_PERPENDICULAR_SELF;
    for (uint32_t i = 0; i < INSTANCE_FIELDS + (has_headings ? HEADING_FIELDS : 0); i++)
        ir_effect(ir, IR_INSTANCE, i, fields[i], 0);
    if (shape == MOTE_SHAPE_RIBBON)
        ir_effect(ir, IR_OUTPUT, 0, slots[SLOT_STRAND], 0);
    else if (system->is_sorted)
        output_depth(lowering, &system->billboard);
    return graph;
}

uint32_t field_of(const struct scope *scope, const struct variable *attribute)
{
    return attribute->formula == FORMULA_NONE
               ? attribute->address
               : scope->slots.count + attribute->formula - FORMULA_LIFE;
}

struct graph *lower_read(struct lowering *lowering)
{
    const struct scope *scope = lowering->scope;
    struct graph *graph = begin_graph(lowering, CONTEXT_PASS, "read");
    for (uint32_t i = 0; i < scope->slots.count; i++)
        ir_effect(graph->ir, IR_OUTPUT, i, get_cell(lowering, i), 0);
    for (uint32_t i = 0; i < scope->attributes.count; i++) {
        const struct variable *attribute = scope->attributes.items[i];
        if (attribute->formula == FORMULA_NONE)
            continue;
        const struct value value = read_attribute(lowering, attribute, 0);
        for (uint32_t k = 0; k < type_size(value.type); k++)
            ir_effect(graph->ir, IR_OUTPUT, field_of(scope, attribute) + k, value.parts[k], 0);
    }
    return graph;
}

struct graph *lower_snapshot(struct lowering *lowering)
{
    const struct layer *layer = lowering->layer;
    struct graph *graph = begin_graph(lowering, CONTEXT_PASS, "snapshot");
    struct ir_function *ir = graph->ir;
    for (uint32_t i = 0; i < 3; i++)
        ir_effect(ir, IR_OUTPUT, NEIGHBOUR_POSITION + i, get_cell(lowering, SLOT_POSITION + i), 0);
    ir_effect(ir, IR_OUTPUT, NEIGHBOUR_ID, get_cell(lowering, SLOT_ID), 0);
    for (uint32_t i = 0; i < layer->neighbour_slots.count; i++)
        ir_effect(ir, IR_OUTPUT, NEIGHBOUR_FIXED_SIZE + i,
                  get_cell(lowering, layer->neighbour_slots.items[i]), 0);

    struct ir_copier copier = ir_copier(layer->update->ir, ir, NULL, NULL);
    ir_value widest = ir_float(ir, 0);
    for (uint32_t i = 0; i < layer->radii.count; i++) {
        const ir_value radius = ir_copy_expression(&copier, layer->radii.items[i]);
        if (radius)
            widest = ir_binary(ir, IR_MAX, radius, widest);
    }
    if (copier.failed) {
        REPORT(lowering, lowering->scope->system->where, ERROR_MALFORMED,
               "the radius of neighbours() is too involved");
        hint(lowering->diagnostics, "keep the radius in a param or a system attribute");
    }
    ir_effect(ir, IR_HIGHEST, RESULT_MOST, widest, ir_bool(ir, true));
    return graph;
}

struct graph *lower_lineage(struct lowering *lowering)
{
    struct graph *graph = begin_graph(lowering, CONTEXT_PASS, "lineage");
    const ir_value *fields = describe_as_parent(lowering);
    ir_effect(graph->ir, IR_OUTPUT, 0, get_cell(lowering, SLOT_ID), 0);
    for (uint32_t i = 0; i < lowering->parent_size; i++)
        ir_effect(graph->ir, IR_OUTPUT, 1 + i, fields[i], 0);
    return graph;
}
