#include "compiler/tools/analysis/analysis.h"

#include "compiler/library/check.h"
#include "compiler/library/library.h"
#include "compiler/prelude/prelude.h"
#include "compiler/tools/analysis/tree_walk.h"
#include "compiler/workspace/workspace_state.h"
#include "runtime/program/version.h"

mote_library *create_analysing_library(mote_decode_image *decode_image,
                                       mote_decode_mesh *decode_mesh)
{
    mote_library *library = mote_library_create(&(mote_library_desc){.decode_image = decode_image,
                                                                     .cpu = "evaluator",
                                                                     .notes = true,
                                                                     .decode_mesh = decode_mesh});
    if (library)
        library->skips_pixels = true;
    return library;
}

/* What becomes of the diagnostics of a check. */
enum strictness { AS_REPORTED, AS_NOTES, DISCARDED };

struct analyser {
    struct analysis *analysis;
    mote_library *library;
    const struct analysis_request *request;
    struct generation generation;
    const struct item *item; /* the one being checked */
    enum strictness strictness;
};

/* A material's texture may be an image block of whichever script uses the material. */
static bool may_name_block_elsewhere(const struct diagnostic *diagnostic)
{
    const struct location where = diagnostic->where;
    return diagnostic->id == WARNING_IMAGE_MISSING && diagnostic->is_demoted &&
           is_material_file(where.source->path) &&
           !memchr(where.source->text + where.offset, '.', where.length);
}

static void keep_diagnostics(struct analysis *analysis, const struct diagnostics *diagnostics)
{
    struct arena *arena = &analysis->arena;
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        struct diagnostic copy = diagnostics->list.items[i];
        if (may_name_block_elsewhere(&copy))
            continue;
        const char **const texts[] = {&copy.message, &copy.hint, &copy.fix.text};
        for (size_t k = 0; k < COUNT_OF(texts); k++)
            *texts[k] = *texts[k] ? arena_string(arena, *texts[k]) : NULL;
        /* A place that stands for a whole file or folder lasts only as long as the task. */
        if (!script_of(copy.where))
            copy.where = (struct location){0};
        PUSH(arena, analysis->diagnostics, copy);
    }
    analysis->has_errors |= has_failing_error(diagnostics);
}

static void check_in_task(struct task *task)
{
    const struct analyser *analyser = task->argument;
    struct analysis *analysis = analyser->analysis;
    task->diagnostics.demotes = analyser->strictness == AS_NOTES;
    check_item(task, analyser->item);
    workspace_report_limits(analysis->workspace, &task->diagnostics);
    if (analyser->strictness != DISCARDED)
        keep_diagnostics(analysis, &task->diagnostics);
    task->diagnostics = (struct diagnostics){.arena = &task->arena};
    PUSH(&analysis->arena, analysis->versions, NULL);
    if (task->version)
        analysis->versions.items[analysis->versions.count - 1] = version_retain(task->version);
}

static void check(struct analyser *analyser, const struct item *item, enum strictness strictness)
{
    struct analysis *analysis = analyser->analysis;
    if (item->is_broken || analysis->index.offers.count > 0)
        return;
    analyser->item = item;
    analyser->strictness = strictness;
    struct queue unused = {0};
    const struct task task = {analyser->library, &analyser->generation, &unused, check_in_task,
                              .argument = analyser};
    if (run_task(task) == MOTE_ERROR_MEMORY)
        arena_fail(&analysis->arena);
}

/* ---- What to check ---- */

static bool is_system(const struct item *item)
{
    return item->kind == ITEM_OBJECT && item->words.count &&
           word_is(&item->name, "particle_system");
}

static bool is_used(const struct name_index *index, const struct word *declaration)
{
    for (uint32_t i = 0; i < index->references.count; i++) {
        const struct reference *reference = index->references.items[i];
        const struct location declared_at = reference->symbol.declared_at;
        if (declared_at.source == declaration->where.source &&
            touches(declaration->where, declared_at.offset) &&
            !is_same_place(reference->where, declared_at))
            return true;
    }
    return false;
}

/* An abstract system is judged only by those that inherit from it, but its names are wanted. */
static void check_abstract_systems(struct analyser *analyser, const struct script *script)
{
    for (uint32_t i = 0; i < script->objects.count; i++) {
        const struct item *object = script->objects.items[i];
        if (object->is_abstract && is_system(object) &&
            !is_used(&analyser->analysis->index, name_of(object)))
            check(analyser, object, DISCARDED);
    }
}

/* A material that no system here uses may not be meant for particles at all. */
static void check_unused_definitions(struct analyser *analyser, const struct script *script)
{
    for (uint32_t i = 0; i < script->definition_list.count; i++) {
        const struct definition *definition = script->definition_list.items[i];
        const bool is_material =
            definition->kind == DEFINITION_MATERIAL || definition->kind == DEFINITION_DATABLOCK;
        if (script->source->is_prelude) {
            if (definition->name[0] != '_')
                check(analyser, definition->item, DISCARDED);
        } else if (needs_own_check(definition)) {
            check(analyser, definition->item, AS_REPORTED);
        } else if (is_material && !definition->is_used) {
            check(analyser, definition->item, AS_NOTES);
        }
    }
}

/* The marker's own system is the likeliest to reach it, and then no other need be checked. */
static void check_marked_system(struct analyser *analyser, const struct script *script)
{
    const struct item *top = place_at(script, analyser->request->marker_offset).top;
    if (top && is_system(top))
        check(analyser, top, DISCARDED);
}

static bool has_marker_outside_systems(const struct analyser *analyser, const struct script *script)
{
    const struct item *top = place_at(script, analyser->request->marker_offset).top;
    return top && top->kind != ITEM_PROPERTY && (!is_system(top) || top->is_abstract);
}

static void check_roots(struct analyser *analyser)
{
    const struct analysis *analysis = analyser->analysis;
    if (analyser->request->marker && analysis->roots.items[0]) {
        check_marked_system(analyser, analysis->roots.items[0]);
        if (!has_marker_outside_systems(analyser, analysis->roots.items[0]))
            return;
    }
    for (uint32_t i = 0; i < analysis->roots.count; i++)
        for (uint32_t k = 0;
             analysis->roots.items[i] && k < analysis->roots.items[i]->systems.count; k++)
            check(analyser, analysis->roots.items[i]->systems.items[k], AS_REPORTED);
    for (uint32_t i = 0; i < analysis->roots.count; i++) {
        if (!analysis->roots.items[i])
            continue;
        check_unused_definitions(analyser, analysis->roots.items[i]);
        check_abstract_systems(analyser, analysis->roots.items[i]);
    }
}

/* ---- Loading ---- */

const struct script *analysed_script(const struct analysis *analysis, const char *path)
{
    struct workspace *workspace = analysis->workspace;
    const struct folder *folder = folder_of_file(&workspace->folders, (struct path){path, path});
    return table_get(&workspace->scripts, path_in(workspace->arena, folder, path_name(path)).full);
}

static bool is_copy_of(struct script_text text, const char *path, const void *bytes, size_t size)
{
    return text.size == size && strcmp(path_name(text.path), path_name(path)) == 0 &&
           memcmp(text.text, bytes, size) == 0;
}

bool is_copy_of_prelude(struct script_text text, const struct source *stock)
{
    return is_copy_of(text, stock->path, stock->text, stock->size);
}

/* As a user's script, a file of the prelude would be full of errors, so the real one stands in. */
static const struct script *prelude_script_for(struct analysis *analysis, script_text_array texts,
                                               const char *path)
{
    for (uint32_t i = 0; i < texts.count; i++) {
        for (size_t k = 0; k < prelude_file_count && strcmp(texts.items[i].path, path) == 0; k++) {
            const struct prelude_file *file = &prelude_files[k];
            if (!is_copy_of(texts.items[i], file->name, file->text, file->size))
                continue;
            const struct script *script = stock_script(&analysis->workspace->stock, k);
            script->source->observer = &analysis->index.observer;
            index_declarations(&analysis->index, script);
            return script;
        }
    }
    return NULL;
}

static void load_roots(struct analysis *analysis, const struct analysis_request *request)
{
    struct workspace *workspace = analysis->workspace;
    struct diagnostics diagnostics = {.arena = &analysis->arena};
    for (uint32_t i = 0; i < request->search_paths.count; i++) {
        const char *path = arena_string(&analysis->arena, request->search_paths.items[i]);
        workspace_add_path(workspace, (struct path){path, path});
    }
    for (uint32_t i = 0; i < request->texts.count; i++) {
        const struct script_text text = request->texts.items[i];
        workspace_add_text(workspace, (struct path){text.path, text.path}, text.text, text.size);
    }
    for (uint32_t i = 0; i < request->roots.count; i++) {
        const char *path = arena_string(&analysis->arena, request->roots.items[i]);
        const struct script *stock = prelude_script_for(analysis, request->texts, path);
        if (!stock)
            workspace_load(workspace, (struct path){path, path}, false, &diagnostics);
        const struct script *root = stock ? stock : analysed_script(analysis, path);
        PUSH(&analysis->arena, analysis->roots, root);
    }
    keep_diagnostics(analysis, &diagnostics);
}

/* The compiler never looks at a line that a later one replaces, at a part that an heir replaces, or
 * at a technique that is not drawn. The names there are uses all the same. */
static void look_up_if_passed_over(const struct tree_place *place, void *context)
{
    static const struct {
        const char *first_word;
        enum definition_kind kind;
    } lookups[] = {{"material", DEFINITION_MATERIAL},
                   {"material", DEFINITION_DATABLOCK},
                   {"material", DEFINITION_IMAGE},
                   {"texture", DEFINITION_IMAGE},
                   {"mesh", DEFINITION_MESH},
                   {"emitter", DEFINITION_EMITTER_TYPE},
                   {"affector", DEFINITION_AFFECTOR_TYPE}};
    const struct analysis *analysis = context;
    const struct word *word = place->word;
    if (place->role != ROLE_OTHER || word != place->item->words.items)
        return;
    const struct location name = {word->where.source, word->where.offset + word->is_quoted, 0};
    for (size_t i = 0; i < COUNT_OF(lookups) && !reference_starting_at(&analysis->index, name); i++)
        if (word_is(&place->item->name, lookups[i].first_word))
            workspace_find(analysis->workspace, lookups[i].kind, word);
}

/* Materials are read as they are needed, so this comes last. */
static void finish_scripts(struct analysis *analysis)
{
    for (uint32_t i = 0; i < analysis->roots.count && !analysis->index.observer.marker; i++)
        if (analysis->roots.items[i])
            walk_script(analysis->roots.items[i], look_up_if_passed_over, analysis);
    const struct table *scripts = &analysis->workspace->scripts;
    for (uint32_t i = 0; i < scripts->capacity; i++) {
        const struct script *script = scripts->entries[i].value;
        if (!script || script->loaded == LOAD_NONE)
            continue;
        index_declarations(&analysis->index, script);
        analysis->has_syntax_errors |= script->tree.diagnostics.errors > 0;
    }
}

void analyse(struct analysis *analysis, mote_library *library,
             const struct analysis_request *request, struct arena *escape)
{
    analysis->arena.escape = escape;
    analysis->index = new_name_index(&analysis->arena);
    analysis->index.observer.marker = request->marker;
    analysis->index.observer.mends = request->mends;
    analysis->workspace = workspace_create(&analysis->arena, &(mote_files){0});
    workspace_observe(analysis->workspace, &analysis->index.observer);
    load_roots(analysis, request);
    if (request->only_loads)
        return;
    check_roots(&(struct analyser){analysis, library, request,
                                   .generation.workspace = analysis->workspace});
    finish_scripts(analysis);
}

void analysis_release(struct analysis *analysis)
{
    for (uint32_t i = 0; i < analysis->versions.count; i++)
        version_release(analysis->versions.items[i]);
    arena_free(&analysis->arena);
}
