#include "compiler/library/generation.h"

#include "compiler/library/compile.h"
#include "compiler/library/library.h"
#include "compiler/workspace/script.h"
#include "runtime/program/version.h"

/* How compiling one program went. It is valid for as long as its fingerprint and trace hold. */
struct compile_result {
    uint64_t fingerprint;
    struct trace trace;
    diagnostic_array diagnostics;
    struct integrity integrity;
    struct version *version; /* to be published; after that, the one that it replaced */
};

void generation_load(struct task *task, const struct load_request *request)
{
    struct workspace *workspace = task->generation->workspace;
    if (request->kind == REQUEST_SEARCH_PATH)
        workspace_add_path(workspace, request->path);
    else if (!workspace_load(workspace, request->path, request->kind == REQUEST_PATH,
                             &task->diagnostics))
        task->status = MOTE_ERROR_FILE;
}

/* ---- Programs ---- */

static uint32_t count_missing(diagnostic_array diagnostics)
{
    static const char *const ids[] = {"missing-material", "empty-material", "broken-material",
                                      "missing-image",    "damaged-image",  "missing-parent",
                                      "missing-variable", "missing-brace",  NULL};
    uint32_t count = 0;
    for (uint32_t i = 0; i < diagnostics.count; i++)
        count += is_among(ids, diagnostics.items[i].id);
    return count;
}

static struct trace *begin_trace(struct task *task)
{
    struct trace *trace = NEW(&task->arena, struct trace);
    trace->arena = &task->arena;
    workspace_trace(task->generation->workspace, trace);
    return trace;
}

/* All of the result, its version included, lasts only as long as the task. */
static struct compile_result compile_program(struct task *task, const struct program_entry *entry,
                                             const struct item *system)
{
    struct workspace *workspace = task->generation->workspace;
    const struct trace *trace = begin_trace(task);
    struct version *version =
        compile_version(task, system, entry->program ? atomic_load(&entry->program->newest) : NULL);
    workspace_trace(workspace, NULL);
    const diagnostic_array diagnostics = lay_out_diagnostics(&task->arena, &task->diagnostics);
    const struct script *script = script_of(system->where);
    const struct integrity integrity = {script->hash, count_missing(diagnostics),
                                        script->tree.is_cut_short};
    return (struct compile_result){workspace_fingerprint(workspace, system), *trace, diagnostics,
                                   integrity, version};
}

/* Returns a copy in the generation, without a version. */
static struct compile_result *keep_result(struct generation *generation, uint32_t index,
                                          struct compile_result result)
{
    while (generation->results.count <= index)
        PUSH(&generation->arena, generation->results, (struct compile_result){0});
    result.trace = trace_copy(&generation->arena, &result.trace);
    result.diagnostics = copy_diagnostics(&generation->arena, result.diagnostics);
    result.version = NULL;
    generation->results.items[index] = result;
    return &generation->results.items[index];
}

void generation_compile(struct task *task, struct program_entry *entry, const struct item *system)
{
    const struct compile_result result = compile_program(task, entry, system);
    if (!result.version)
        return;
    keep_result(task->generation, entry->index, result);
    entry->integrity = result.integrity;
    entry->program = program_create(&task->library->allocator, result.version);
    if (!entry->program)
        arena_fail(&task->arena);
    version_retain(result.version);
    entry->program->library = task->library;
    entry->program->make_adopter = make_adopter;
    entry->origin = (struct program_origin){task->generation, system};
    task->generation->references++;
}

/* ---- Reloading ---- */

/* The texts come first, since any script may import any of them. */
static void create_workspace(struct task *task)
{
    struct generation *generation = task->generation;
    generation->workspace = workspace_create(&generation->arena, &task->library->files);
    for (const struct load_request *request = task->library->requests; request;
         request = request->next)
        if (request->kind == REQUEST_TEXT)
            workspace_add_text(generation->workspace, request->path, request->text, request->size);
}

static void repeat_request(struct task *task)
{
    generation_load(task, task->argument);
}

static bool reuse_result(struct task *task, const struct program_entry *entry,
                         const struct item *system)
{
    struct workspace *workspace = task->generation->workspace;
    const struct compile_result *old = &task->library->current->results.items[entry->index];
    if (old->fingerprint != workspace_fingerprint(workspace, system))
        return false;
    begin_trace(task);
    if (!workspace_agrees(workspace, &old->trace))
        return false;
    keep_result(task->generation, entry->index, *old);
    queue_add(task->queue, old->diagnostics);
    return true;
}

/* Signs of a save in progress. A first load accepts them, but a running effect does not. */
static const char *find_flaw(struct integrity running, struct integrity next)
{
    if (next.is_cut_short && !running.is_cut_short)
        return "its script stops before the last '}'";
    if (next.missing > running.missing && next.script_hash == running.script_hash)
        return "something that it used is now missing or damaged";
    return NULL;
}

static void update_program(struct task *task)
{
    const struct program_entry *entry = task->argument;
    const struct item *system = workspace_system_named(task->generation->workspace, entry->name);
    if (!system) {
        report(&task->diagnostics, (struct location){0}, WARNING_OLD_VERSION_STAYS, entry->name,
               "no script defines it now");
        keep_result(task->generation, entry->index, (struct compile_result){0});
        return;
    }
    if (reuse_result(task, entry, system))
        return;

    struct compile_result result = compile_program(task, entry, system);
    const char *flaw = result.version && task->generation->may_be_half_saved
                           ? find_flaw(entry->integrity, result.integrity)
                           : NULL;
    if (flaw) {
        report(&task->diagnostics, system->words.items[0].where, WARNING_OLD_VERSION_STAYS,
               entry->name, flaw);
        result.fingerprint = 0; /* so that the next reload compiles it again */
    }
    struct compile_result *kept = keep_result(task->generation, entry->index, result);
    if (result.version && !flaw)
        kept->version = version_retain(result.version);
}

/* False if memory ran out. */
static bool run_step(struct reload *reload, struct task task, task_function *work, void *argument)
{
    task.work = work;
    task.argument = argument;
    const mote_status status = run_task(task);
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
    generation->queue.keeps_notes = library->gives_notes;
    generation->references = 1;
    generation->may_be_half_saved = !reload->cause;
    const struct task task = {library, generation,
                              .queue = reload->queue ? reload->queue : &generation->queue};

    bool has_memory = run_step(reload, task, create_workspace, NULL);
    for (struct load_request *request = library->requests; has_memory && request;
         request = request->next)
        has_memory = run_step(reload, task, repeat_request, request);
    for (uint32_t i = 0; has_memory && i < library->programs.count; i++)
        if (library->programs.items[i]->program)
            has_memory = run_step(reload, task, update_program, library->programs.items[i]);
    if (has_memory)
        return generation;
    generation_destroy(generation);
    return NULL;
}

struct generation *generation_adopt(mote_library *library, struct generation *generation)
{
    for (uint32_t i = 0; i < generation->results.count; i++) {
        struct compile_result *result = &generation->results.items[i];
        struct program_entry *entry = library->programs.items[i];
        if (result->version) {
            result->version = program_publish(entry->program, result->version);
            entry->integrity = result->integrity;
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
    generation_release(generation);
}

void generation_release(struct generation *generation)
{
    if (!generation || --generation->references > 0)
        return;
    arena_free(&generation->arena);
    memory_free(&generation->arena.allocator, generation);
}
