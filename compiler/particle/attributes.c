#include "compiler/particle/attributes.h"

#include "grammar/foreign_words.h"
#include "runtime/program/shape.h"

#include <float.h>
#include <math.h>

/* Below this speed a particle counts as at rest, since rounding would spoil its direction. */
static const float SLOWEST = 1e-15F;

static const struct builtin_attribute {
    const char *name;
    enum type type;
    uint32_t slot;
    enum formula formula;
    enum coercion coercion;
} builtin_attributes[] = {
    {"position", TYPE_VEC3, SLOT_POSITION, FORMULA_NONE, COERCE_NONE},
    {"velocity", TYPE_VEC3, SLOT_VELOCITY, FORMULA_NONE, COERCE_NONE},
    {"colour", TYPE_VEC4, SLOT_COLOUR, FORMULA_NONE, COERCE_COLOUR},
    {"size", TYPE_VEC2, SLOT_SIZE, FORMULA_NONE, COERCE_SPLAT},
    {"rotation", TYPE_FLOAT, SLOT_ROTATION, FORMULA_NONE, COERCE_NONE},
    {"frame", TYPE_FLOAT, SLOT_FRAME, FORMULA_NONE, COERCE_NONE},
    {"facing", TYPE_VEC3, SLOT_FACING, FORMULA_FACING, COERCE_NONE},
    {"strand", TYPE_INT, SLOT_STRAND, FORMULA_NONE, COERCE_COUNT},
    {"age", TYPE_FLOAT, SLOT_AGE, FORMULA_NONE, COERCE_NONE},
    {"lifetime", TYPE_FLOAT, SLOT_LIFETIME, FORMULA_NONE, COERCE_NONE},
    {"id", TYPE_INT, SLOT_ID, FORMULA_NONE, COERCE_NONE},
    {"life", TYPE_FLOAT, ABSENT, FORMULA_LIFE, COERCE_NONE},
    {"speed", TYPE_FLOAT, ABSENT, FORMULA_SPEED, COERCE_NONE},
};

static const struct builtin_attribute optional_attributes[] = {
    {"orientation", TYPE_VEC4, SLOT_ORIENTATION, FORMULA_NONE, COERCE_QUATERNION},
    {"scale", TYPE_VEC3, SLOT_SCALE, FORMULA_NONE, COERCE_SPLAT},
};

static void declare_builtin(struct model *model, const struct builtin_attribute *builtin)
{
    struct variable *attribute =
        new_variable(model, MOTE_MEMBER_ATTRIBUTE, builtin->name, builtin->type);
    attribute->address = builtin->slot;
    attribute->formula = builtin->formula;
    attribute->coercion = builtin->coercion;
    attribute->is_builtin = true;
    table_put(model->arena, &model->scope->builtins, attribute->name, attribute);
    if (attribute->address != ABSENT)
        add_slots(model, arena_format(model->arena, "@%s", attribute->name), attribute->type);
}

static void declare_optional_slots(struct model *model)
{
    const struct system *system = model->scope->system;
    const mote_shape shape = system->billboard.shape;
    for (size_t i = 0; i < COUNT_OF(optional_attributes); i++)
        declare_builtin(model, &optional_attributes[i]);
    add_slots(model, "@distance", TYPE_FLOAT);
    struct slot *slots = model->scope->slots.items;
    for (uint32_t i = SLOT_ORIENTATION; i < SLOT_SCALE; i++)
        slots[i].is_optional = !has_orientations(shape);
    for (uint32_t i = SLOT_SCALE; i < SLOT_DISTANCE; i++)
        slots[i].is_optional = shape != MOTE_SHAPE_MESH;
    slots[SLOT_DISTANCE].is_optional = true;
    slots[SLOT_DISTANCE].is_writable = system->ribbon_uv == RIBBON_UV_TILE;
}

void declare_builtin_attributes(struct model *model)
{
    for (size_t i = 0; i < COUNT_OF(builtin_attributes); i++)
        declare_builtin(model, &builtin_attributes[i]);
    add_slots(model, "@has_facing", TYPE_BOOL);
    add_slots(model, "@early_age", TYPE_FLOAT);
    add_slots(model, "@expiry", TYPE_FLOAT);
    declare_optional_slots(model);
    for (uint32_t i = SLOT_POSITION; i < SLOT_POSITION + 3; i++)
        model->scope->slots.items[i].is_shifted = !model->scope->system->is_local;
}

static const struct item *find_declaration(const struct system *system, const char *name)
{
    for (uint32_t i = 0; i < system->declarations.count; i++)
        if (word_is(&system->declarations.items[i]->name, name))
            return system->declarations.items[i];
    return NULL;
}

static bool is_declared_within(const struct system *system, const char *name)
{
    for (uint32_t i = 0; i < system->children.count; i++)
        if (is_declared_within(system->children.items[i], name))
            return true;
    const struct item *item = find_declaration(system, name);
    return item && item->kind == ITEM_ATTRIBUTE && !item->is_system;
}

const struct variable *find_attribute_of_parent(const struct model *model,
                                                const struct scope *scope, const char *name)
{
    const struct variable *attribute = find_attribute(scope, name);
    return attribute && is_optional_attribute(attribute) &&
                   is_declared_within(model->scopes.items[0]->system, name)
               ? NULL
               : attribute;
}

const struct variable *find_builtin_attribute(const struct model *model, const struct word *name)
{
    const struct variable *attribute = table_get(&model->scope->builtins, name->text);
    if (!attribute || !is_optional_attribute(attribute) || is_in_prelude(name->where))
        return attribute;
    const struct part *self = model->code.frame->self;
    const struct setting *setting = self ? find_setting(self, name->text) : NULL;
    const bool is_hidden =
        find_declaration(model->scope->system, name->text) ||
        (setting && !setting->declaration->where.source->is_prelude) ||
        workspace_find(model->code.compilation->workspace, DEFINITION_IMAGE, name);
    return is_hidden ? NULL : attribute;
}

const struct variable *find_attribute(const struct scope *scope, const char *name)
{
    const struct variable *declared = table_get(&scope->names, name);
    if (declared && declared->member.kind == MOTE_MEMBER_ATTRIBUTE)
        return declared;
    return table_get(&scope->builtins, name);
}

static uint32_t neighbour_field(struct model *model, uint32_t slot)
{
    struct layer_model *layer = model->layer;
    if (slot < SLOT_POSITION + 3)
        return NEIGHBOUR_POSITION + slot;
    if (slot == SLOT_ID)
        return NEIGHBOUR_ID;
    uint32_t index = 0;
    while (index < layer->neighbour_slots.count && layer->neighbour_slots.items[index] != slot)
        index++;
    if (index == layer->neighbour_slots.count)
        PUSH(model->arena, layer->neighbour_slots, slot);
    return NEIGHBOUR_FIXED_SIZE + index;
}

static struct value read_slots(struct model *model, enum type type, uint32_t slot,
                               ir_value neighbour)
{
    if (!neighbour)
        return read_cells(&model->code, type, slot);
    struct ir_function *ir = model->code.ir;
    struct value value = {.type = type};
    for (uint32_t i = 0; i < type_size(type); i++) {
        const ir_value index = ir_add(ir, neighbour, ir_int(ir, neighbour_field(model, slot + i)));
        value.parts[i] =
            from_stored(ir, type, ir_fetch(ir, stored_type(type), TABLE_GRID_RECORDS, index));
    }
    return value;
}

struct value read_attribute(struct model *model, const struct variable *attribute,
                            ir_value neighbour)
{
    struct ir_function *ir = model->code.ir;
    if (attribute->formula == FORMULA_NONE)
        return read_slots(model, attribute->type, attribute->address, neighbour);
    if (attribute->formula == FORMULA_LIFE) {
        const ir_value age = read_slots(model, TYPE_FLOAT, SLOT_AGE, neighbour).parts[0];
        const ir_value lifetime = read_slots(model, TYPE_FLOAT, SLOT_LIFETIME, neighbour).parts[0];
        const ir_value divisor = ir_max(ir, lifetime, ir_float(ir, FLT_MIN));
        return scalar_value(TYPE_FLOAT, ir_divide(ir, age, divisor));
    }
    struct value velocity = read_slots(model, TYPE_VEC3, SLOT_VELOCITY, neighbour);
    if (attribute->formula == FORMULA_SPEED)
        return scalar_value(TYPE_FLOAT, ir_unary(ir, IR_SQRT, dot_product(ir, velocity, velocity)));
    ir_value is_stored = read_slots(model, TYPE_BOOL, SLOT_HAS_FACING, neighbour).parts[0];
    if (keeps_heading(model->scope)) {
        const ir_value square = dot_product(ir, velocity, velocity);
        is_stored = ir_or(ir, is_stored, ir_less(ir, square, ir_float(ir, SLOWEST * SLOWEST)));
    }
    struct value facing = read_slots(model, TYPE_VEC3, SLOT_FACING, neighbour);
    for (uint32_t i = 0; i < 3; i++)
        facing.parts[i] = ir_select(ir, is_stored, facing.parts[i], velocity.parts[i]);
    return facing;
}

/* Ogre counts a life down, and we count an age up. When a life is a whole number of steps, rounding
 * alone decides how many, so this moves the lifetime just enough for the two to agree. */
static float expiry_of(float lifetime, float tick)
{
    enum { LONGEST_THAT_MATTERS = 10000 }; /* in steps */
    if (!(lifetime > 0 && lifetime < tick * LONGEST_THAT_MATTERS))
        return lifetime;
    float age = 0;
    float left = lifetime;
    while (left >= tick) {
        left -= tick;
        age += tick;
    }
    return fminf(fmaxf(lifetime, age), nextafterf(age + tick, 0));
}

void write_attribute(struct model *model, const struct variable *attribute, struct value value)
{
    struct ir_function *ir = model->code.ir;
    write_cells(&model->code, attribute->address, value);
    for (uint32_t i = 0; is_optional_attribute(attribute) && i < type_size(attribute->type); i++)
        model->scope->slots.items[attribute->address + i].is_optional = false;
    if (attribute->formula == FORMULA_FACING)
        set_slot(model, SLOT_HAS_FACING, ir_int(ir, 1));
    if (attribute->address != SLOT_LIFETIME)
        return;
    ir_value expiry = value.parts[0];
    if (ir_is_constant(ir, expiry))
        expiry = ir_float(ir, expiry_of(ir_at(ir, expiry)->immediate.real, model->tick));
    set_slot(model, SLOT_EXPIRY, expiry);
}

ir_value current_expiry(const struct model *model)
{
    return get_slot(model, model->scope->slots.items[SLOT_LIFETIME].is_writable ? SLOT_LIFETIME
                                                                                : SLOT_EXPIRY);
}

ir_value current_extent(const struct model *model)
{
    struct ir_function *ir = model->code.ir;
    const mote_shape shape = model->scope->system->billboard.shape;
    const uint32_t first = shape == MOTE_SHAPE_MESH ? SLOT_SCALE : SLOT_SIZE;
    const uint32_t count = shape == MOTE_SHAPE_MESH ? 3 : shape == MOTE_SHAPE_LIGHT ? 1 : 2;
    ir_value extent = ir_abs(ir, get_slot(model, first + count - 1));
    for (uint32_t i = count - 1; i-- > 0;)
        extent = ir_max(ir, ir_abs(ir, get_slot(model, first + i)), extent);
    return extent;
}

uint32_t field_of_slot(const struct scope *scope, uint32_t slot)
{
    uint32_t field = slot;
    for (uint32_t i = SLOT_ORIENTATION; i < slot && i < SLOT_FIXED_COUNT; i++)
        field -= is_dormant(&scope->slots.items[i]);
    return field;
}

struct value report_unknown_attribute(struct model *model, const struct scope *scope,
                                      const struct word *name)
{
    struct suggestion suggestion = suggestion_for(name, SYMBOL_VARIABLE);
    for (uint32_t i = 0; i < scope->attributes.count; i++)
        if (!scope->attributes.items[i]->is_hidden)
            suggestion_offer_symbol(&suggestion, variable_symbol(scope->attributes.items[i],
                                                                 scope->attributes.items[i]->name));
    REPORT(&model->code, name->where, ERROR_UNKNOWN_NAME, "attribute", name->text);
    if (!hint_replacement(model->code.diagnostics, &suggestion, FOREIGN_ATTRIBUTE))
        hint(model->code.diagnostics, "declare it with 'attribute %s = ...'", name->text);
    return no_value;
}

struct value read_neighbour(struct model *model, ir_value record, const struct word *name)
{
    const struct frame *frame = model->code.frame;
    const struct variable *attribute =
        frame->self ? table_get(&state_of(model, frame->self)->names, name->text) : NULL;
    if (!attribute || attribute->member.kind != MOTE_MEMBER_ATTRIBUTE)
        attribute = name->where.source->is_prelude ? table_get(&model->scope->builtins, name->text)
                                                   : find_attribute(model->scope, name->text);
    if (!attribute)
        return report_unknown_attribute(model, model->scope, name);
    observe_variable(name, attribute);
    return read_attribute(model, attribute, record);
}
