#include "compiler/library/check.h"

#include "compiler/library/compile.h"
#include "compiler/library/library.h"
#include "compiler/library/preview.h"

enum { MAX_FAILED_CHECKS = 40 };

void check_item(struct task *task, const struct item *item)
{
    struct lowered_system lowered;
    if (item->kind != ITEM_OBJECT || !word_is(&item->name, "particle_system"))
        check_definition(task, item);
    else if (compile_kernels(task, item, &lowered))
        check_preview_scene(task, &lowered);
}

static void check_named(struct task *task)
{
    const struct item *system = find_system(task, task->argument);
    if (system)
        check_item(task, system);
}

static void check_listed(struct task *task)
{
    const struct item *system = workspace_system_named(task->generation->workspace, task->argument);
    task->diagnostics.demotes = workspace_system_is_optional(task->generation->workspace, system);
    check_item(task, system);
}

static void check_unused(struct task *task)
{
    const struct definition *definition = task->argument;
    task->diagnostics.demotes = is_in_optional_script(definition->item->where);
    check_definition(task, definition->item);
}

bool needs_own_check(const struct definition *definition)
{
    return !definition->is_used && definition->kind <= DEFINITION_MESH &&
           !definition->item->is_broken;
}

static void report_too_many(struct task *task)
{
    report(&task->diagnostics, (struct location){0}, ERROR_TOO_MANY);
}

struct check_progress {
    mote_status status;
    unsigned failures;
};

/* Each check has a task to itself, so that memory does not pile up. False to stop checking. */
static bool check_one(mote_library *library, task_function *check, void *subject,
                      struct check_progress *progress)
{
    mote_status status = library_run_locked(library, check, subject);
    if (status == MOTE_ERROR_SCRIPT && ++progress->failures == MAX_FAILED_CHECKS)
        status = library_run_locked(library, report_too_many, NULL);
    if (status != MOTE_OK)
        progress->status = status;
    return status != MOTE_ERROR_MEMORY && progress->failures < MAX_FAILED_CHECKS;
}

/* Checks either the optional systems and definitions or all the others. False to stop checking. */
static bool check_all(mote_library *library, bool optional, struct check_progress *progress)
{
    const struct workspace *workspace = library->current->workspace;
    const struct item *system;
    for (size_t i = 0; (system = workspace_system(workspace, i)); i++)
        if (workspace_system_is_optional(workspace, system) == optional &&
            !check_one(library, check_listed, (void *)system->words.items[0].text, progress))
            return false;
    struct definition *definition;
    for (size_t i = 0; (definition = workspace_definition(workspace, i)); i++)
        if (is_in_optional_script(definition->item->where) == optional &&
            needs_own_check(definition) && !check_one(library, check_unused, definition, progress))
            return false;
    return true;
}

/* Optional scripts come last. If they came first, a fault in a definition that only they use would
 * be reported as a mere note. */
static mote_status check_everything(mote_library *library)
{
    struct check_progress progress = {0};
    if (check_all(library, false, &progress))
        check_all(library, true, &progress);
    return progress.status;
}

mote_status mote_library_check(mote_library *library, const char *system)
{
    if (!library)
        return MOTE_ERROR_ARGUMENT;
    if (system)
        return library_run(library, check_named, (void *)system);
    os_lock(&library->lock);
    const mote_status status = check_everything(library);
    os_unlock(&library->lock);
    return status;
}
