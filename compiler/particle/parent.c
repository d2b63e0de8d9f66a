#include "compiler/particle/parent.h"

#include "compiler/language/conversions.h"
#include "compiler/particle/attributes.h"
#include "compiler/particle/declare.h"

ir_value parent_field(struct model *model, enum ir_type type, uint32_t field)
{
    struct ir_function *ir = model->code.ir;
    if (model->has_parent)
        return ir_leaf(ir, IR_INPUT, type, BIRTH_PARENT + field);
    /* A particle that no other emitted has the system for its parent. */
    if (field >= PARENT_FIXED_SIZE || model->scope->system->is_local)
        return ir_constant(ir, type, (scalar){0});
    return ir_leaf(ir, IR_STATE, type,
                   field < PARENT_VELOCITY ? STATE_POSE + POSE_POSITION + field
                                           : STATE_ORIGIN_VELOCITY + field - PARENT_VELOCITY);
}

/* A first guess at an attribute that is still to be declared: a float, unless it states a type. */
static enum type promised_type(struct model *model, const struct system *system, const char *name)
{
    for (uint32_t i = 0; i < system->declarations.count; i++) {
        const struct item *item = system->declarations.items[i];
        if (item->kind == ITEM_ATTRIBUTE && !item->is_system && word_is(&item->name, name))
            return item->type.text ? named_type(&model->code, &item->type) : TYPE_FLOAT;
    }
    enum type type = TYPE_ERROR;
    for (uint32_t i = 0; i < system->children.count && !type; i++)
        type = promised_type(model, system->children.items[i], name);
    return type;
}

/* Declares everything once, discarding the errors, and gives the widest type that the name then
 * has. */
static enum type type_in_dry_run(struct model *model, const char *name)
{
    const struct system *root = model->scopes.items[0]->system;
    if (model->dry_run == model)
        return promised_type(model, root, name);
    if (!model->dry_run) {
        struct model *dry_run = model->dry_run = NEW(model->arena, struct model);
        *dry_run = new_model(model->code.compilation, model->code.environment, root->where);
        dry_run->dry_run = dry_run;
        dry_run->code.diagnostics = NEW(model->arena, struct diagnostics);
        dry_run->code.diagnostics->arena = model->arena;
        declare_program(dry_run, root);
    }
    enum type type = TYPE_ERROR;
    for (uint32_t i = 0; i < model->dry_run->scopes.count; i++) {
        const struct variable *found =
            find_attribute_of_parent(model, model->dry_run->scopes.items[i], name);
        if (found && found->type > type)
            type = found->type;
    }
    return type ? type : promised_type(model, root, name);
}

static enum type parent_attribute_type(struct model *model, const char *name)
{
    const struct variable *attribute =
        model->scope->parent ? find_attribute_of_parent(model, model->scope->parent, name) : NULL;
    for (uint32_t i = 0; i < model->scopes.count && !attribute; i++)
        attribute = find_attribute_of_parent(model, model->scopes.items[i], name);
    return attribute ? attribute->type : type_in_dry_run(model, name);
}

static struct parent_attribute find_parent_attribute(struct model *model, const struct word *name)
{
    if (word_is(name, "position") || word_is(name, "velocity"))
        return (struct parent_attribute){.type = TYPE_VEC3,
                                         .offset = word_is(name, "position") ? PARENT_POSITION
                                                                             : PARENT_VELOCITY};
    for (uint32_t i = 0; i < model->parent_attributes.count; i++)
        if (word_is(name, model->parent_attributes.items[i].name))
            return model->parent_attributes.items[i];
    const struct parent_attribute found = {name->text, parent_attribute_type(model, name->text),
                                           model->parent_size,
                                           user_location(&model->code, name->where)};
    if (!found.type) {
        report_unknown_attribute(model, model->scope->parent ? model->scope->parent : model->scope,
                                 name);
    } else if (model->parent_size + type_size(found.type) >
               MAX_PARENT_SIZE + (model->jumps_field != 0) + (model->aim_field ? 3U : 0)) {
        report_limit(&model->code, name->where, "too many numbers are read from parents",
                     MAX_PARENT_SIZE, "copy fewer attributes");
    } else {
        PUSH(model->arena, model->parent_attributes, found);
        model->parent_size += type_size(found.type);
    }
    return found;
}

/* A particle of any system may be the parent. */
static void observe_parents(const struct model *model, const struct word *name)
{
    for (uint32_t i = 0; i < model->scopes.count; i++) {
        const struct variable *attribute =
            find_attribute_of_parent(model, model->scopes.items[i], name->text);
        if (attribute)
            observe_variable(name, attribute);
    }
}

struct value read_parent(struct model *model, const struct word *name)
{
    if (observer_of(name->where))
        observe_parents(model, name);
    const struct parent_attribute attribute = find_parent_attribute(model, name);
    struct value value = {.type = attribute.type};
    for (uint32_t i = 0; i < type_size(value.type); i++)
        value.parts[i] =
            from_stored(model->code.ir, value.type,
                        parent_field(model, stored_type(value.type), attribute.offset + i));
    return value;
}

/* No particle has an attribute of this name, so all else hands on zeros. */
void add_aim_field(struct model *model)
{
    if (model->aim_field)
        return;
    model->aim_field = model->parent_size;
    PUSH(model->arena, model->parent_attributes,
         (struct parent_attribute){.name = "@aim", .type = TYPE_VEC3, .offset = model->aim_field});
    model->parent_size += type_size(TYPE_VEC3);
}

ir_value *describe_as_parent(struct model *model)
{
    ir_value *fields = NEW_ARRAY(model->arena, ir_value, model->parent_size);
    for (uint32_t i = 0; i < 3; i++) {
        fields[PARENT_POSITION + i] = get_slot(model, SLOT_POSITION + i);
        fields[PARENT_VELOCITY + i] = get_slot(model, SLOT_VELOCITY + i);
    }
    if (model->jumps_field)
        fields[model->jumps_field] = get_slot(model, model->scope->jumps_slot);
    for (uint32_t i = 0; i < model->parent_attributes.count; i++) {
        const struct parent_attribute *wanted = &model->parent_attributes.items[i];
        const struct variable *attribute =
            find_attribute_of_parent(model, model->scope, wanted->name);
        struct value value = zero_value(model->code.ir, wanted->type);
        if (attribute && attribute->type == wanted->type) {
            value = read_attribute(model, attribute, 0);
        } else if (attribute && attribute->type) {
            REPORT(&model->code, wanted->where, ERROR_TYPE_MISMATCH, type_phrase(wanted->type),
                   type_phrase(attribute->type));
            hint(model->code.diagnostics,
                 "state one type wherever '%s' is declared, as in 'attribute vec3 %s'",
                 wanted->name, wanted->name);
        }
        for (uint32_t k = 0; k < type_size(value.type); k++)
            fields[wanted->offset + k] = to_stored(model->code.ir, value.type, value.parts[k]);
    }
    return fields;
}

bool is_read_of_parents(const struct model *model, const char *name)
{
    for (uint32_t i = 0; i < model->parent_attributes.count; i++)
        if (strcmp(model->parent_attributes.items[i].name, name) == 0)
            return true;
    return false;
}
