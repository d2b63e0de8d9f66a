/* Completion, hover and signatures. */
#include "cli/lsp/handlers.h"
#include "cli/lsp/protocol.h"
#include "compiler/tools/analysis/completion.h"
#include "compiler/tools/analysis/hover.h"
#include "compiler/tools/analysis/probe.h"
#include "compiler/tools/analysis/signatures.h"

static json_t *json_of_completion(struct request *request, const struct completion *completion,
                                  json_t *range)
{
    struct arena *arena = request->arena;
    struct symbol_help help = completion->help;
    const char *detail = help.declaration
                             ? arena_text(arena, help.declaration, strcspn(help.declaration, "\n"))
                             : NULL;
    if (detail && strcmp(detail, help.declaration) == 0)
        help.declaration = NULL;
    const bool has_more = help.declaration || help.default_value || (help.meaning && *help.meaning);
    return json_pack(
        "{s:o, s:i, s:o, s:o*, s:o*, s:{s:O, s:o}}", "label", json_of_text(arena, completion->name),
        "kind", completion_kind(help.class), "sortText",
        json_of_text(arena, arena_format(arena, "%02d %s", (int)help.class, completion->name)),
        "detail", detail ? json_of_text(arena, detail) : NULL, "documentation",
        has_more ? json_of_help(arena, help, request->server->client.completes_with_markdown)
                 : NULL,
        "textEdit", "range", range, "newText", json_of_text(arena, completion->text));
}

json_t *handle_completion(struct request *request)
{
    const struct completions completions =
        find_completions(request->project, request->document, request->offset);
    const struct source source = {.text = request->document->script.text};
    json_t *range = json_of_range(request, (struct location){&source, completions.start,
                                                             request->offset - completions.start});
    json_t *items = json_array();
    for (uint32_t i = 0; i < completions.list.count; i++)
        json_array_append_new(items,
                              json_of_completion(request, &completions.list.items[i], range));
    json_decref(range);
    return json_pack("{s:b, s:o}", "isIncomplete", false, "items", items);
}

json_t *handle_hover(struct request *request)
{
    const struct hover hover = find_hover(
        request->arena, analysis_with_word(request->project, request->document, request->offset),
        request->offset);
    if (!hover.where.source)
        return NULL;
    return json_pack(
        "{s:o, s:o}", "contents",
        json_of_help(request->arena, hover.help, request->server->client.shows_markdown), "range",
        json_of_range(request, hover.where));
}

static json_t *json_of_parameter(struct request *request, const char *label, struct label_span span)
{
    if (request->server->client.takes_label_offsets)
        return json_pack("{s:[ii]}", "label", (int)utf16_length(label, label + span.start),
                         (int)utf16_length(label, label + span.end));
    return json_pack("{s:o}", "label",
                     json_of_text(request->arena, arena_text(request->arena, label + span.start,
                                                             span.end - span.start)));
}

static json_t *json_of_signature(struct request *request, const struct call_signature *signature,
                                 const char *meaning)
{
    json_t *parameters = json_array();
    for (uint32_t i = 0; i < signature->parameters.count; i++)
        json_array_append_new(parameters, json_of_parameter(request, signature->label,
                                                            signature->parameters.items[i]));
    json_t *documentation =
        meaning && *meaning ? json_of_help(request->arena, (struct symbol_help){.meaning = meaning},
                                           request->server->client.signs_with_markdown)
                            : NULL;
    return json_pack("{s:o, s:o*, s:o}", "label", json_of_text(request->arena, signature->label),
                     "documentation", documentation, "parameters", parameters);
}

json_t *handle_signature_help(struct request *request)
{
    const struct signature_help help =
        find_signatures(request->project, request->document, request->offset);
    if (help.signatures.count == 0)
        return NULL;
    json_t *signatures = json_array();
    for (uint32_t i = 0; i < help.signatures.count; i++)
        json_array_append_new(signatures,
                              json_of_signature(request, &help.signatures.items[i], help.meaning));
    return json_pack("{s:o, s:i, s:i}", "signatures", signatures, "activeSignature",
                     (int)help.active_signature, "activeParameter", (int)help.active_parameter);
}
