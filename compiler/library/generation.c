/* Builds a generation from the host's requests, and swaps it in. */
#include "compiler/library/library.h"

void perform_request(struct task *task, const struct request *request)
{
    struct workspace *workspace = task->generation->workspace;
    if (request->kind == REQUEST_SEARCH_PATH)
        workspace_add_path(workspace, request->path);
    else if (!workspace_load(workspace, request->path, request->kind == REQUEST_PATH,
                             &task->diagnostics))
        task->status = MOTE_ERROR_FILE;
}

/* The texts come first, since any script may import any of them. */
static void create_workspace(struct task *task)
{
    struct generation *generation = task->generation;
    generation->workspace = workspace_create(&generation->arena, &task->library->files);
    for (const struct request *request = task->library->requests; request; request = request->next)
        if (request->kind == REQUEST_TEXT)
            workspace_add_text(generation->workspace, request->path, request->text, request->size);
}

static void repeat_request(struct task *task)
{
    perform_request(task, task->argument);
}

struct update {
    const struct use *use;
    bool files_may_be_in_flux;
};

static bool carry_result_over(struct task *task, const struct use *use, const struct item *system)
{
    struct workspace *workspace = task->generation->workspace;
    const struct result *old = &task->library->current->results.items[use->index];
    if (old->fingerprint != workspace_fingerprint(workspace, system))
        return false;
    struct trace *trace = NEW(&task->arena, struct trace);
    trace->arena = &task->arena;
    workspace_trace(workspace, trace);
    if (!workspace_agrees(workspace, &old->trace))
        return false;
    keep_result(task, use, old);
    queue_add(task->queue, old->diagnostics);
    return true;
}

/* A fresh load forgives these, but a running effect is not traded for one that has them. */
static const char *find_flaw(struct wholeness running, struct wholeness next)
{
    if (next.is_cut_short && !running.is_cut_short)
        return "its script stops before the last '}'";
    if (next.gaps > running.gaps && next.script_hash == running.script_hash)
        return "something that it used is now missing or damaged";
    return NULL;
}

static void update_use(struct task *task)
{
    const struct update *update = task->argument;
    const struct use *use = update->use;
    const struct item *system = workspace_system_named(task->generation->workspace, use->name);
    if (!system) {
        report(&task->diagnostics, (struct location){0}, WARNING_OLD_VERSION_STAYS, use->name,
               "no script defines it now");
        keep_result(task, use, &(struct result){0});
        return;
    }
    if (carry_result_over(task, use, system))
        return;

    struct result result = compile_use(task, use, system);
    const char *flaw = task->version && update->files_may_be_in_flux
                           ? find_flaw(use->running, result.wholeness)
                           : NULL;
    if (flaw) {
        report(&task->diagnostics, system->words.items[0].where, WARNING_OLD_VERSION_STAYS,
               use->name, flaw);
        result.fingerprint = 0; /* so that it is judged again */
    }
    struct result *kept = keep_result(task, use, &result);
    if (!flaw) {
        kept->version = task->version;
        task->version = NULL;
    }
}

/* False if memory ran out. */
static bool take_step(struct reload *reload, struct task task, void (*work)(struct task *task),
                      void *argument)
{
    task.argument = argument;
    const mote_status status = run_task(task, work);
    const bool is_cause = status == MOTE_ERROR_FILE && argument == reload->cause;
    if (is_cause || (status == MOTE_ERROR_SCRIPT && reload->status == MOTE_OK))
        reload->status = status;
    return status != MOTE_ERROR_MEMORY;
}

struct generation *generation_build(mote_library *library, struct reload *reload)
{
    struct generation *generation = memory_zeroed(&library->allocator, sizeof *generation);
    if (!generation)
        return NULL;
    generation->arena.allocator = generation->queue.arena.allocator = library->allocator;
    const struct task task = {library, generation,
                              .queue = reload->queue ? reload->queue : &generation->queue};

    bool has_memory = take_step(reload, task, create_workspace, NULL);
    for (struct request *request = library->requests; has_memory && request;
         request = request->next)
        has_memory = take_step(reload, task, repeat_request, request);
    for (uint32_t i = 0; has_memory && i < library->uses.count; i++)
        if (library->uses.items[i]->program)
            has_memory = take_step(reload, task, update_use,
                                   &(struct update){library->uses.items[i], !reload->cause});
    if (has_memory)
        return generation;
    generation_destroy(generation);
    return NULL;
}

struct generation *generation_adopt(mote_library *library, struct generation *generation)
{
    for (uint32_t i = 0; i < generation->results.count; i++) {
        struct result *result = &generation->results.items[i];
        struct use *use = library->uses.items[i];
        if (result->version) {
            result->version = program_publish(use->program, result->version);
            use->running = result->wholeness;
        }
    }
    struct generation *old = library->current;
    library->current = generation;
    return old;
}

void generation_release_versions(struct generation *generation)
{
    for (uint32_t i = 0; i < generation->results.count; i++) {
        version_release(generation->results.items[i].version);
        generation->results.items[i].version = NULL;
    }
}

void generation_destroy(struct generation *generation)
{
    if (!generation)
        return;
    generation_release_versions(generation);
    queue_clear(&generation->queue);
    arena_free(&generation->arena);
    memory_free(&generation->arena.allocator, generation);
}

bool mote_library_poll(mote_library *library)
{
    if (!library || !library->watcher || !os_try_lock(&library->lock))
        return false;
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
