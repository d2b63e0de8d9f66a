/* Creates a library, and loads scripts into it. */
#include "compiler/library/library.h"

#include "base/float_mode.h"
#include "compiler/image/asset_store.h"
#include "compiler/library/watcher.h"
#include "runtime/program/version.h"

#include <stdio.h>

struct creation {
    mote_library *library;
    const mote_library_desc *desc;
};

static void create_backends(void *context)
{
    const struct creation *creation = context;
    choose_backends(&creation->library->backends, &creation->library->arena, creation->desc);
}

mote_library *mote_library_create_sized(const mote_library_desc *desc, size_t desc_size)
{
    ENTER_FLOAT_MODE(mote_library *, mote_library_create_sized(desc, desc_size));
    mote_library_desc full;
    read_desc(&full, sizeof full, desc, desc_size);
    mote_library *library = memory_zeroed(&full.allocator, sizeof *library);
    if (!library)
        return NULL;
    library->lock = OS_MUTEX_INIT;
    library->allocator = library->arena.allocator = library->queue.arena.allocator = full.allocator;
    library->files = full.files;
    library->gives_notes = library->queue.keeps_notes = full.notes;
    library->is_for_gpu = full.gpu;
    library->decode_image = full.decode_image;
    library->decode_mesh = full.decode_mesh;
    library->assets = asset_store_create(&full.allocator);
    if (library->assets &&
        arena_try(&library->arena, create_backends, &(struct creation){library, &full}))
        library->current = generation_build(library, &(struct reload){0});
    if (library->current && (!full.watch || watcher_start(library)))
        return library;
    mote_library_destroy(library);
    return NULL;
}

void mote_library_destroy(mote_library *library)
{
    if (!library)
        return;
    watcher_stop(library);
    release_all_origins(library);
    version_release(library->previewed);
    generation_destroy(library->retired);
    generation_destroy(library->pending);
    generation_destroy(library->current);
    for (uint32_t i = 0; i < library->programs.count; i++)
        program_release(library->programs.items[i]->program);
    for (struct load_request *request; (request = library->requests);) {
        library->requests = request->next;
        memory_free(&library->allocator, request);
    }
    asset_store_destroy(library->assets);
    destroy_backends(&library->backends);
    arena_free(&library->arena);
    queue_clear(&library->queue);
    os_mutex_destroy(&library->lock);
    memory_free(&library->allocator, library->output);
    memory_free(&library->allocator, library);
}

/* ---- Tasks ---- */

mote_status library_run_locked(mote_library *library, task_function *work, void *argument)
{
    const mote_status status = run_task(
        (struct task){library, library->current, &library->queue, work, .argument = argument});
    watcher_catch_up(library);
    return status;
}

mote_status library_run(mote_library *library, task_function *work, void *argument)
{
    os_lock(&library->lock);
    const mote_status status = library_run_locked(library, work, argument);
    os_unlock(&library->lock);
    return status;
}

void library_discard_pending(mote_library *library)
{
    if (!library->pending)
        return;
    generation_destroy(library->pending);
    library->pending = NULL;
    library->is_stale = true;
    watcher_wake(library);
}

/* ---- Loading ---- */

/* A relative path is made absolute, so that reloading survives a change of the current folder. */
static struct load_request *new_request(const mote_library *library, enum request_kind kind,
                                        const char *path, const char *text, size_t size)
{
    char folder[OS_MAX_PATH];
    const bool is_on_disk = !library->files.read;
    const bool is_relative =
        is_on_disk && path[0] && !os_root_length(path) && os_resolve_path(".", folder);
    const size_t base = is_relative ? strlen(folder) + 1 : 0;
    const size_t path_size = base + strlen(path) + 1;
    const size_t kept = size <= MAX_SCRIPT_BYTES ? size : 0;
    struct load_request *request =
        memory_resize(&library->allocator, NULL, sizeof *request + path_size + kept);
    if (!request)
        return NULL;
    char *full = (char *)(request + 1);
    (void)snprintf(full, path_size, "%s%s%s", base ? folder : "", base ? "/" : "", path);
    if (is_on_disk)
        os_use_slashes(full);
    if (kept)
        memcpy(full + path_size, text, kept);
    *request = (struct load_request){kind, {full + base, full}, full + path_size, size, NULL};
    return request;
}

/* The link to the earlier request that this one repeats, or else the last link. */
static struct load_request **place_for(mote_library *library, const struct load_request *request)
{
    struct load_request **link = &library->requests;
    for (; *link; link = &(*link)->next)
        if (((*link)->kind == REQUEST_SEARCH_PATH) == (request->kind == REQUEST_SEARCH_PATH) &&
            strcmp((*link)->path.full, request->path.full) == 0)
            break;
    return link;
}

struct addition {
    const struct load_request *request;
    bool needs_reload;
};

static void add_to_current(struct task *task)
{
    struct addition *addition = task->argument;
    const struct load_request *request = addition->request;
    struct workspace *workspace = task->generation->workspace;
    if (request->kind == REQUEST_TEXT) {
        if ((addition->needs_reload = workspace_has_sought(workspace, request->path)))
            return;
        workspace_add_text(workspace, request->path, request->text, request->size);
    }
    task->generation->types.count = 0;
    const uint32_t displaced = workspace_displaced_systems(workspace);
    generation_load(task, request);
    /* A program may have been made from a system that has just lost its name. */
    addition->needs_reload =
        workspace_displaced_systems(workspace) > displaced && task->library->programs.count > 0;
}

static mote_status reload_now(mote_library *library, const struct load_request *cause)
{
    struct reload reload = {.cause = cause, .queue = &library->queue};
    struct generation *generation = generation_build(library, &reload);
    if (!generation)
        return MOTE_ERROR_MEMORY;
    generation_destroy(generation_adopt(library, generation));
    generation_release_versions(generation);
    release_replaced_origins(library);
    watcher_wake(library);
    return reload.status;
}

static mote_status carry_out(mote_library *library, const struct load_request *request,
                             bool is_repeat)
{
    library_discard_pending(library);
    if (is_repeat)
        return request->kind == REQUEST_SEARCH_PATH ? MOTE_OK : reload_now(library, request);
    const struct workspace_mark mark = workspace_mark(library->current->workspace);
    struct addition addition = {.request = request};
    const mote_status status = library_run_locked(library, add_to_current, &addition);
    if (status == MOTE_ERROR_MEMORY)
        workspace_undo(library->current->workspace, mark);
    return status == MOTE_OK && addition.needs_reload ? reload_now(library, request) : status;
}

static mote_status submit(mote_library *library, enum request_kind kind, const char *path,
                          const char *text, size_t size)
{
    if (!library || !path || (!text && size > 0))
        return MOTE_ERROR_ARGUMENT;
    struct load_request *request = new_request(library, kind, path, text, size);
    if (!request)
        return MOTE_ERROR_MEMORY;

    os_lock(&library->lock);
    struct load_request **link = place_for(library, request);
    struct load_request *earlier = *link;
    request->next = earlier ? earlier->next : NULL;
    *link = request;
    const mote_status status = carry_out(library, request, earlier != NULL);
    if (status == MOTE_ERROR_MEMORY)
        *link = earlier;
    os_unlock(&library->lock);
    memory_free(&library->allocator, status == MOTE_ERROR_MEMORY ? request : earlier);
    return status;
}

mote_status mote_library_add_path(mote_library *library, const char *folder)
{
    return submit(library, REQUEST_SEARCH_PATH, folder, NULL, 0);
}

mote_status mote_library_load(mote_library *library, const char *path)
{
    return submit(library, REQUEST_PATH, path, NULL, 0);
}

mote_status mote_library_load_text(mote_library *library, const char *name, const char *text,
                                   size_t size)
{
    return submit(library, REQUEST_TEXT, name, text, size);
}

bool mote_library_poll(mote_library *library)
{
    ENTER_FLOAT_MODE(bool, mote_library_poll(library));
    if (!library || !library->watcher || !os_try_lock(&library->lock))
        return false;
    watcher_poll(library);
    struct generation *pending = library->pending;
    if (pending) {
        library->pending = NULL;
        library->retired = generation_adopt(library, pending);
        /* The old diagnostics leave with the old generation, whose own queue is empty. */
        const struct queue empty = library->retired->queue;
        library->retired->queue = library->queue;
        library->queue = pending->queue;
        pending->queue = empty;
        watcher_wake(library);
    }
    os_unlock(&library->lock);
    return pending != NULL;
}

/* ---- What is loaded ---- */

const char *mote_library_system(const mote_library *library, size_t index)
{
    const struct item *system =
        library ? workspace_system(library->current->workspace, index) : NULL;
    return system ? system->words.items[0].text : NULL;
}

bool mote_library_system_is_optional(const mote_library *library, size_t index)
{
    const struct workspace *workspace = library ? library->current->workspace : NULL;
    const struct item *system = workspace ? workspace_system(workspace, index) : NULL;
    return system && workspace_system_is_optional(workspace, system);
}

const char *mote_library_file(const mote_library *library, size_t index)
{
    return library ? workspace_file(library->current->workspace, index) : NULL;
}

const mote_diagnostic *mote_library_next_diagnostic(mote_library *library)
{
    return library ? queue_take(&library->queue) : NULL;
}
