#include "compiler/particle/birthplace.h"

#include "compiler/language/calls.h"
#include "compiler/particle/graphs.h"

enum { NORMAL_CELL = 0, UV_CELL = 3, CELL_COUNT = 5 };

/* Graphs that only settle types have no such cells. */
static bool has_cells(const struct model *model)
{
    return model->birthplace.graph == model->graph;
}

void begin_birthplace(struct model *model)
{
    model->birthplace =
        (struct birthplace){.graph = model->graph, .first_cell = model->code.cells.values.count};
    for (uint32_t i = 0; i < CELL_COUNT; i++)
        add_cell(&model->code, ir_float(model->code.ir, 0));
}

void turn_birthplace(struct model *model, struct value rotation, struct value scale)
{
    if (!model->birthplace.is_picked)
        return;
    const uint32_t cell = model->birthplace.first_cell + NORMAL_CELL;
    struct value arguments[] = {read_cells(&model->code, TYPE_VEC3, cell), rotation, scale};
    write_cells(&model->code, cell,
                call_stock(&model->code, "_normal_in_world", arguments, COUNT_OF(arguments)));
}

static bool has_mesh_emitter(const struct system *system)
{
    for (uint32_t i = 0; i < system->parts.count; i++) {
        const struct part *part = system->parts.items[i];
        for (uint32_t k = 0; part->kind == PART_EMITTER && k < part->settings.count; k++)
            if (word_is(&part->settings.items[k].declaration->type, "mesh"))
                return true;
    }
    return false;
}

bool is_of_birthplace(const struct model *model, const struct variable *variable)
{
    return variable->origin == FROM_SHADER && !model->shading.stages &&
           (strcmp(variable->name, "normal") == 0 || strcmp(variable->name, "uv") == 0) &&
           ((has_cells(model) && model->birthplace.is_picked) ||
            has_mesh_emitter(model->scope->system));
}

struct value read_birthplace(struct model *model, const struct variable *variable,
                             const struct word *name)
{
    if (!require_context(&model->code, name->where, name->text,
                         model->code.context == &birth_context)) {
        hint(model->code.diagnostics,
             "it is known only at birth: keep it with 'attribute NAME = %s'", name->text);
        return no_value;
    }
    if (!has_cells(model))
        return zero_value(model->code.ir, variable->type);
    const uint32_t cell = variable->type == TYPE_VEC3 ? NORMAL_CELL : UV_CELL;
    return read_cells(&model->code, variable->type, model->birthplace.first_cell + cell);
}

static struct value lower_born_at(struct lowering *lowering, const struct call *call)
{
    struct model *model = model_of(lowering);
    if (has_cells(model)) {
        write_cells(lowering, model->birthplace.first_cell + NORMAL_CELL, call->arguments[0]);
        write_cells(lowering, model->birthplace.first_cell + UV_CELL, call->arguments[1]);
        model->birthplace.is_picked = true;
    }
    return (struct value){.type = TYPE_NOTHING};
}

const struct builtin_function *find_birthplace_function(const char *name)
{
    static const struct builtin_function function = {"_born_at", 2, 2, "vec3 normal, vec2 uv",
                                                     lower_born_at};
    return strcmp(name, function.name) == 0 ? &function : NULL;
}
