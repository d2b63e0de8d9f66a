#include "compiler/library/preview.h"

#include "compiler/library/library.h"
#include "compiler/mesh/meshes.h"
#include "compiler/particle/model.h"
#include "compiler/system/preview_block.h"
#include "runtime/program/version.h"

/* The block's problems were reported when the system was checked. */
static struct preview_block block_of(struct task *task, const struct lowered_system *lowered)
{
    const struct item *block = lowered->model->scopes.items[0]->system->preview;
    return block ? read_preview_block(&(struct diagnostics){.arena = &task->arena}, block)
                 : (struct preview_block){0};
}

void check_preview_scene(struct task *task, const struct lowered_system *lowered)
{
    const struct word scene = block_of(task, lowered).scene;
    if (!scene.text || !task->library->decode_mesh)
        return;
    struct compilation compilation = begin_compilation(task);
    find_mesh(&compilation, &scene);
}

static void add_scene(struct compilation *compilation, const struct word *name,
                      mote_preview *preview)
{
    struct file file;
    const bool is_file = !workspace_find(compilation->workspace, DEFINITION_MESH, name) &&
                         workspace_read(compilation->workspace, name, compilation->arena, &file);
    preview->scene = arena_string(compilation->lasting, is_file ? file.path : name->text);
    const struct surface *surface = find_mesh(compilation, name);
    preview->scene_mesh = surface ? &surface->mesh : NULL;
}

struct preview_request {
    const char *system;
    const mote_preview *preview;
};

static void describe_preview(struct task *task)
{
    struct preview_request *request = task->argument;
    const struct item *definition = find_system(task, request->system);
    if (!definition)
        return;
    struct lowered_system lowered;
    const bool is_valid = compile_kernels(task, definition, &lowered);
    /* These come with the system's program, and should not come twice. */
    task->diagnostics = (struct diagnostics){.arena = &task->arena};
    if (!is_valid)
        return;

    struct compilation compilation = begin_compilation(task);
    struct preview_block block = block_of(task, &lowered);
    if (block.scene.text)
        add_scene(&compilation, &block.scene, &block.values);
    request->preview = arena_copy(compilation.lasting, &block.values, 1, sizeof block.values);
    version_release(task->library->previewed);
    task->library->previewed = version_retain(task->version);
}

const mote_preview *mote_library_preview(mote_library *library, const char *system)
{
    struct preview_request request = {.system = system};
    if (!library || !system ||
        library_run(library, describe_preview, &request) == MOTE_ERROR_MEMORY)
        return NULL;
    return request.preview;
}
