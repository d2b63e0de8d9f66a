#include "compiler/library/compile.h"

#include "base/hash.h"
#include "compiler/advice/advice.h"
#include "compiler/backend/description_links.h"
#include "compiler/image/assets.h"
#include "compiler/image/finish_materials.h"
#include "compiler/image/images.h"
#include "compiler/library/library.h"
#include "compiler/material/material.h"
#include "compiler/material/schema.h"
#include "compiler/mesh/meshes.h"
#include "compiler/system/expose.h"
#include "runtime/program/version.h"

/* A version, with all that it keeps alive. Any thread may destroy it, even after its library. */
struct compiled_version {
    struct version version;
    struct arena arena;
    stored_asset_array assets;
    struct code *code;
    struct table images, meshes; /* of a first version: what its names for them stood for */
    struct version *first;       /* of an adopter: the owner of its images and meshes */
};

static void destroy_version(struct version *version)
{
    struct compiled_version *compiled = (struct compiled_version *)version;
    code_release(compiled->code);
    for (uint32_t i = 0; i < compiled->assets.count; i++)
        stored_asset_release(compiled->assets.items[i]);
    version_release(compiled->first);
    arena_free(&compiled->arena);
    memory_free(&compiled->arena.allocator, compiled);
}

/* Made when first needed, and empty until a system has been through all the stages. */
static struct compiled_version *version_of(struct task *task)
{
    if (task->version)
        return (struct compiled_version *)task->version;
    struct compiled_version *compiled = memory_zeroed(&task->library->allocator, sizeof *compiled);
    if (!compiled)
        arena_fail(&task->arena);
    compiled->arena = (struct arena){.allocator = task->library->allocator, .escape = &task->arena};
    compiled->version.destroy = destroy_version;
    atomic_init(&compiled->version.references, 1);
    task->version = &compiled->version;
    return compiled;
}

struct compilation begin_compilation(struct task *task)
{
    const mote_library *library = task->library;
    struct compiled_version *compiled = version_of(task);
    struct asset_maker *assets = NEW(&task->arena, struct asset_maker);
    *assets = (struct asset_maker){library->assets,
                                   library->backends.chosen,
                                   library->decode_image,
                                   library->decode_mesh,
                                   .references = &compiled->assets,
                                   .skips_pixels = library->skips_pixels};
    return (struct compilation){
        &task->arena, &compiled->arena, &task->diagnostics, task->generation->workspace,
        assets,       task->is_for_gpu};
}

const struct item *find_system(struct task *task, const char *name)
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

/* Null after some errors, but not all. */
static const struct system *check(struct task *task, struct compilation *compilation,
                                  const struct item *definition)
{
    struct system *system = check_with_assets(compilation, definition);
    if (!system)
        return NULL;
    const struct program_entry *entry =
        table_get(&task->library->program_names, definition->words.items[0].text);
    for (uint32_t i = 0; entry && i < entry->exposed.count; i++)
        expose_setting(compilation, system, entry->exposed.items[i]);
    return system;
}

/* Null after an error. */
static const struct system *check_and_lower(struct task *task, struct compilation *compilation,
                                            const struct item *definition,
                                            struct lowered_system *lowered)
{
    const size_t errors = task->diagnostics.errors;
    const struct system *system = check(task, compilation, definition);
    if (!system || !lower_system(compilation, system, false, lowered) ||
        task->diagnostics.errors != errors)
        return NULL;
    if (task->library->gives_notes)
        give_advice(lowered);
    return system;
}

bool compile_kernels(struct task *task, const struct item *system, struct lowered_system *lowered)
{
    struct compilation compilation = begin_compilation(task);
    return check_and_lower(task, &compilation, system, lowered) != NULL;
}

bool compile_both_forms(struct task *task, const struct item *system, struct lowered_system *plain,
                        struct lowered_system *adopter)
{
    struct compilation compilation = begin_compilation(task);
    const struct system *checked = check_and_lower(task, &compilation, system, plain);
    compilation.diagnostics = &(struct diagnostics){.arena = &task->arena};
    if (!checked || !lower_system(&compilation, checked, true, adopter))
        *adopter = (struct lowered_system){0};
    return checked != NULL;
}

uint64_t key_of(const struct lowered_system *lowered)
{
    uint64_t key = hash_description(lowered->description);
    for (uint32_t i = 0; i < lowered->kernels.count; i++)
        key = ir_hash(key, lowered->kernels.items[i]);
    return key;
}

uint64_t layout_key_from(uint64_t key)
{
    return hash_text(key, DESCRIPTION_STAMP);
}

static struct code *make_code(struct task *task, const struct lowered_system *lowered)
{
    const struct backend *backend = task->library->backends.chosen;
    const char *error = task->library->backends.cpu_error;
    struct code *code = error ? NULL
                              : backend->compile(backend, &task->arena, lowered->kernels.items,
                                                 lowered->kernels.count, &error);
    if (!code)
        report(&task->diagnostics, (struct location){0}, ERROR_BACK_END, error);
    return code;
}

/* Completes the task's version, whose `key` and `can_adopt` are set. Null after an error. */
static struct version *finish_version(struct task *task, const struct lowered_system *lowered,
                                      double start)
{
    struct compiled_version *compiled = version_of(task);
    struct version *version = &compiled->version;
    compiled->code = make_code(task, lowered);
    if (!compiled->code)
        return NULL;
    version->layout_key = layout_key_from(version->can_adopt ? key_of(lowered) : version->key);
    version->description = lowered->description;
    version->kernels = compiled->code->kernels;
    version->machine_code = compiled->code->machine_code;
    version->compile_seconds = os_seconds() - start;
    return version;
}

static struct table copy_table(struct arena *arena, const struct table *table)
{
    struct table copy = {0};
    for (uint32_t i = 0; i < table->capacity; i++) {
        const struct table_entry *entry = &table->entries[i];
        if (entry->name)
            table_put(arena, &copy, arena_string(arena, entry->name), entry->value);
    }
    return copy;
}

struct version *compile_version(struct task *task, const struct item *system,
                                struct version *previous)
{
    const double start = os_seconds();
    struct compilation compilation = begin_compilation(task);
    struct compiled_version *compiled = version_of(task);
    struct version *version = &compiled->version;
    struct lowered_system lowered;
    const struct system *checked = check_and_lower(task, &compilation, system, &lowered);
    if (!checked)
        return NULL;
    version->key = key_of(&lowered);
    version->can_adopt = previous != NULL;
    if (!previous) {
        compiled->images = copy_table(&compiled->arena, &compilation.assets->images);
        compiled->meshes = copy_table(&compiled->arena, &compilation.assets->meshes);
    } else if (previous->key == version->key) {
        return previous;
    } else if (!lower_system(&compilation, checked, true, &lowered)) {
        return NULL;
    }
    return finish_version(task, &lowered, start);
}

struct version *compile_adopter(struct task *task, const struct item *system, struct version *first)
{
    const double start = os_seconds();
    const struct compiled_version *original = (const struct compiled_version *)first;
    struct compilation compilation = begin_compilation(task);
    compilation.assets->images = copy_table(&task->arena, &original->images);
    compilation.assets->meshes = copy_table(&task->arena, &original->meshes);
    struct compiled_version *compiled = version_of(task);
    compiled->first = version_retain(first);
    compiled->version.key = first->key;
    compiled->version.can_adopt = true;
    struct lowered_system lowered;
    const struct system *checked = check(task, &compilation, system);
    if (!checked || !lower_system(&compilation, checked, true, &lowered))
        return NULL;
    return finish_version(task, &lowered, start);
}

/* As with a system, the material's own problems are held back, to go in order with its images'. */
static void check_material_alone(struct compilation *compilation, const struct word *name)
{
    struct compilation checking = *compilation;
    checking.diagnostics = &(struct diagnostics){.arena = compilation->arena};
    struct system *system = check_type_alone(compilation, NULL);
    system->checked_material = check_material(&checking, name);
    finish_materials(compilation, system, checking.diagnostics);
}

/* A const or a function, or else a type. */
static void check_code_alone(struct compilation *compilation, const struct item *definition)
{
    const bool is_type = definition->kind == ITEM_OBJECT;
    struct system *system = check_type_alone(compilation, is_type ? definition : NULL);
    finish_materials(compilation, system, &(struct diagnostics){0});
    if (is_type)
        lower_system(compilation, system, false, &(struct lowered_system){0});
    else
        lower_definition(compilation, system, definition);
}

void check_definition(struct task *task, const struct item *definition)
{
    struct compilation compilation = begin_compilation(task);
    if (is_block_of(definition, "image"))
        find_image(&compilation, &definition->words.items[0]);
    else if (is_block_of(definition, "mesh"))
        find_mesh(&compilation, &definition->words.items[0]);
    else if (is_block_of(definition, "material") || is_block_of(definition, "hlms"))
        check_material_alone(&compilation, &definition->words.items[0]);
    else
        check_code_alone(&compilation, definition);
}
