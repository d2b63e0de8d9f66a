/* Compiling and checking a library's systems. */
#include "compiler/library/library.h"

enum { MAX_FAILED_CHECKS = 40 };

static const struct item *find_system(struct task *task, const char *name)
{
    const struct workspace *workspace = task->generation->workspace;
    const struct item *system = workspace_system_named(workspace, name);
    if (system)
        return system;
    struct suggestion suggestion = {.wanted = name};
    for (size_t i = 0; (system = workspace_system(workspace, i)); i++)
        suggestion_offer(&suggestion, system->words.items[0].text);
    report(&task->diagnostics, (struct location){0}, ERROR_NO_SUCH_SYSTEM, name);
    hint_suggestion(&task->diagnostics, &suggestion);
    task->status = MOTE_ERROR_NOT_FOUND;
    return NULL;
}

static struct use *use_named(const mote_library *library, const char *name)
{
    return (struct use *)table_get(&library->use_names, name);
}

static struct use *begin_use(mote_library *library, const char *name)
{
    struct use *use = use_named(library, name);
    if (use)
        return use;
    use = NEW(&library->arena, struct use);
    use->name = arena_text(&library->arena, name, strlen(name));
    use->index = library->uses.count;
    PUSH(&library->arena, library->uses, use);
    table_put(&library->arena, &library->use_names, use->name, use);
    return use;
}

static struct compile_request request_for(const mote_library *library, const struct item *system)
{
    const struct use *use = use_named(library, system->words.items[0].text);
    return (struct compile_request){.system = system,
                                    .exposed = use ? use->exposed.items : NULL,
                                    .exposed_count = use ? use->exposed.count : 0};
}

/* ---- Programs ---- */

static uint32_t count_gaps(laid_out_array diagnostics)
{
    static const char *const gaps[] = {"missing-material", "empty-material", "broken-material",
                                       "missing-image",    "damaged-image",  "missing-parent",
                                       "missing-variable", "missing-brace"};
    uint32_t count = 0;
    for (uint32_t i = 0; i < diagnostics.count; i++)
        for (size_t j = 0; j < COUNT_OF(gaps); j++)
            count += strcmp(diagnostics.items[i].id, gaps[j]) == 0;
    return count;
}

struct result compile_use(struct task *task, const struct use *use, const struct item *system)
{
    struct workspace *workspace = task->generation->workspace;
    struct compile_request request = request_for(task->library, system);
    request.previous = use->program ? atomic_load(&use->program->newest) : NULL;

    struct trace *trace = NEW(&task->arena, struct trace);
    trace->arena = &task->arena;
    workspace_trace(workspace, trace);
    task->version =
        compile_system(task->library->compiler, workspace, &request, &task->diagnostics);
    workspace_trace(workspace, NULL);

    struct result result = {workspace_fingerprint(workspace, system), *trace,
                            .diagnostics = lay_out_all(&task->arena, &task->diagnostics)};
    result.wholeness = (struct wholeness){script_text_hash(system), count_gaps(result.diagnostics),
                                          script_is_cut_short(system)};
    return result;
}

struct result *keep_result(struct task *task, const struct use *use, const struct result *result)
{
    struct generation *generation = task->generation;
    while (generation->results.count <= use->index)
        PUSH(&generation->arena, generation->results, (struct result){0});
    struct result copy = *result;
    copy.trace = trace_copy(&generation->arena, &result->trace);
    copy.diagnostics = copy_laid_out(&generation->arena, result->diagnostics);
    copy.version = NULL;
    generation->results.items[use->index] = copy;
    return &generation->results.items[use->index];
}

static void make_program(struct task *task)
{
    mote_library *library = task->library;
    const struct item *system = find_system(task, task->argument);
    if (!system)
        return;
    struct use *use = begin_use(library, task->argument);
    const struct result result = compile_use(task, use, system);
    if (!task->version)
        return;
    keep_result(task, use, &result);
    use->running = result.wholeness;
    use->program = program_create(&library->allocator, task->version);
    if (!use->program)
        arena_fail(&task->arena);
    task->version = NULL;
    outdate_pending(library);
}

mote_program *mote_library_program(mote_library *library, const char *system)
{
    if (!library || !system)
        return NULL;
    const struct use *use = use_named(library, system);
    if (!use || !use->program)
        run_locked(library, make_program, (void *)system);
    use = use_named(library, system);
    return use ? use->program : NULL;
}

struct exposure {
    const char *system, *setting;
};

static void expose(struct task *task)
{
    const struct exposure *exposure = task->argument;
    struct arena *arena = &task->library->arena;
    if (!find_system(task, exposure->system))
        return;
    struct use *use = begin_use(task->library, exposure->system);
    for (uint32_t i = 0; i < use->exposed.count; i++)
        if (strcmp(use->exposed.items[i], exposure->setting) == 0)
            return;
    if (use->program) {
        report(&task->diagnostics, (struct location){0}, ERROR_LATE_EXPOSURE, use->name,
               exposure->setting);
        hint(&task->diagnostics, "expose it before asking for the program");
        task->status = MOTE_ERROR_ARGUMENT;
        return;
    }
    PUSH(arena, use->exposed, arena_text(arena, exposure->setting, strlen(exposure->setting)));
}

mote_status mote_library_expose(mote_library *library, const char *system, const char *setting)
{
    if (!library || !system || !setting)
        return MOTE_ERROR_ARGUMENT;
    return run_locked(library, expose, &(struct exposure){system, setting});
}

/* ---- Checking ---- */

static void check_named(struct task *task)
{
    const struct item *system = find_system(task, task->argument);
    if (!system)
        return;
    const struct compile_request request = request_for(task->library, system);
    check_system_only(task->library->compiler, task->generation->workspace, &request,
                      &task->diagnostics);
}

static void check_unused(struct task *task)
{
    const struct definition *definition = task->argument;
    check_definition(task->library->compiler, task->generation->workspace, definition->item,
                     &task->diagnostics);
}

/* A definition that is used may rely on its system's names, and has been checked there. */
static bool needs_own_check(const struct definition *definition)
{
    return !definition->is_used && definition->kind <= DEFINITION_IMAGE &&
           !definition->item->is_broken && !definition->item->where.source->is_prelude;
}

static void report_too_many(struct task *task)
{
    report(&task->diagnostics, (struct location){0}, ERROR_TOO_MANY);
}

struct tally {
    mote_status status;
    unsigned failures;
    bool is_over;
};

/* Each has a task to itself, so that memory does not pile up. */
static void check_one(mote_library *library, void (*check)(struct task *task), void *subject,
                      struct tally *tally)
{
    mote_status status = run_host_task(library, check, subject);
    if (status == MOTE_ERROR_SCRIPT && ++tally->failures == MAX_FAILED_CHECKS)
        status = run_host_task(library, report_too_many, NULL);
    if (status != MOTE_OK)
        tally->status = status;
    tally->is_over = status == MOTE_ERROR_MEMORY || tally->failures == MAX_FAILED_CHECKS;
}

static mote_status check_everything(mote_library *library)
{
    const struct workspace *workspace = library->current->workspace;
    struct tally tally = {0};
    const char *name;
    for (size_t i = 0; !tally.is_over && (name = mote_library_system(library, i)); i++)
        check_one(library, check_named, (void *)name, &tally);
    struct definition *definition;
    for (size_t i = 0; !tally.is_over && (definition = workspace_definition(workspace, i)); i++)
        if (needs_own_check(definition))
            check_one(library, check_unused, definition, &tally);
    return tally.status;
}

mote_status mote_library_check(mote_library *library, const char *system)
{
    if (!library)
        return MOTE_ERROR_ARGUMENT;
    if (system)
        return run_locked(library, check_named, (void *)system);
    os_lock(&library->lock);
    const mote_status status = check_everything(library);
    os_unlock(&library->lock);
    return status;
}

/* ---- Ahead of time ---- */

struct output_order {
    mote_output_desc desc;
    char *bytes;
    size_t size;
};

static void make_output(struct task *task)
{
    struct output_order *order = task->argument;
    mote_library *library = task->library;
    struct workspace *workspace = task->generation->workspace;
    ARRAY(struct compile_request) requests = {0};
    const struct item *system;
    if (order->desc.system && (system = find_system(task, order->desc.system)))
        PUSH(&task->arena, requests, request_for(library, system));
    for (size_t i = 0; !order->desc.system && (system = workspace_system(workspace, i)); i++)
        PUSH(&task->arena, requests, request_for(library, system));
    if (requests.count == 0) {
        if (!order->desc.system)
            report(&task->diagnostics, (struct location){0}, ERROR_NO_SYSTEMS);
        task->status = MOTE_ERROR_NOT_FOUND;
        return;
    }

    struct text text = {0};
    task->status = compile_output(library->compiler, workspace, requests.items, requests.count,
                                  &order->desc, &task->diagnostics, &text);
    if (task->status != MOTE_OK)
        return;
    order->bytes = memory_zeroed(&library->allocator, text.length + 1);
    if (!order->bytes)
        arena_fail(&task->arena);
    if ((order->size = text.length))
        memcpy(order->bytes, text.bytes, text.length);
}

mote_status mote_library_output_sized(mote_library *library, const mote_output_desc *desc,
                                      size_t desc_size, mote_output *output)
{
    struct output_order order = {0};
    read_desc(&order.desc, sizeof order.desc, desc, desc_size);
    if (!library || !output || (unsigned)order.desc.format > MOTE_FORMAT_ASSEMBLY)
        return MOTE_ERROR_ARGUMENT;
    const mote_status status = run_locked(library, make_output, &order);
    memory_free(&library->allocator, status == MOTE_OK ? library->output : order.bytes);
    if (status == MOTE_OK) {
        library->output = order.bytes;
        *output = (mote_output){order.bytes, order.size};
    }
    return status;
}
