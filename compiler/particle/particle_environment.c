#include "compiler/particle/particle_environment.h"

#include "compiler/image/images.h"
#include "compiler/mesh/meshes.h"
#include "compiler/particle/actions.h"
#include "compiler/particle/attributes.h"
#include "compiler/particle/birthplace.h"
#include "compiler/particle/collisions.h"
#include "compiler/particle/flight.h"
#include "compiler/particle/graphs.h"
#include "compiler/particle/mesh_trees.h"
#include "compiler/particle/name_lookup.h"
#include "compiler/particle/neighbours.h"
#include "compiler/particle/observations.h"
#include "compiler/particle/parent.h"
#include "compiler/particle/settings.h"
#include "compiler/particle/shader_names.h"
#include "compiler/particle/shading.h"
#include "grammar/foreign_words.h"

/* ---- Reading ------------------------------------------------------------------------------- */

static struct value read_builtin(const struct model *model, const struct variable *builtin)
{
    struct ir_function *ir = model->code.ir;
    switch (builtin->origin) {
    case FROM_STATE:
        return state_value(ir, builtin->type, builtin->address);
    case FROM_LAYER:
        return state_value(ir, builtin->type, model->scope->address + builtin->address);
    case FROM_TIME:
        return model->time ? scalar_value(builtin->type, model->time)
                           : state_value(ir, builtin->type, model->scope->address + LAYER_TIME);
    case FROM_FLIGHT:
    case FROM_FORCES:
    case FROM_PHASE:
        return read_flight_variable(model, builtin);
    case FROM_DT:
        return scalar_value(builtin->type, model->graph->dt);
    case FROM_TICK:
        return scalar_value(builtin->type, ir_float(ir, model->tick));
    default:
        return scalar_value(builtin->type,
                            builtin->origin == FROM_INDEX ? model->index : model->batch);
    }
}

static struct value read_variable(struct lowering *lowering, const struct variable *variable,
                                  const struct word *name, bool is_target)
{
    struct model *model = model_of(lowering);
    if (is_of_birthplace(model, variable))
        return read_birthplace(model, variable, name);
    if (variable->origin == FROM_SHADER)
        return read_shader_name(model, variable, name);
    if (!require_context(lowering, name->where, name->text, can_read(model, variable)))
        return no_value;
    if (variable->origin)
        return read_builtin(model, variable);
    if (is_attribute(variable))
        return read_attribute(model, variable, 0);
    if (variable->member.capacity)
        return (struct value){
            .type = TYPE_LIST,
            .list = {variable->type, variable->address, variable->member.capacity}};
    if (variable->type == TYPE_IMAGE || variable->type == TYPE_MESH)
        return (struct value){.type = variable->type, .image = variable->image};
    /* A particle's cell holds only what that particle has added, which counts after the step. */
    if (variable->cell == ABSENT || (has_particle(model) && !is_target))
        return state_value(lowering->ir, variable->type, variable->address);
    return read_cells(lowering, variable->type, model->first_state_cell + variable->cell);
}

static struct value read_qualified(struct lowering *lowering, const struct word *qualifier,
                                   const struct word *name)
{
    if (word_is(qualifier, "self") && lowering->frame->self)
        return read_self(model_of(lowering), name);
    if (word_is(qualifier, "parent") && lowering->context == &birth_context)
        return read_parent(model_of(lowering), name);
    return refuse_qualified(lowering, qualifier, name);
}

static struct value read_field(struct lowering *lowering, ir_value record, const struct word *name)
{
    return read_neighbour(model_of(lowering), record, name);
}

/* ---- Writing and acting -------------------------------------------------------------------- */

static const char *objection_to(const struct model *model, const struct variable *variable,
                                enum operator_kind op)
{
    if (model->code.context->is_shader || variable->origin == FROM_SHADER)
        return objection_in_shader(model, variable);
    if (variable->origin == FROM_FLIGHT)
        return NULL;
    if (variable->origin || is_read_only(variable))
        return "it is read-only";
    if (variable->member.kind == MOTE_MEMBER_PARAM)
        return "only the host sets a param; a 'system attribute' can be changed by the script";
    if (is_attribute(variable) && variable->address == SLOT_ORIENTATION && op == OPERATOR_MULTIPLY)
        return "'*' works on each component; turns are joined by compose(first, then)";
    if (variable->is_total)
        return "it is taken anew from the particles after each step";
    if (!is_attribute(variable) && has_particle(model) && op != OPERATOR_ADD &&
        op != OPERATOR_SUBTRACT)
        return "particles may only add to a system attribute, with += or -=";
    return NULL;
}

static struct write_rule rule_for(struct lowering *lowering, const struct variable *variable,
                                  enum operator_kind op)
{
    return (struct write_rule){objection_to(model_of(lowering), variable, op), variable->coercion};
}

static void write_variable(struct lowering *lowering, const struct variable *variable,
                           const struct word *name, struct value value)
{
    struct model *model = model_of(lowering);
    if (is_attribute(variable)) {
        observe_write(model, variable, name, value);
        write_attribute(model, variable, value);
        return;
    }
    if (variable->origin == FROM_FLIGHT) {
        write_flight_variable(model, variable, value);
        return;
    }
    if (variable->origin == FROM_SHADER) {
        write_shader_name(model, variable, value);
        return;
    }
    /* Dead particles run the update too, but add nothing. The system is always alive. */
    struct branch alive = begin_branch(lowering, get_cell(lowering, model->alive_cell));
    write_cells(lowering, model->first_state_cell + variable->cell, value);
    end_branch(lowering, &alive);
}

static bool can_perform(const struct model *model, const struct statement *statement)
{
    if (model->code.context->is_shader)
        return false;
    if (statement->kind == STATEMENT_KILL)
        return has_particle(model);
    if (statement->kind == STATEMENT_FOR_EACH)
        return model->code.context == &update_context;
    /* Initialisers and settings are also evaluated where nothing is meant to happen. */
    return model->run && model->code.context != &constant_context;
}

static void perform(struct lowering *lowering, const struct statement *statement)
{
    struct model *model = model_of(lowering);
    observe_statement(model, statement);
    if (statement->kind == STATEMENT_DISCARD)
        lower_discard(model, statement);
    else if (!can_perform(model, statement))
        refuse_statement(lowering, statement);
    else if (statement->kind == STATEMENT_FOR_EACH)
        lower_neighbour_loop(model, statement);
    else if (is_rehearsing(model))
        return;
    else if (statement->kind == STATEMENT_KILL)
        set_cell(lowering, model->killed_cell, ir_bool(lowering->ir, true));
    else
        lower_action(model, statement);
}

static const struct builtin_function *find_function(const char *name)
{
    const struct builtin_function *function = find_collision_function(name);
    if (!function)
        function = find_tree_function(name);
    if (!function)
        function = find_birthplace_function(name);
    return function ? function : find_shader_function(name);
}

const struct environment particle_environment = {.find = find_variable,
                                                 .read = read_variable,
                                                 .rule_for = rule_for,
                                                 .write = write_variable,
                                                 .report_unknown = report_unknown_variable,
                                                 .foreign_names = FOREIGN_IN_EFFECTS,
                                                 .read_qualified = read_qualified,
                                                 .read_field = read_field,
                                                 .perform = perform,
                                                 .find_function = find_function,
                                                 .find_image = find_image,
                                                 .find_mesh = find_mesh};
