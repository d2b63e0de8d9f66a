#include "compiler/particle/constant_settings.h"

#include "compiler/language/calls.h"
#include "compiler/language/conversions.h"
#include "compiler/language/expressions.h"
#include "compiler/particle/graphs.h"
#include "compiler/system/system_settings.h"

#include <math.h>

static void compute(struct model *model, struct system *system, const struct item *binding)
{
    const struct location where = binding->value->where;
    begin_graph(model, &constant_context, "");
    const struct value value =
        convert(&model->code,
                lower_alone(&model->code, binding->value, (struct frame){.is_in_system = true}),
                TYPE_FLOAT, where);
    if (!value.type)
        return;
    if (!is_constant_value(model->code.ir, value)) {
        REPORT(&model->code, where, ERROR_NOT_CONSTANT, binding->name.text);
        hint(model->code.diagnostics, "%s", constant_context.hint);
        return;
    }
    const float number = ir_at(model->code.ir, value.parts[0])->immediate.real;
    if (isfinite(number)) {
        set_computed_setting(model->code.diagnostics, system, binding, number);
    } else {
        REPORT(&model->code, where, ERROR_MALFORMED, "this is not a finite number");
        hint(model->code.diagnostics, "look for a division by zero");
    }
}

void compute_constant_settings(struct model *model)
{
    const item_array bindings = model->scope->system->computed_settings;
    if (!bindings.count)
        return;
    struct system *system = arena_copy(model->arena, model->scope->system, 1, sizeof *system);
    model->scope->system = system;
    for (uint32_t i = 0; i < bindings.count && !model->code.has_given_up; i++)
        compute(model, system, bindings.items[i]);
}
