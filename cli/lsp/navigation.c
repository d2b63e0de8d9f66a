/* From a name to its declarations and its uses. */
#include "cli/lsp/handlers.h"
#include "cli/lsp/protocol.h"
#include "compiler/tools/analysis/occurrences.h"
#include "compiler/tools/analysis/probe.h"

static struct location cursor_of(const struct request *request)
{
    return (struct location){request->source, request->offset, 0};
}

static json_t *json_of_definition(struct request *request, struct symbol symbol)
{
    if (symbol.kind == SYMBOL_FILE)
        return json_pack("{s:s, s:o}", "uri", uri_of_path(request->arena, symbol.detail), "range",
                         json_of_range(request, (struct location){0}));
    return symbol.declared_at.source ? json_of_location(request, symbol.declared_at) : NULL;
}

/* A name in shared code may be declared only by the scripts that use that code. */
static const struct reference *meanings_at_cursor(struct request *request)
{
    const struct analysis *analysis =
        analysis_with_word(request->project, request->document, request->offset);
    const struct location cursor = {analysis->roots.items[0]->source, request->offset, 0};
    const struct reference *first = reference_touching(&analysis->index, cursor);
    name_array roots;
    return first ? first
                 : occurrences_in_project(request->project, request->document, request->offset,
                                          &roots)
                       .reference;
}

/* From a declaration that repeats an earlier one, the way leads on to that. */
json_t *handle_definition(struct request *request)
{
    const struct reference *first = meanings_at_cursor(request);
    json_t *locations = json_array();
    for (const struct reference *reference = first; reference; reference = reference->next)
        if (!first->next || !is_same_place(reference->where, reference->symbol.declared_at))
            json_array_append_new(locations, json_of_definition(request, reference->symbol));
    return locations;
}

json_t *handle_references(struct request *request)
{
    const bool with_declarations =
        json_is_true(member_at(request->params, "context.includeDeclaration"));
    name_array roots;
    const struct occurrences found =
        occurrences_in_project(request->project, request->document, request->offset, &roots);
    json_t *locations = json_array();
    for (uint32_t i = 0; i < found.list.count; i++)
        if (with_declarations || !found.list.items[i].is_declaration)
            json_array_append_new(locations, json_of_location(request, found.list.items[i].where));
    return locations;
}

json_t *handle_highlight(struct request *request)
{
    const struct occurrences found =
        occurrences_in(request->arena, request->analysis, cursor_of(request));
    json_t *highlights = json_array();
    for (uint32_t i = 0; i < found.list.count; i++)
        if (found.list.items[i].where.source == request->source)
            json_array_append_new(
                highlights,
                json_pack("{s:o}", "range", json_of_range(request, found.list.items[i].where)));
    return highlights;
}
