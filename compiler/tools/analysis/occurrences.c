#include "compiler/tools/analysis/occurrences.h"

#include "compiler/tools/analysis/project_files.h"
#include "compiler/tools/analysis/symbol_help.h"
#include "compiler/workspace/imports.h"

#include <stdlib.h>

typedef ARRAY(struct location) location_array;

static bool holds(location_array places, struct location where)
{
    for (uint32_t i = 0; i < places.count; i++)
        if (is_same_place(places.items[i], where))
            return true;
    return false;
}

/* Adds the declarations of every meaning that a name has at one place. */
static void add_meanings(struct arena *arena, location_array *declarations,
                         const struct reference *first)
{
    for (const struct reference *reference = first; reference; reference = reference->next)
        if (reference->symbol.declared_at.source &&
            !holds(*declarations, reference->symbol.declared_at))
            PUSH(arena, *declarations, reference->symbol.declared_at);
}

static location_array linked_declarations(struct arena *arena, const struct name_index *index,
                                          const struct reference *start)
{
    location_array declarations = {0};
    add_meanings(arena, &declarations, start);
    for (uint32_t next = 0; next < declarations.count; next++) {
        for (uint32_t i = 0; i < index->references.count; i++) {
            const struct reference *reference = index->references.items[i];
            if (is_same_place(reference->symbol.declared_at, declarations.items[next]))
                add_meanings(arena, &declarations, reference_starting_at(index, reference->where));
        }
    }
    return declarations;
}

static int compare_places(const void *a, const void *b)
{
    const struct location first = ((const struct name_occurrence *)a)->where;
    const struct location second = ((const struct name_occurrence *)b)->where;
    if (first.source != second.source)
        return strcmp(first.source->script->full_path, second.source->script->full_path);
    return (first.offset > second.offset) - (first.offset < second.offset);
}

static void sort_and_merge(struct occurrences *found)
{
    struct name_occurrence *items = found->list.items;
    if (found->list.count > 1)
        qsort(items, found->list.count, sizeof *items, compare_places);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found->list.count; i++) {
        if (kept > 0 && is_same_place(items[kept - 1].where, items[i].where))
            items[kept - 1].is_declaration |= items[i].is_declaration;
        else
            items[kept++] = items[i];
    }
    found->list.count = kept;
}

struct occurrences occurrences_in(struct arena *arena, const struct analysis *analysis,
                                  struct location where)
{
    const struct name_index *index = &analysis->index;
    struct occurrences found = {analysis, .reference = reference_touching(index, where)};
    if (!found.reference)
        return found;
    const struct symbol *wanted = &found.reference->symbol;
    const location_array declarations = linked_declarations(arena, index, found.reference);
    for (uint32_t i = 0; i < declarations.count; i++)
        PUSH(arena, found.list, (struct name_occurrence){declarations.items[i], true});
    for (uint32_t i = 0; i < index->references.count; i++) {
        const struct symbol *symbol = &index->references.items[i]->symbol;
        const bool is_same = declarations.count ? holds(declarations, symbol->declared_at)
                                                : symbol->kind == wanted->kind &&
                                                      !strcmp(symbol->name, wanted->name);
        if (is_same)
            PUSH(arena, found.list,
                 (struct name_occurrence){index->references.items[i]->where, false});
    }
    sort_and_merge(&found);
    return found;
}

/* ---- Which scripts to check ---- */

static const void *has_occurrence(struct script *script, void *context)
{
    const struct occurrences *found = context;
    for (uint32_t i = 0; i < found->list.count; i++)
        if (strcmp(found->list.items[i].where.source->script->full_path, script->full_path) == 0)
            return script;
    return NULL;
}

/* Materials, images, meshes and files need no import. */
static bool needs_import(struct symbol symbol)
{
    const struct tree_place declared = declaration_of_symbol(symbol);
    return declared.item && (declared.block || class_of_item(declared.item) != CLASS_ASSET);
}

/* A local can be nowhere else, and nearly every script has Mote's own names. */
static bool is_worth_seeking(struct symbol symbol)
{
    const struct tree_place declared = declaration_of_symbol(symbol);
    if (!declared.item)
        return symbol.kind == SYMBOL_FILE;
    return !declared.statement && !declared.parameter && !symbol.declared_at.source->is_prelude;
}

/* A $variable, a name in code or a texture, which the scripts that use this one may declare.
 * Nowhere, if there is no such word. */
static struct location open_name_at(const struct script *script, uint32_t offset)
{
    const struct tree_place place = place_at(script, offset);
    const bool is_open =
        place.word && (place.word->is_variable || word_is(&place.item->name, "texture") ||
                       (place.expression && place.expression->kind == EXPRESSION_NAME));
    return is_open && !script->source->is_prelude ? place.word->where : (struct location){0};
}

/* The scripts that could have the name in the meaning that is known so far. */
static name_array related_scripts(struct arena *arena, const struct analysis *loaded,
                                  name_array paths, struct occurrences *found)
{
    const bool are_all = found->reference ? !needs_import(found->reference->symbol)
                                          : is_material_file(paths.items[0]);
    name_array related = {0};
    for (uint32_t i = 0; i < paths.count; i++) {
        struct script *script = (struct script *)loaded->roots.items[i];
        if (i == 0 || are_all ||
            search_imports(loaded->workspace, script, NULL, has_occurrence, found))
            PUSH(arena, related, paths.items[i]);
    }
    return related;
}

struct occurrences occurrences_in_project(struct editor_project *project, struct document *document,
                                          uint32_t offset, name_array *roots)
{
    struct arena *arena = &project->scratch;
    const struct analysis *own = fullest_analysis(project, document);
    struct occurrences found =
        occurrences_in(arena, own, (struct location){own->roots.items[0]->source, offset, 0});
    *roots = (name_array){0};
    PUSH(arena, *roots, document->script.path);
    const struct location name =
        found.reference ? found.reference->where : open_name_at(own->roots.items[0], offset);
    if (found.reference ? !is_worth_seeking(found.reference->symbol) : !name.source)
        return found;
    if (!found.reference)
        PUSH(arena, found.list, (struct name_occurrence){name, false});

    const name_array paths = scripts_mentioning(
        project, document, arena_text(arena, name.source->text + name.offset, name.length));
    const struct analysis *loaded =
        analyse_in_passing(project, (struct analysis_request){.roots = paths, .only_loads = true});
    /* What is found in an imported file brings in the other files that import it. */
    for (name_array related;
         (related = related_scripts(arena, loaded, paths, &found)).count > roots->count;) {
        *roots = related;
        const struct analysis *wider =
            analyse_in_passing(project, (struct analysis_request){.roots = related, .mends = true});
        if (wider->roots.items[0])
            found = occurrences_in(arena, wider,
                                   (struct location){wider->roots.items[0]->source, offset, 0});
    }
    return found.reference ? found : (struct occurrences){.analysis = found.analysis};
}
