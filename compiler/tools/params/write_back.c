#include "compiler/tools/params/write_back.h"

#include "compiler/library/compile.h"
#include "compiler/library/library.h"
#include "compiler/particle/model.h"
#include "compiler/tools/params/literals.h"
#include "compiler/workspace/script.h"

struct planner {
    const char *system;
    const struct param_value *values;
    size_t count;
    struct arena *arena;
    struct write_back result;

    const struct model *model;
    splice_array splices;
};

/* ---- From values to splices ------------------------------------------------------------------ */

static struct value_change change_of(const struct model *model, const struct variable *param,
                                     const struct param_value *value)
{
    struct value_change change = {param->member.type, .count = type_size(param->type)};
    for (uint32_t i = 0; i < change.count; i++) {
        const scalar old = model->state.items[param->address + i];
        change.from[i] = change.type == MOTE_TYPE_BOOL  ? (float)(old.bits != 0)
                         : change.type == MOTE_TYPE_INT ? (float)old.integer
                                                        : old.real;
        change.to[i] = value->values[i];
    }
    return change;
}

/* The line that gives an exposed setting its value. Null if there is none, or if there are several,
 * as when `velocity` is exposed and the script has `velocity_min` and `velocity_max`. */
static const struct item *line_of_setting(const struct model *model, const char *name)
{
    const struct system *system = model->scopes.items[0]->system;
    const struct item *line = NULL;
    for (uint32_t i = 0; i < system->parts.count; i++) {
        const struct part *part = system->parts.items[i];
        for (uint32_t k = 0; k < part->settings.count; k++) {
            const struct setting *setting = &part->settings.items[k];
            if (!setting->exposed_as || strcmp(setting->exposed_as, name) != 0)
                continue;
            if (!setting->given || !word_is(&setting->given->name, strrchr(name, '.') + 1))
                return NULL;
            line = setting->given;
        }
    }
    return line;
}

/* Gives why it cannot, or null. */
static const char *change_default(struct planner *planner, const struct variable *param,
                                  const struct param_value *value)
{
    struct arena *arena = planner->arena;
    const struct item *item =
        param->item ? param->item : line_of_setting(planner->model, param->name);
    if (!item || item->where.source->is_prelude)
        return arena_format(arena, "'%s' has no line of its own in the script", param->name);
    const struct value_change change = change_of(planner->model, param, value);
    if (item->value ? change_expression(arena, item->value, &change, &planner->splices)
                    : change_property(arena, item, &change, &planner->splices))
        return NULL;
    return arena_format(arena,
                        "'%s' is not a plain value at %s:%u, and what is there would be lost",
                        param->name, item->where.source->path, position_of(item->where).line);
}

/* Children may each declare a param of the name. As a host sets them together, so does this. */
static void change_namesakes(struct planner *planner, const struct param_value *value)
{
    const uint32_t first = planner->splices.count;
    const char *refusal = NULL;
    for (uint32_t i = 0; !refusal && i < planner->model->variables.count; i++) {
        const struct variable *param = planner->model->variables.items[i];
        if (param->member.kind == MOTE_MEMBER_PARAM && !param->member.capacity &&
            param->member.type <= MOTE_TYPE_VEC4 && strcmp(param->name, value->name) == 0)
            refusal = change_default(planner, param, value);
    }
    if (refusal) {
        planner->splices.count = first;
        PUSH(planner->arena, planner->result.refusals, refusal);
    }
    planner->result.param_count += planner->splices.count > first;
}

/* ---- From splices to files ------------------------------------------------------------------- */

static bool is_as_read(struct arena *arena, const struct source *source, struct contents contents)
{
    if (contents.failure)
        return false;
    const struct source *now = source_create(arena, source->path, contents.bytes, contents.size);
    return now->size == source->size && memcmp(now->text, source->text, source->size) == 0;
}

static void edit_script(struct planner *planner, const struct source *source)
{
    struct arena *arena = planner->arena;
    const char *full_path = source->script->full_path;
    for (uint32_t i = 0; i < planner->result.scripts.count; i++)
        if (strcmp(planner->result.scripts.items[i].full_path, full_path) == 0)
            return;
    const struct contents contents = disk_read(arena, full_path, MAX_SCRIPT_BYTES);
    if (!is_as_read(arena, source, contents)) {
        planner->result.failure =
            arena_format(arena, "%s has changed since it was read", source->path);
        return;
    }
    const struct bytes edited = apply_splices(
        arena, source, (struct bytes){contents.bytes, contents.size}, planner->splices);
    PUSH(arena, planner->result.scripts,
         ((struct edited_script){arena_string(arena, source->path), arena_string(arena, full_path),
                                 edited.start, edited.size}));
}

static void plan(struct task *task)
{
    struct planner *planner = task->argument;
    planner->arena->escape = &task->arena;
    const struct item *definition = find_system(task, planner->system);
    struct lowered_system lowered;
    const bool is_valid = definition && compile_kernels(task, definition, &lowered);
    /* These came with the system's program, and should not come twice. */
    task->diagnostics = (struct diagnostics){.arena = &task->arena};
    if (!is_valid) {
        planner->result.failure = "the script has errors";
        return;
    }
    planner->model = lowered.model;
    for (size_t i = 0; i < planner->count; i++)
        change_namesakes(planner, &planner->values[i]);
    for (uint32_t i = 0; !planner->result.failure && i < planner->splices.count; i++)
        edit_script(planner, planner->splices.items[i].where.source);
}

struct write_back plan_write_back(mote_library *library, const char *system,
                                  const struct param_value *values, size_t count,
                                  struct arena *arena)
{
    struct planner planner = {system, values, count, .arena = arena};
    struct arena *escape = arena->escape;
    const mote_status status = library_run(library, plan, &planner);
    arena->escape = escape;
    if (status == MOTE_ERROR_MEMORY)
        planner.result.failure = "out of memory";
    return planner.result.failure ? (struct write_back){.failure = planner.result.failure}
                                  : planner.result;
}
