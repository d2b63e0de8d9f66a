#include "compiler/particle/child_switches.h"

#include "base/hash.h"
#include "compiler/language/calls.h"
#include "compiler/language/conversions.h"
#include "compiler/language/expressions.h"
#include "compiler/particle/graphs.h"

bool is_within(const struct scope *scope, const struct scope *outer)
{
    while (scope && scope != outer)
        scope = scope->parent;
    return scope != NULL;
}

struct value lower_child_condition(struct model *model)
{
    const struct system *system = model->scope->system;
    if (!system->enabled || system->enabled->kind == ITEM_PROPERTY)
        return scalar_value(TYPE_BOOL, ir_bool(model->code.ir, !system->is_disabled));
    const struct expression *condition = system->enabled->value;
    const struct frame frame = {.is_in_system = true,
                                .site = hash_text(hash_text(0, system->path), "enabled")};
    model->code.user_site = system->enabled->where;
    return convert(&model->code, lower_alone(&model->code, condition, frame), TYPE_BOOL,
                   condition->where);
}

static bool reads_state(const struct model *model, uint32_t address, uint32_t size)
{
    const struct ir_function *ir = model->code.ir;
    for (ir_value i = 1; i < ir->code.count; i++)
        if (ir_at(ir, i)->op == IR_STATE && ir_at(ir, i)->immediate.bits - address < size)
            return true;
    return false;
}

static bool is_name_of_part(const struct model *model, const char *name)
{
    for (uint32_t i = 0; i < model->scopes.count; i++) {
        const struct system *system = model->scopes.items[i]->system;
        for (uint32_t k = 0; k < system->parts.count; k++)
            if (system->parts.items[k]->name && strcmp(system->parts.items[k]->name, name) == 0)
                return true;
    }
    return false;
}

/* A switch goes by the child's path, which no other child has, and also by its last part. */
static struct variable *add_switch(struct model *model)
{
    const struct system *system = model->scope->system;
    const char *path = arena_text(model->arena, system->path, strlen(system->path) - 1);
    const bool is_hidden = is_name_of_part(model, path);
    struct variable *variable = add_stored_variable(
        model, MOTE_MEMBER_SWITCH,
        is_hidden ? arena_format(model->arena, "%s ", system->path) : path, TYPE_INT);
    variable->member.type = MOTE_TYPE_BOOL;
    variable->is_hidden = is_hidden;
    variable->declared_at = system->named_at;
    variable->is_unlisted = !system->enabled;
    if (!is_name_of_part(model, system->name))
        variable->short_name = (uint32_t)(strlen(path) - strlen(system->name));
    add_state(model, CHILD_SWITCH_SIZE - 1);
    return variable;
}

static void declare_child_switch(struct model *model)
{
    struct child_switch *child = &model->scope->child_switch;
    const struct ir_function *ir = begin_graph(model, &system_context, "");
    const struct value enabled = lower_child_condition(model);
    child->is_conditional = enabled.type && !is_constant_value(ir, enabled);
    child->may_open_later =
        child->is_conditional && reads_state(model, model->scope->address + LAYER_TIME, 1);
    child->may_come_near =
        child->is_conditional && (reads_state(model, STATE_SPACE + SPACE_VIEWER, 3) ||
                                  reads_state(model, STATE_POSE + POSE_POSITION, 3));
    child->variable = add_switch(model);
    scalar *state = &model->state.items[child->variable->address];
    state[CHILD_SWITCH].bits = ir_is_bool(ir, enabled.parts[0], false) ? SWITCH_OFF : SWITCH_ON;
    state[CHILD_CONDITION].bits = true;
}

void declare_child_switches(struct model *model)
{
    for (uint32_t i = 1; i < model->scopes.count && !model->code.has_given_up; i++) {
        enter_layer(model, model->layers.items[model->scopes.items[i]->layer]);
        declare_child_switch(model);
    }
}
