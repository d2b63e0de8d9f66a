/* A particle's attributes, as it, its neighbours and its offspring see them. */
#include "compiler/language/lowering.h"

#include <float.h>
#include <math.h>

static const struct {
    const char *name;
    enum type type;
    uint32_t slot;
    enum formula formula;
} builtin_attributes[] = {
    {"position", TYPE_VEC3, SLOT_POSITION, FORMULA_NONE},
    {"velocity", TYPE_VEC3, SLOT_VELOCITY, FORMULA_NONE},
    {"colour", TYPE_VEC4, SLOT_COLOUR, FORMULA_NONE},
    {"size", TYPE_VEC2, SLOT_SIZE, FORMULA_NONE},
    {"rotation", TYPE_FLOAT, SLOT_ROTATION, FORMULA_NONE},
    {"frame", TYPE_FLOAT, SLOT_FRAME, FORMULA_NONE},
    {"facing", TYPE_VEC3, SLOT_FACING, FORMULA_FACING},
    {"strand", TYPE_INT, SLOT_STRAND, FORMULA_NONE},
    {"age", TYPE_FLOAT, SLOT_AGE, FORMULA_NONE},
    {"lifetime", TYPE_FLOAT, SLOT_LIFETIME, FORMULA_NONE},
    {"id", TYPE_INT, SLOT_ID, FORMULA_NONE},
    {"life", TYPE_FLOAT, ABSENT, FORMULA_LIFE},
    {"speed", TYPE_FLOAT, ABSENT, FORMULA_SPEED},
};

void add_slots(struct lowering *lowering, const char *name, enum type type)
{
    for (uint32_t i = 0; i < type_size(type); i++) {
        const char *slot = arena_format(lowering->arena, "%s:%d.%u", name, type, i);
        PUSH(lowering->arena, lowering->scope->slots,
             (struct slot){.name = slot, .type = stored_type(type)});
    }
}

void declare_builtin_attributes(struct lowering *lowering)
{
    for (size_t i = 0; i < COUNT_OF(builtin_attributes); i++) {
        struct variable *attribute =
            new_variable(lowering, MOTE_MEMBER_ATTRIBUTE, builtin_attributes[i].name,
                         builtin_attributes[i].type);
        attribute->address = builtin_attributes[i].slot;
        attribute->formula = builtin_attributes[i].formula;
        attribute->is_builtin = true;
        table_put(lowering->arena, &lowering->scope->builtins, attribute->name, attribute);
        if (attribute->address != ABSENT)
            add_slots(lowering, arena_format(lowering->arena, "@%s", attribute->name),
                      attribute->type);
    }
    add_slots(lowering, "@has_facing", TYPE_BOOL);
    add_slots(lowering, "@early_age", TYPE_FLOAT);
    add_slots(lowering, "@expiry", TYPE_FLOAT);
}

const struct variable *find_attribute(const struct scope *scope, const char *name)
{
    const struct variable *declared = table_get(&scope->names, name);
    if (declared && declared->member.kind == MOTE_MEMBER_ATTRIBUTE)
        return declared;
    return table_get(&scope->builtins, name);
}

/* ---- Reading and writing ------------------------------------------------------------------- */

static uint32_t neighbour_field(struct lowering *lowering, uint32_t slot)
{
    struct layer *layer = lowering->layer;
    if (slot < SLOT_POSITION + 3)
        return NEIGHBOUR_POSITION + slot;
    if (slot == SLOT_ID)
        return NEIGHBOUR_ID;
    uint32_t index = 0;
    while (index < layer->neighbour_slots.count && layer->neighbour_slots.items[index] != slot)
        index++;
    if (index == layer->neighbour_slots.count)
        PUSH(lowering->arena, layer->neighbour_slots, slot);
    return NEIGHBOUR_FIXED_SIZE + index;
}

static struct value read_slots(struct lowering *lowering, enum type type, uint32_t slot,
                               ir_value neighbour)
{
    if (!neighbour)
        return read_cells(lowering, type, slot);
    struct ir_function *ir = lowering->ir;
    struct value value = {.type = type};
    for (uint32_t i = 0; i < type_size(type); i++) {
        const ir_value index =
            ir_binary(ir, IR_ADD, neighbour, ir_int(ir, neighbour_field(lowering, slot + i)));
        value.parts[i] =
            from_stored(ir, type, ir_fetch(ir, stored_type(type), TABLE_GRID_RECORDS, index));
    }
    return value;
}

struct value read_attribute(struct lowering *lowering, const struct variable *attribute,
                            ir_value neighbour)
{
    struct ir_function *ir = lowering->ir;
    if (attribute->formula == FORMULA_NONE)
        return read_slots(lowering, attribute->type, attribute->address, neighbour);
    if (attribute->formula == FORMULA_LIFE) {
        const ir_value age = read_slots(lowering, TYPE_FLOAT, SLOT_AGE, neighbour).parts[0];
        const ir_value lifetime =
            read_slots(lowering, TYPE_FLOAT, SLOT_LIFETIME, neighbour).parts[0];
        const ir_value divisor = ir_binary(ir, IR_MAX, lifetime, ir_float(ir, FLT_MIN));
        return scalar_value(TYPE_FLOAT, ir_binary(ir, IR_DIVIDE, age, divisor));
    }
    struct value velocity = read_slots(lowering, TYPE_VEC3, SLOT_VELOCITY, neighbour);
    if (attribute->formula == FORMULA_SPEED)
        return scalar_value(TYPE_FLOAT, ir_unary(ir, IR_SQRT, dot_product(ir, velocity, velocity)));
    const ir_value is_written =
        read_slots(lowering, TYPE_BOOL, SLOT_HAS_FACING, neighbour).parts[0];
    struct value facing = read_slots(lowering, TYPE_VEC3, SLOT_FACING, neighbour);
    for (uint32_t i = 0; i < 3; i++)
        facing.parts[i] = ir_select(ir, is_written, facing.parts[i], velocity.parts[i]);
    return facing;
}

/* Ogre counts a life down, and we count an age up. When a life is a whole number of steps, rounding
 * alone decides how many, so this moves it just enough for the two to agree. */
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

void write_attribute(struct lowering *lowering, const struct variable *attribute,
                     struct value value)
{
    struct ir_function *ir = lowering->ir;
    write_cells(lowering, attribute->address, value);
    if (attribute->formula == FORMULA_FACING)
        set_cell(lowering, SLOT_HAS_FACING, ir_int(ir, 1));
    if (attribute->address != SLOT_LIFETIME)
        return;
    ir_value expiry = value.parts[0];
    if (ir_is_constant(ir, expiry))
        expiry = ir_float(ir, expiry_of(ir_at(ir, expiry)->immediate.real, lowering->tick));
    set_cell(lowering, SLOT_EXPIRY, expiry);
}

ir_value current_expiry(const struct lowering *lowering)
{
    return get_cell(lowering, lowering->scope->slots.items[SLOT_LIFETIME].is_writable
                                  ? SLOT_LIFETIME
                                  : SLOT_EXPIRY);
}

struct value report_unknown_attribute(struct lowering *lowering, const struct scope *scope,
                                      const struct word *name)
{
    struct suggestion suggestion = {.wanted = name->text};
    for (uint32_t i = 0; i < scope->attributes.count; i++)
        if (!scope->attributes.items[i]->is_hidden)
            suggestion_offer(&suggestion, scope->attributes.items[i]->name);
    REPORT(lowering, name->where, ERROR_UNKNOWN_NAME, "attribute", name->text);
    if (!hint_suggestion(lowering->diagnostics, &suggestion))
        hint(lowering->diagnostics, "declare it with 'attribute %s = ...'", name->text);
    return no_value;
}

struct value read_neighbour(struct lowering *lowering, struct value neighbour,
                            const struct word *name)
{
    const struct frame *frame = lowering->frame;
    const struct variable *attribute =
        frame->self ? table_get(&state_of(lowering, frame->self)->names, name->text) : NULL;
    if (!attribute || attribute->member.kind != MOTE_MEMBER_ATTRIBUTE)
        attribute = name->where.source->is_prelude
                        ? table_get(&lowering->scope->builtins, name->text)
                        : find_attribute(lowering->scope, name->text);
    if (!attribute)
        return report_unknown_attribute(lowering, lowering->scope, name);
    return read_attribute(lowering, attribute, neighbour.parts[0]);
}

/* ---- The parent ---------------------------------------------------------------------------- */

ir_value parent_field(struct lowering *lowering, enum ir_type type, uint32_t field)
{
    struct ir_function *ir = lowering->ir;
    if (lowering->graph->has_parent)
        return ir_leaf(ir, IR_INPUT, type, BIRTH_PARENT + field);
    /* A particle that no other emitted has the system for its parent. */
    if (field >= PARENT_FIXED_SIZE || lowering->scope->system->is_local)
        return ir_constant(ir, type, (scalar){0});
    return ir_leaf(ir, IR_STATE, type,
                   field < PARENT_VELOCITY ? STATE_POSE + POSE_POSITION + field
                                           : STATE_ORIGIN_VELOCITY + field - PARENT_VELOCITY);
}

/* A first guess at an attribute that is still to be declared: a float, unless it says otherwise. */
static enum type promised_type(struct lowering *lowering, const struct system *system,
                               const char *name)
{
    for (uint32_t i = 0; i < system->declarations.count; i++) {
        const struct item *item = system->declarations.items[i];
        if (item->kind == ITEM_ATTRIBUTE && !item->is_system && word_is(&item->name, name))
            return item->type.text ? named_type(lowering, &item->type) : TYPE_FLOAT;
    }
    enum type type = TYPE_ERROR;
    for (uint32_t i = 0; i < system->children.count && !type; i++)
        type = promised_type(lowering, system->children.items[i], name);
    return type;
}

/* Declares everything once in silence, and gives the widest type that the name then has. */
static enum type rehearsed_type(struct lowering *lowering, const char *name)
{
    const struct system *root = lowering->scopes.items[0]->system;
    if (lowering->rehearsal == lowering)
        return promised_type(lowering, root, name);
    if (!lowering->rehearsal) {
        struct lowering *rehearsal = lowering->rehearsal = NEW(lowering->arena, struct lowering);
        *rehearsal = new_lowering(lowering->compilation, root->where);
        rehearsal->rehearsal = rehearsal;
        rehearsal->diagnostics = NEW(lowering->arena, struct diagnostics);
        rehearsal->diagnostics->arena = lowering->arena;
        declare_program(rehearsal, root);
    }
    enum type type = TYPE_ERROR;
    for (uint32_t i = 0; i < lowering->rehearsal->scopes.count; i++) {
        const struct variable *found = find_attribute(lowering->rehearsal->scopes.items[i], name);
        if (found && found->type > type)
            type = found->type;
    }
    return type ? type : promised_type(lowering, root, name);
}

static enum type parent_attribute_type(struct lowering *lowering, const char *name)
{
    const struct variable *attribute =
        lowering->scope->parent ? find_attribute(lowering->scope->parent, name) : NULL;
    for (uint32_t i = 0; i < lowering->scopes.count && !attribute; i++)
        attribute = find_attribute(lowering->scopes.items[i], name);
    return attribute ? attribute->type : rehearsed_type(lowering, name);
}

static struct parent_attribute find_parent_attribute(struct lowering *lowering,
                                                     const struct word *name)
{
    if (word_is(name, "position") || word_is(name, "velocity"))
        return (struct parent_attribute){.type = TYPE_VEC3,
                                         .offset = word_is(name, "position") ? PARENT_POSITION
                                                                             : PARENT_VELOCITY};
    for (uint32_t i = 0; i < lowering->parent_attributes.count; i++)
        if (word_is(name, lowering->parent_attributes.items[i].name))
            return lowering->parent_attributes.items[i];
    const struct parent_attribute found = {name->text, parent_attribute_type(lowering, name->text),
                                           lowering->parent_size,
                                           user_location(lowering, name->where)};
    if (!found.type) {
        report_unknown_attribute(
            lowering, lowering->scope->parent ? lowering->scope->parent : lowering->scope, name);
    } else if (lowering->parent_size + type_size(found.type) > MAX_PARENT_SIZE) {
        report_limit(lowering, name->where, "too many numbers are read from parents",
                     MAX_PARENT_SIZE, "copy fewer attributes");
    } else {
        PUSH(lowering->arena, lowering->parent_attributes, found);
        lowering->parent_size += type_size(found.type);
    }
    return found;
}

struct value read_parent(struct lowering *lowering, const struct word *name)
{
    if (!require_context(lowering, name->where, "parent",
                         lowering->graph->context == CONTEXT_BIRTH))
        return no_value;
    const struct parent_attribute attribute = find_parent_attribute(lowering, name);
    struct value value = {.type = attribute.type};
    for (uint32_t i = 0; i < type_size(value.type); i++)
        value.parts[i] =
            from_stored(lowering->ir, value.type,
                        parent_field(lowering, stored_type(value.type), attribute.offset + i));
    return value;
}

ir_value *describe_as_parent(struct lowering *lowering)
{
    ir_value *fields = NEW_ARRAY(lowering->arena, ir_value, lowering->parent_size);
    for (uint32_t i = 0; i < 3; i++) {
        fields[PARENT_POSITION + i] = get_cell(lowering, SLOT_POSITION + i);
        fields[PARENT_VELOCITY + i] = get_cell(lowering, SLOT_VELOCITY + i);
    }
    for (uint32_t i = 0; i < lowering->parent_attributes.count; i++) {
        const struct parent_attribute *wanted = &lowering->parent_attributes.items[i];
        const struct variable *attribute = find_attribute(lowering->scope, wanted->name);
        struct value value = zero_value(lowering, wanted->type);
        if (attribute && attribute->type == wanted->type) {
            value = read_attribute(lowering, attribute, 0);
        } else if (attribute && attribute->type) {
            REPORT(lowering, wanted->where, ERROR_TYPE_MISMATCH, type_phrase(wanted->type),
                   type_phrase(attribute->type));
            hint(lowering->diagnostics,
                 "state one type wherever '%s' is declared, as in 'attribute vec3 %s'",
                 wanted->name, wanted->name);
        }
        for (uint32_t k = 0; k < type_size(value.type); k++)
            fields[wanted->offset + k] = to_stored(lowering->ir, value.type, value.parts[k]);
    }
    return fields;
}
