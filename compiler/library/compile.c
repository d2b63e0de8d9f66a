#include "compiler/library/job.h"

#include "compiler/backend/description_links.h"
#include "compiler/backend/evaluator/evaluator.h"
#include "runtime/program/cpu_level.h"

static const char *keep_text(char **end, const char *text)
{
    if (!text)
        return NULL;
    const char *copy = memcpy(*end, text, strlen(text) + 1);
    *end += strlen(text) + 1;
    return copy;
}

struct compiler *compiler_create(const mote_library_desc *desc)
{
    const size_t text_size = (desc->cpu ? strlen(desc->cpu) : 0) +
                             (desc->cache_folder ? strlen(desc->cache_folder) : 0) + 2;
    struct compiler *compiler = memory_zeroed(&desc->allocator, sizeof *compiler + text_size);
    if (!compiler)
        return NULL;
    char *end = compiler->text;
    compiler->allocator = desc->allocator;
    compiler->decode_image = desc->decode_image;
    compiler->cpu = keep_text(&end, desc->cpu);
    compiler->cache_folder = keep_text(&end, desc->cache_folder);
    compiler->store = store_create(&desc->allocator);
    if (compiler->store)
        return compiler;
    memory_free(&desc->allocator, compiler);
    return NULL;
}

void compiler_destroy(struct compiler *compiler)
{
    if (!compiler)
        return;
    store_release(compiler->store);
    memory_free(&compiler->allocator, compiler);
}

/* ---- Jobs ---------------------------------------------------------------------------------- */

static void destroy_product(struct version *version)
{
    struct product *product = (struct product *)version;
    holdings_release(&product->holdings);
    os_mutex_destroy(&product->scratch_lock);
    arena_free(&product->arena);
    memory_free(&product->arena.allocator, product);
}

struct attempt {
    struct job job;
    bool (*work)(struct job *job, void *context);
    void *context;
    bool keeps_product;
};

static void attempt_job(void *context)
{
    struct attempt *attempt = context;
    attempt->keeps_product = attempt->work(&attempt->job, attempt->context);
}

struct product *run_job(struct compiler *compiler, struct workspace *workspace,
                        struct diagnostics *diagnostics,
                        bool (*work)(struct job *job, void *context), void *context)
{
    struct product *product = memory_zeroed(&compiler->allocator, sizeof *product);
    if (!product)
        arena_fail(diagnostics->arena);
    product->scratch_lock = OS_MUTEX_INIT;
    const struct arena empty = {.allocator = compiler->allocator, .escape = diagnostics->arena};
    product->arena = empty;
    product->version.destroy = destroy_product;
    atomic_init(&product->version.references, 1);
    holdings_begin(&product->holdings, compiler->store, &product->arena);

    struct attempt attempt = {.job = {.compiler = compiler, .arena = empty, .product = product},
                              .work = work,
                              .context = context};
    attempt.job.compilation = (struct compilation){&attempt.job.arena, &product->arena, diagnostics,
                                                   workspace, find_image};
    const bool had_memory = arena_try(diagnostics->arena, attempt_job, &attempt);
    arena_free(&attempt.job.arena);
    if (attempt.keeps_product)
        return product;
    destroy_product(&product->version);
    if (!had_memory)
        arena_fail(diagnostics->arena);
    return NULL;
}

const struct system *check_request(struct job *job, const struct compile_request *request)
{
    struct system *system = check_system(&job->compilation, request->system);
    for (size_t i = 0; system && i < request->exposed_count; i++)
        expose_setting(&job->compilation, system, request->exposed[i]);
    return system;
}

/* ---- Making a version ---------------------------------------------------------------------- */

static void evaluate(struct kernel_call *call)
{
    struct product *product = (struct product *)call->version;
    os_lock(&product->scratch_lock);
    ir_evaluate(&product->kernels[call->kernel], call, product->scratch);
    os_unlock(&product->scratch_lock);
}

static kernel_function *const *use_evaluator(struct product *product, const kernel_array *kernels)
{
    struct arena *arena = &product->arena;
    struct ir_function *copies = NEW_ARRAY(arena, struct ir_function, kernels->count);
    kernel_function **table = NEW_ARRAY(arena, kernel_function *, kernels->count);
    size_t scratch_size = 0;
    for (uint32_t i = 0; i < kernels->count; i++) {
        const struct ir_function *kernel = kernels->items[i];
        copies[i] = (struct ir_function){.body = kernel->body, .code = kernel->code};
        copies[i].code.items =
            arena_copy(arena, kernel->code.items, kernel->code.count, sizeof *kernel->code.items);
        table[i] = evaluate;
        if (scratch_size < ir_scratch_size(kernel))
            scratch_size = ir_scratch_size(kernel);
    }
    product->kernels = copies;
    product->scratch = NEW_ARRAY(arena, scalar, scratch_size);
    return table;
}

/* "NAME:16" asks for that many lanes, so that any CPU can test the code of the widest. */
static const char *choose_target(struct job *job, const char *cpu, struct target *target)
{
    const size_t length = strcspn(cpu, ":");
    const bool is_wide = strcmp(cpu + length, ":16") == 0;
    const char *complaint = target_choose(
        &job->arena, NULL, is_wide ? arena_text(&job->arena, cpu, length) : cpu, target);
    target->width = is_wide ? MAX_LANES : 0;
    if (!complaint && target->levels > 1U << cpu_level())
        return arena_format(&job->arena, "this CPU cannot run code for '%s'", cpu);
    return complaint;
}

static kernel_function *const *make_kernels(struct job *job, const kernel_array *kernels)
{
    const char *cpu = job->compiler->cpu ? job->compiler->cpu : "native";
    if (strcmp(cpu, "evaluator") == 0)
        return use_evaluator(job->product, kernels);
    struct code_request request = {.cache_folder = job->compiler->cache_folder,
                                   .kernels = kernels->items,
                                   .count = kernels->count};
    const char *complaint = choose_target(job, cpu, &request.target);
    kernel_function *const *table =
        complaint ? NULL : hold_code(&job->product->holdings, &job->arena, &request, &complaint);
    if (!table)
        report(job->compilation.diagnostics, (struct location){0}, ERROR_BACK_END, complaint);
    return table;
}

struct versioning {
    const struct compile_request *request;
    bool is_unchanged;
};

static bool make_version(struct job *job, void *context)
{
    struct versioning *versioning = context;
    struct compilation *compilation = &job->compilation;
    struct version *version = &job->product->version;
    const struct version *previous = versioning->request->previous;
    const size_t errors = compilation->diagnostics->errors;
    const struct system *system = check_request(job, versioning->request);
    struct lowered_system lowered;
    if (!system || !lower_system(compilation, system, false, &lowered) ||
        compilation->diagnostics->errors != errors)
        return false;
    version->key = hash_description(0, lowered.description);
    for (uint32_t i = 0; i < lowered.kernels.count; i++)
        version->key = ir_hash(version->key, lowered.kernels.items[i]);
    versioning->is_unchanged = previous && previous->key == version->key;
    if (versioning->is_unchanged ||
        (previous && !lower_system(compilation, system, true, &lowered)))
        return false;
    version->description = lowered.description;
    version->kernels = make_kernels(job, &lowered.kernels);
    return version->kernels != NULL;
}

struct version *compile_system(struct compiler *compiler, struct workspace *workspace,
                               const struct compile_request *request,
                               struct diagnostics *diagnostics)
{
    const double start = os_seconds();
    struct versioning versioning = {.request = request};
    struct product *product = run_job(compiler, workspace, diagnostics, make_version, &versioning);
    if (!product)
        return versioning.is_unchanged ? version_retain((struct version *)request->previous) : NULL;
    product->version.compile_seconds = os_seconds() - start;
    return &product->version;
}

/* ---- Checking ------------------------------------------------------------------------------ */

static bool check_only(struct job *job, void *context)
{
    const struct system *system = check_request(job, context);
    if (system)
        lower_system(&job->compilation, system, false, &(struct lowered_system){0});
    return false;
}

void check_system_only(struct compiler *compiler, struct workspace *workspace,
                       const struct compile_request *request, struct diagnostics *diagnostics)
{
    struct compile_request copy = *request;
    run_job(compiler, workspace, diagnostics, check_only, &copy);
}

static bool check_alone(struct job *job, void *context)
{
    const struct item *definition = *(const struct item **)context;
    struct compilation *compilation = &job->compilation;
    if (definition->kind != ITEM_OBJECT)
        lower_definition(compilation, check_type_alone(compilation, NULL), definition);
    else if (!word_is(&definition->name, "image"))
        lower_system(compilation, check_type_alone(compilation, definition), false,
                     &(struct lowered_system){0});
    else
        find_image(compilation, &definition->words.items[0]);
    return false;
}

void check_definition(struct compiler *compiler, struct workspace *workspace,
                      const struct item *definition, struct diagnostics *diagnostics)
{
    if (!definition->is_broken && (definition->kind != ITEM_OBJECT || definition->words.count))
        run_job(compiler, workspace, diagnostics, check_alone, (void *)&definition);
}
