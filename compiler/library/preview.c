/* Tells tools what a system's `preview` block says. */
#include "compiler/library/compile.h"
#include "compiler/library/library.h"
#include "compiler/system/preview_block.h"

struct preview_request {
    const char *system;
    const mote_preview *preview;
};

/* The diagnostics are dropped, since they come with the system's program. Null after an error. */
static const struct system *check_quietly(struct task *task, const struct item *definition)
{
    struct compilation compilation = {&task->arena, &task->arena, &task->diagnostics,
                                      .workspace = task->generation->workspace};
    const bool is_valid = compile_kernels(task, definition, &(struct lowered_system){0});
    const struct system *system = is_valid ? check_system(&compilation, definition) : NULL;
    task->diagnostics = (struct diagnostics){.arena = &task->arena};
    return system;
}

static const char *find_scene(struct task *task, const struct word *name)
{
    struct file file;
    if (workspace_read(task->generation->workspace, name, &task->arena, &file))
        return arena_string(&task->generation->arena, file.path);
    report(&task->diagnostics, name->where, ERROR_UNKNOWN_NAME, "mesh", name->text);
    return NULL;
}

static void describe_preview(struct task *task)
{
    struct preview_request *request = task->argument;
    const struct item *definition = find_system(task, request->system);
    const struct system *system = definition ? check_quietly(task, definition) : NULL;
    if (!system)
        return;
    struct preview_block block = {0};
    if (system->preview)
        block = read_preview_block(&(struct diagnostics){.arena = &task->arena}, system->preview);
    if (block.scene.text)
        block.values.scene = find_scene(task, &block.scene);
    request->preview = arena_copy(&task->generation->arena, &block.values, 1, sizeof block.values);
}

const mote_preview *mote_library_preview(mote_library *library, const char *system)
{
    struct preview_request request = {.system = system};
    if (!library || !system || library_run(library, describe_preview, &request) != MOTE_OK)
        return NULL;
    return request.preview;
}
