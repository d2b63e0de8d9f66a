#include "compiler/particle/model.h"

#include "compiler/ir/finish.h"

enum { MAX_VARIABLES = 2048 };

/* Of all the kernels of a system. It bounds the time that the back end takes. */
enum { MAX_INSTRUCTIONS = 2 * MAX_SYSTEM_NODES };

struct model new_model(struct compilation *compilation, const struct environment *environment,
                       struct location where)
{
    return (struct model){.code = new_lowering(compilation, environment, where),
                          .arena = compilation->arena,
                          .lasting = compilation->lasting,
                          .earlier_errors = compilation->diagnostics->errors,
                          .parent_size = PARENT_FIXED_SIZE,
                          .tick = 1.0F / 60,
                          .visible_order = UINT32_MAX};
}

bool has_failed(const struct model *model)
{
    return model->code.has_given_up || model->code.diagnostics->errors > model->earlier_errors;
}

struct symbol variable_symbol(const struct variable *variable, const char *name)
{
    const bool is_switch = variable->member.kind == MOTE_MEMBER_SWITCH;
    return (struct symbol){
        variable->declared_at.source ? SYMBOL_DECLARED : SYMBOL_VARIABLE, name,
        variable->declared_at,
        is_switch ? NULL : type_spelling(variable->member.capacity ? TYPE_LIST : variable->type)};
}

void observe_variable(const struct word *name, const struct variable *variable)
{
    if (observer_of(name->where))
        observe_use(name, variable_symbol(variable, name->text));
}

uint32_t add_state(struct model *model, uint32_t size)
{
    const uint32_t address = model->state.count;
    for (uint32_t i = 0; i < size; i++)
        PUSH(model->arena, model->state, (scalar){0});
    return address;
}

void add_slots(struct model *model, const char *name, enum type type)
{
    for (uint32_t i = 0; i < type_size(type); i++) {
        const char *slot = arena_format(model->arena, "%s:%d.%u", name, type, i);
        PUSH(model->arena, model->scope->slots,
             (struct slot){.name = slot, .type = stored_type(type)});
    }
}

struct variable *new_variable(struct model *model, mote_member_kind kind, const char *name,
                              enum type type)
{
    struct scope *scope = model->scope;
    struct variable *variable = NEW(model->arena, struct variable);
    const bool has_path = kind == MOTE_MEMBER_ATTRIBUTE || kind == MOTE_MEMBER_SYSTEM_ATTRIBUTE ||
                          kind == MOTE_MEMBER_CHILD;
    *variable = (struct variable){.name = name,
                                  .type = type,
                                  .scope = scope,
                                  .order = model->variables.count,
                                  .cell = ABSENT};
    variable->member = (mote_member){
        .name = arena_format(model->lasting, "%s%s", has_path ? scope->system->path : "", name),
        .kind = kind,
        .type = (mote_type)type,
        .values = type_size(type)};
    if (model->variables.count == MAX_VARIABLES) {
        report_limit(&model->code, scope->system->where,
                     "too many attributes, params and switches in all", MAX_VARIABLES,
                     "split it into several systems");
        model->code.has_given_up = true;
    }
    PUSH(model->arena, model->variables, variable);
    if (kind == MOTE_MEMBER_ATTRIBUTE)
        PUSH(model->arena, scope->attributes, variable);
    return variable;
}

struct variable *add_stored_variable(struct model *model, mote_member_kind kind, const char *name,
                                     enum type type)
{
    struct variable *variable = new_variable(model, kind, name, type);
    if (kind == MOTE_MEMBER_ATTRIBUTE) {
        variable->address = model->scope->slots.count;
        add_slots(model, name, type);
        return variable;
    }
    variable->address = add_state(model, type_size(type));
    if (kind != MOTE_MEMBER_PARAM) {
        variable->cell = model->state_cell_count;
        model->state_cell_count += type_size(type);
    }
    return variable;
}

uint32_t add_kernel(struct model *model, const struct ir_function *function)
{
    if (model->code.diagnostics->errors > model->earlier_errors)
        return ABSENT;
    const struct ir_function *kernel = ir_finish(function);
    if (kernel->code.count == 1)
        return ABSENT;
    model->instructions += kernel->code.count;
    if (model->instructions > MAX_INSTRUCTIONS + model->free_instructions) {
        report_limit(
            &model->code, model->scopes.items[0]->system->where,
            "this system compiles to too many instructions", MAX_INSTRUCTIONS,
            "each emitter has its own copy of the birth code; use fewer, or split the system");
        model->code.has_given_up = true;
    }
    PUSH(model->arena, model->kernels, kernel);
    return model->kernels.count - 1;
}
