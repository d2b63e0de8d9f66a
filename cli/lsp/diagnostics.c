/* Publishes the problems of the open scripts and of the files that they use, and offers fixes. */
#include "base/characters.h"
#include "cli/lsp/handlers.h"
#include "cli/lsp/protocol.h"
#include "grammar/diagnostic_text.h"
#include "grammar/source.h"

struct lsp_problem {
    const struct diagnostic *diagnostic;
    struct location where; /* nowhere, for the start of the document */
    const char *uri;
};

typedef ARRAY(const struct lsp_problem *) problem_array;

static struct lsp_problem locate(struct request *request, const struct document *document,
                                 const struct diagnostic *diagnostic)
{
    const struct source *source = diagnostic->where.source;
    if (!source || source->is_prelude)
        return (struct lsp_problem){diagnostic, .uri = document->name};
    return (struct lsp_problem){diagnostic, diagnostic->where, uri_of_source(request, source)};
}

/* Several scripts may meet one problem, and for one of them it may be only a note. */
static problem_array gather_problems(struct request *request)
{
    struct arena *arena = request->arena;
    problem_array problems = {0};
    struct table known = {0};
    for (struct document *document = request->project->documents; document;
         document = document->next) {
        const struct analysis *analysis = checked_analysis(request->project, document);
        for (uint32_t i = 0; i < analysis->diagnostics.count; i++) {
            const struct lsp_problem problem =
                locate(request, document, &analysis->diagnostics.items[i]);
            const char *key = arena_format(arena, "%s %u %s", problem.uri, problem.where.offset,
                                           problem.diagnostic->message);
            struct lsp_problem *kept = (struct lsp_problem *)table_get(&known, key);
            if (!kept) {
                kept = arena_copy(arena, &problem, 1, sizeof problem);
                table_put(arena, &known, key, kept);
                PUSH(arena, problems, kept);
            } else if (!problem.diagnostic->is_demoted) {
                *kept = problem;
            }
        }
    }
    return problems;
}

static json_t *json_of_problem(struct request *request, struct lsp_problem problem)
{
    static const int severities[] = {[MOTE_ERROR] = 1, [MOTE_WARNING] = 2, [MOTE_NOTE] = 3};
    struct arena *arena = request->arena;
    const struct diagnostic *diagnostic = problem.diagnostic;
    const char *message = printable_text(arena, diagnostic->message);
    if (diagnostic->hint)
        message = arena_format(arena, "%s\n%s", message, printable_text(arena, diagnostic->hint));
    return json_pack("{s:o, s:i, s:s, s:s, s:o}", "range", json_of_range(request, problem.where),
                     "severity", severities[severity_of(diagnostic)], "code",
                     diagnostic_kinds[diagnostic->id].name, "source", "mote", "message",
                     json_of_text(arena, message));
}

/* The list of diagnostics in the params for a URI, which are added if there are none. */
static json_t *list_for(struct request *request, json_t *all, const char *uri)
{
    if (!json_object_get(all, uri)) {
        const struct document *document = document_named(request->project, uri);
        json_object_set_new(all, uri,
                            json_pack("{s:s, s:o*, s:[]}", "uri", uri, "version",
                                      document ? json_integer(document->version) : NULL,
                                      "diagnostics"));
    }
    return member_at(json_object_get(all, uri), "diagnostics");
}

json_t *publish_diagnostics(struct request *request)
{
    static const char method[] = "textDocument/publishDiagnostics";
    struct server *server = request->server;
    if (!server->has_changes)
        return NULL;
    server->has_changes = false;
    const problem_array problems = gather_problems(request);
    json_t *all = json_object();
    for (const struct document *document = request->project->documents; document;
         document = document->next)
        list_for(request, all, document->name);
    for (uint32_t i = 0; i < problems.count; i++)
        json_array_append_new(list_for(request, all, problems.items[i]->uri),
                              json_of_problem(request, *problems.items[i]));

    const char *uri;
    json_t *params;
    json_object_foreach(all, uri, params)
        if (!json_equal(params, json_object_get(server->published, uri)))
            send_notification(server, method, json_incref(params));
    json_object_foreach(server->published, uri, params)
        if (!json_object_get(all, uri))
            send_notification(server, method, json_pack("{s:s, s:[]}", "uri", uri, "diagnostics"));
    json_decref(server->published);
    server->published = all;
    return NULL;
}

/* ---- Quick fixes ---- */

static const char *title_of(struct arena *arena, struct fix fix)
{
    const char *old = excerpt_of_source(arena, fix.where);
    const char *changed =
        excerpt_of_source(arena, (struct location){&(struct source){.text = fix.text}, 0,
                                                   (uint32_t)strlen(fix.text)});
    if (!*old)
        return *changed ? arena_format(arena, "Add '%s'", changed) : "Add a space";
    return *changed ? arena_format(arena, "Change '%s' to '%s'", old, changed)
                    : arena_format(arena, "Remove '%s'", old);
}

static const char *with_line_ends_of(struct arena *arena, const struct source *source,
                                     const char *text)
{
    const char *first = source->text + strcspn(source->text, "\r\n");
    const char *line_end = *first != '\r' ? "\n" : first[1] == '\n' ? "\r\n" : "\r";
    const size_t before = strcspn(text, "\n");
    return text[before] ? arena_format(arena, "%.*s%s%s", (int)before, text, line_end,
                                       with_line_ends_of(arena, source, text + before + 1))
                        : text;
}

static json_t *json_of_fix(struct request *request, struct lsp_problem problem)
{
    const struct fix fix = problem.diagnostic->fix;
    return json_pack("{s:o, s:s, s:[o], s:b, s:{s:{s:[o]}}}", "title",
                     json_of_text(request->arena, title_of(request->arena, fix)), "kind",
                     "quickfix", "diagnostics", json_of_problem(request, problem), "isPreferred",
                     true, "edit", "changes", uri_of_source(request, fix.where.source),
                     json_of_edit(request, fix.where,
                                  with_line_ends_of(request->arena, fix.where.source, fix.text)));
}

static bool wants_quick_fixes(const json_t *kinds)
{
    for (size_t i = 0; i < json_array_size(kinds); i++)
        if (is_among((const char *const[]){"quickfix", "", NULL},
                     json_string_value(json_array_get(kinds, i))))
            return true;
    return !json_is_array(kinds);
}

/* The cursor need only be on the problem's line. */
json_t *handle_code_action(struct request *request)
{
    const struct source *source = request->source;
    uint32_t start, end;
    if (!read_position(member_at(request->params, "range.start"), source->text, source->size,
                       &start) ||
        !read_position(member_at(request->params, "range.end"), source->text, source->size, &end))
        return refuse_request(request, LSP_INVALID_PARAMS, "range needs a start and an end");
    while (start > 0 && !is_line_end(source->text[start - 1]))
        start--;
    end += (uint32_t)strcspn(source->text + end, "\r\n");

    const problem_array problems = gather_problems(request);
    const bool is_wanted = wants_quick_fixes(member_at(request->params, "context.only"));
    json_t *actions = json_array();
    for (uint32_t i = 0; is_wanted && i < problems.count; i++) {
        const struct lsp_problem problem = *problems.items[i];
        if (problem.diagnostic->fix.text && strcmp(problem.uri, request->document->name) == 0 &&
            problem.where.offset <= end && location_end(problem.where) >= start)
            json_array_append_new(actions, json_of_fix(request, problem));
    }
    return actions;
}
