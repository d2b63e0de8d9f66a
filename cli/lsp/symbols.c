/* The outline of a script, in the three forms that the protocol has for it. */
#include "base/characters.h"
#include "cli/lsp/handlers.h"
#include "cli/lsp/protocol.h"
#include "compiler/tools/analysis/outline.h"
#include "compiler/tools/analysis/project_files.h"
#include "grammar/source.h"

static json_t *json_of_tree(struct request *request, outline_array outline)
{
    json_t *symbols = json_array();
    for (uint32_t i = 0; i < outline.count; i++) {
        const struct outline_entry *entry = &outline.items[i];
        json_array_append_new(symbols,
                              json_pack("{s:o, s:o, s:i, s:o, s:o, s:o}", "name",
                                        json_of_text(request->arena, entry->name), "detail",
                                        json_of_text(request->arena, entry->detail), "kind",
                                        outline_kind(entry->class), "range",
                                        json_of_range(request, entry->whole), "selectionRange",
                                        json_of_range(request, entry->heading), "children",
                                        json_of_tree(request, entry->children)));
    }
    return symbols;
}

/* Whether the name has the query's characters in order, in any letter case. */
static bool matches(const char *name, const char *query)
{
    for (; *name && *query; name++)
        query += lower_case(*name) == lower_case(*query);
    return !*query;
}

/* With a query, only the names that a script gives are listed. */
static void add_flat(struct request *request, json_t *symbols, outline_array outline,
                     const char *container, const char *query)
{
    for (uint32_t i = 0; i < outline.count; i++) {
        const struct outline_entry *entry = &outline.items[i];
        const bool is_named =
            entry->class != CLASS_EVENT && entry->class != CLASS_PART && *entry->detail;
        if (!query || (is_named && matches(entry->name, query)))
            json_array_append_new(
                symbols, json_pack("{s:o, s:i, s:o, s:o*}", "name",
                                   json_of_text(request->arena, entry->name), "kind",
                                   outline_kind(entry->class), "location",
                                   json_of_location(request, entry->whole), "containerName",
                                   container ? json_of_text(request->arena, container) : NULL));
        add_flat(request, symbols, entry->children, entry->name, query);
    }
}

json_t *handle_document_symbols(struct request *request)
{
    const outline_array outline = outline_of(request->arena, request->source->script);
    if (request->server->client.nests_symbols)
        return json_of_tree(request, outline);
    json_t *symbols = json_array();
    add_flat(request, symbols, outline, NULL, NULL);
    return symbols;
}

json_t *handle_workspace_symbols(struct request *request)
{
    const char *query = string_at(request->params, "query");
    if (!query)
        return refuse_request(request, LSP_INVALID_PARAMS, "query must be a string");
    const struct analysis *loaded = analyse_in_passing(
        request->project,
        (struct analysis_request){.roots = scripts_mentioning(request->project, NULL, ""),
                                  .mends = true,
                                  .only_loads = true});
    json_t *symbols = json_array();
    for (uint32_t i = 0; i < loaded->roots.count; i++)
        if (loaded->roots.items[i])
            add_flat(request, symbols, outline_of(request->arena, loaded->roots.items[i]), NULL,
                     query);
    return symbols;
}

/* The line of the closing brace stays in view. */
static void add_folds(json_t *folds, outline_array outline)
{
    for (uint32_t i = 0; i < outline.count; i++) {
        const struct location whole = outline.items[i].whole;
        const int first = (int)position_of(whole).line - 1;
        const int last =
            (int)position_of((struct location){whole.source, location_end(whole), 0}).line - 2;
        if (last > first)
            json_array_append_new(folds,
                                  json_pack("{s:i, s:i}", "startLine", first, "endLine", last));
        add_folds(folds, outline.items[i].children);
    }
}

json_t *handle_folding(struct request *request)
{
    json_t *folds = json_array();
    add_folds(folds, outline_of(request->arena, request->source->script));
    return folds;
}
