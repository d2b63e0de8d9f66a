/* A renaming is tried before it is offered: the scripts are checked again with the new name, which
 * must have just the places that the old one had. */
#include "compiler/tools/analysis/rename.h"

#include "compiler/tools/analysis/manual.h"
#include "compiler/tools/analysis/tree_walk.h"
#include "grammar/source.h"

static const char *text_of(struct arena *arena, struct location where)
{
    return arena_text(arena, where.source->text + where.offset, where.length);
}

static const char *line_of(struct arena *arena, struct location where)
{
    return arena_format(arena, "%s:%u", path_name(where.source->path), position_of(where).line);
}

const char *objection_to_renaming(struct arena *arena, const struct occurrences *occurrences)
{
    if (!occurrences->reference)
        return "there is no name here that a script declares";
    const char *name = text_of(arena, occurrences->reference->where);
    if (occurrences->reference->symbol.kind == SYMBOL_FILE)
        return arena_format(arena, "'%s' is the name of a file", name);
    bool is_declared = false;
    for (uint32_t i = 0; i < occurrences->list.count; i++) {
        if (occurrences->list.items[i].where.source->is_prelude)
            return arena_format(arena, "'%s' belongs to the prelude", name);
        is_declared |= occurrences->list.items[i].is_declaration;
    }
    return is_declared ? NULL : arena_format(arena, "'%s' is built in", name);
}

/* ---- Uses that may have been missed ---- */

struct stray_search {
    const struct name_index *index;
    const char *name;
    struct location found;
};

static void keep_if_unresolved(const struct tree_place *place, void *context)
{
    struct stray_search *search = context;
    const struct expression *expression = place->expression;
    if (!place->word || !expression || !word_is(place->word, search->name))
        return;
    /* A function that is built in is not looked up either, and may be spelt as a variable is. */
    const bool may_be_use =
        expression->kind == EXPRESSION_NAME ||
        (expression->kind == EXPRESSION_CALL && !manual_find(MANUAL_FUNCTIONS, search->name));
    if (may_be_use && !reference_starting_at(search->index, place->word->where))
        search->found = place->word->where;
}

static const char *doubt_about(struct arena *arena, const struct analysis *analysis,
                               const struct script *script, const char *name)
{
    const struct diagnostics *diagnostics = &script->tree.diagnostics;
    for (uint32_t i = 0; i < diagnostics->list.count; i++)
        if (severity_of(&diagnostics->list.items[i]) == MOTE_ERROR)
            return arena_format(arena,
                                "correct the error at %s first, as it may hide a use of '%s'",
                                line_of(arena, diagnostics->list.items[i].where), name);
    struct stray_search search = {&analysis->index, .name = name};
    walk_script(script, keep_if_unresolved, &search);
    return search.found.source
               ? arena_format(
                     arena,
                     "it is not known what '%s' means at %s; correct or remove that line first",
                     name, line_of(arena, search.found))
               : NULL;
}

static const char *doubt_about_any(struct arena *arena, const struct analysis *analysis,
                                   const char *name)
{
    const char *doubt = NULL;
    for (uint32_t i = 0; !doubt && i < analysis->roots.count; i++)
        if (analysis->roots.items[i])
            doubt = doubt_about(arena, analysis, analysis->roots.items[i], name);
    return doubt;
}

/* ---- The trial ---- */

/* Also moves each occurrence to where it is in the new text. */
static script_text_array renamed_texts(struct arena *arena, struct name_occurrence *moved,
                                       uint32_t count, const char *new_name)
{
    script_text_array texts = {0};
    for (uint32_t i = 0; i < count;) {
        const struct source *source = moved[i].where.source;
        struct text text = {0};
        uint32_t copied = 0;
        for (; i < count && moved[i].where.source == source; i++) {
            const struct location old = moved[i].where;
            text_append(arena, &text, source->text + copied,
                        old.offset > copied ? old.offset - copied : 0);
            moved[i].where.offset = (uint32_t)text.length;
            moved[i].where.length = (uint32_t)strlen(new_name);
            text_append(arena, &text, new_name, strlen(new_name));
            copied = location_end(old);
        }
        text_append(arena, &text, source->text + copied, source->size - copied);
        PUSH(arena, texts,
             (struct script_text){source->script->full_path, text.bytes, text.length});
    }
    return texts;
}

static uint32_t count_problems(const struct analysis *analysis, enum diagnostic_id id)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < analysis->diagnostics.count; i++)
        count += analysis->diagnostics.items[i].id == id;
    return count;
}

static const struct diagnostic *new_problem(const struct analysis *before,
                                            const struct analysis *after)
{
    for (uint32_t i = 0; i < after->diagnostics.count; i++) {
        const struct diagnostic *diagnostic = &after->diagnostics.items[i];
        if (count_problems(after, diagnostic->id) > count_problems(before, diagnostic->id))
            return diagnostic;
    }
    return NULL;
}

static bool are_at(const struct occurrences *found, const struct name_occurrence *expected,
                   uint32_t count)
{
    for (uint32_t i = 0; found->list.count == count && i < count; i++) {
        const struct location a = found->list.items[i].where, b = expected[i].where;
        if (a.offset != b.offset || a.length != b.length ||
            strcmp(a.source->script->full_path, b.source->script->full_path) != 0)
            return false;
    }
    return found->list.count == count;
}

static const char *try_renaming(struct editor_project *project, const struct occurrences *old,
                                name_array roots, const char *new_name)
{
    struct arena *arena = &project->scratch;
    struct name_occurrence *moved =
        arena_copy(arena, old->list.items, old->list.count, sizeof *moved);
    const struct analysis *after = analyse_in_passing(
        project,
        (struct analysis_request){.texts = renamed_texts(arena, moved, old->list.count, new_name),
                                  .roots = roots});
    const struct diagnostic *problem = new_problem(old->analysis, after);
    if (problem)
        return arena_format(arena, "with the name '%s', a script would have a new problem: %s",
                            new_name, problem->message);
    const struct script *script = analysed_script(after, moved[0].where.source->script->full_path);
    const struct occurrences found =
        script ? occurrences_in(arena, after,
                                (struct location){script->source, moved[0].where.offset, 0})
               : (struct occurrences){0};
    if (are_at(&found, moved, old->list.count))
        return NULL;
    return arena_format(
        arena, "'%s' is not a name, or already means something else where this one is used",
        new_name);
}

struct renaming plan_renaming(struct editor_project *project, struct document *document,
                              uint32_t offset, const char *new_name)
{
    struct arena *arena = &project->scratch;
    name_array roots;
    struct renaming renaming = {occurrences_in_project(project, document, offset, &roots),
                                .text = new_name};
    const struct occurrences *found = &renaming.occurrences;
    if ((renaming.refusal = objection_to_renaming(arena, found)))
        return renaming;
    const char *old_name = text_of(arena, found->reference->where);
    if (old_name[0] == '$' && new_name[0] != '$')
        renaming.text = arena_format(arena, "$%s", new_name);
    if (!*new_name || strlen(new_name) >= MAX_NAME_BYTES)
        renaming.refusal = "a name must have from 1 to 1,023 bytes";
    else if (!(renaming.refusal = doubt_about_any(arena, found->analysis, old_name)))
        renaming.refusal = try_renaming(project, found, roots, renaming.text);
    return renaming;
}
