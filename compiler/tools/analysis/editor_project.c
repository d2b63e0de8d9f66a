#include "compiler/tools/analysis/editor_project.h"

#include <stdlib.h>

static void *allocate(struct editor_project *project, size_t size)
{
    void *block = calloc(1, size);
    if (!block)
        arena_fail(&project->scratch);
    return block;
}

/* ---- Analyses ---- */

/* The present answer may still rest on the analysis, so it goes only when the project is tidied. */
static void retire(struct editor_project *project, struct analysis **analysis)
{
    if (!*analysis)
        return;
    (*analysis)->next = project->passing;
    project->passing = *analysis;
    *analysis = NULL;
}

void project_tidy(struct editor_project *project)
{
    for (struct analysis *analysis; (analysis = project->passing);) {
        project->passing = analysis->next;
        analysis_release(analysis);
        free(analysis);
    }
    arena_free(&project->scratch);
}

struct analysis *analyse_in_passing(struct editor_project *project, struct analysis_request request)
{
    script_text_array texts = {0};
    for (const struct document *document = project->documents; document; document = document->next)
        PUSH(&project->scratch, texts, document->script);
    for (uint32_t i = 0; i < request.texts.count; i++)
        PUSH(&project->scratch, texts, request.texts.items[i]);
    request.texts = texts;
    request.search_paths = project->search_paths;

    struct analysis *analysis = allocate(project, sizeof *analysis);
    analysis->next = project->passing;
    project->passing = analysis;
    analyse(analysis, project->library, &request, &project->scratch);
    return analysis;
}

static struct analysis *analyse_to_keep(struct editor_project *project, struct document *document,
                                        bool mends)
{
    struct analysis *analysis = analyse_in_passing(
        project,
        (struct analysis_request){.roots = {&document->script.path, 1, 0}, .mends = mends});
    project->passing = analysis->next;
    return analysis;
}

struct analysis *checked_analysis(struct editor_project *project, struct document *document)
{
    if (!document->checked)
        document->checked = analyse_to_keep(project, document, false);
    return document->checked;
}

struct analysis *fullest_analysis(struct editor_project *project, struct document *document)
{
    if (!checked_analysis(project, document)->has_syntax_errors)
        return document->checked;
    if (!document->mended)
        document->mended = analyse_to_keep(project, document, true);
    return document->mended;
}

static void forget_analyses(struct editor_project *project, struct document *document)
{
    retire(project, &document->mended);
    if (!document->checked)
        return;
    struct analysis **earlier =
        document->checked->has_errors ? &document->last : &document->last_whole;
    retire(project, earlier);
    *earlier = document->checked;
    document->checked = NULL;
}

void project_forget_analyses(struct editor_project *project)
{
    for (struct document *document = project->documents; document; document = document->next)
        forget_analyses(project, document);
}

/* ---- Documents ---- */

static void forget_what_rests_on(struct editor_project *project, struct document *changed)
{
    const struct path path = {changed->script.path, changed->script.path};
    forget_analyses(project, changed);
    for (struct document *other = project->documents; other; other = other->next)
        if (other->checked && workspace_has_sought(other->checked->workspace, path))
            forget_analyses(project, other);
}

struct document *open_document(struct editor_project *project, const char *name, const char *path)
{
    struct document *document = allocate(project, sizeof *document);
    *document = (struct document){.arena.escape = &project->scratch,
                                  .name = "",
                                  .script = {"", "", 0},
                                  .next = project->documents};
    project->documents = document;
    document->name = arena_string(&document->arena, name);
    document->script.path = arena_string(&document->arena, path);
    return document;
}

void document_set_text(struct editor_project *project, struct document *document, const char *text,
                       size_t size)
{
    struct arena arena = {.escape = &project->scratch};
    document->script.text = arena_text(&arena, text, size);
    document->script.size = size;
    arena_free(&document->text_arena);
    document->text_arena = arena;
    forget_what_rests_on(project, document);
}

static void remove_document(struct editor_project *project, struct document *document)
{
    struct document **link = &project->documents;
    while (*link && *link != document)
        link = &(*link)->next;
    *link = document->next;
    forget_analyses(project, document);
    retire(project, &document->last);
    retire(project, &document->last_whole);
    arena_free(&document->arena);
    arena_free(&document->text_arena);
    free(document);
}

void close_document(struct editor_project *project, struct document *document)
{
    forget_what_rests_on(project, document);
    remove_document(project, document);
}

void project_release(struct editor_project *project)
{
    while (project->documents)
        remove_document(project, project->documents);
    project_tidy(project);
    arena_free(&project->arena);
    mote_library_destroy(project->library);
}

struct document *document_named(const struct editor_project *project, const char *name)
{
    struct document *document = project->documents;
    while (document && strcmp(document->name, name) != 0)
        document = document->next;
    return document;
}

const char *full_script_path(struct arena *arena, const char *path)
{
    return path_join(arena, path_resolved(arena, path_folder(arena, path)), path_name(path));
}

struct document *document_at(struct editor_project *project, const char *path)
{
    struct arena *arena = &project->scratch;
    for (struct document *document = project->documents; document; document = document->next) {
        const char *own = document->script.path;
        if (strcmp(path_name(own), path_name(path)) == 0 &&
            (strcmp(own, path) == 0 ||
             strcmp(full_script_path(arena, own), full_script_path(arena, path)) == 0))
            return document;
    }
    return NULL;
}

struct document *document_of_source(struct editor_project *project, const struct source *source)
{
    if (!source->is_prelude)
        return document_at(project, source->script->full_path);
    struct document *document = project->documents;
    while (document && !is_copy_of_prelude(document->script, source))
        document = document->next;
    return document;
}
