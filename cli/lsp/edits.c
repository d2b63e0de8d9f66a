/* Requests that answer with edits: renaming, formatting and picking a colour. */
#include "cli/lsp/handlers.h"
#include "cli/lsp/protocol.h"
#include "compiler/tools/analysis/rename.h"
#include "compiler/tools/analysis/swatches.h"
#include "compiler/tools/format/format.h"
#include "grammar/diagnostic_text.h"

static json_t *refuse_renaming(struct request *request, const char *reason)
{
    return refuse_request(
        request, LSP_REQUEST_FAILED,
        arena_format(request->arena, "Cannot rename: %s.", printable_text(request->arena, reason)));
}

json_t *handle_prepare_rename(struct request *request)
{
    struct occurrences found = occurrences_in(
        request->arena, request->analysis, (struct location){request->source, request->offset, 0});
    name_array roots;
    if (!found.reference)
        found =
            occurrences_in_project(request->project, request->document, request->offset, &roots);
    const char *objection = objection_to_renaming(request->arena, &found);
    return objection ? refuse_renaming(request, objection)
                     : json_of_range(request, found.reference->where);
}

json_t *handle_rename(struct request *request)
{
    const char *new_name = string_at(request->params, "newName");
    if (!new_name)
        return refuse_request(request, LSP_INVALID_PARAMS, "newName must be a string");
    const struct renaming renaming =
        plan_renaming(request->project, request->document, request->offset, new_name);
    if (renaming.refusal)
        return refuse_renaming(request, renaming.refusal);
    json_t *changes = json_object();
    for (uint32_t i = 0; i < renaming.occurrences.list.count; i++) {
        const struct location where = renaming.occurrences.list.items[i].where;
        const char *uri = uri_of_source(request, where.source);
        if (!json_object_get(changes, uri))
            json_object_set_new(changes, uri, json_array());
        json_array_append_new(json_object_get(changes, uri),
                              json_of_edit(request, where, renaming.text));
    }
    return json_pack("{s:o}", "changes", changes);
}

/* ---- Formatting ---- */

static bool starts_line(const char *text, size_t offset)
{
    return offset == 0 || text[offset - 1] == '\n';
}

/* One edit, from the first line that differs to the last. */
json_t *handle_formatting(struct request *request)
{
    const struct script_text old = request->document->script;
    if (old.size > MAX_SCRIPT_BYTES || strlen(old.text) != old.size)
        return refuse_request(request, LSP_REQUEST_FAILED,
                              "Cannot format: this is over 16 MiB, or is not text.");
    const struct formatted formatted =
        format_script(request->arena, old.path, (const uint8_t *)old.text, old.size);
    if (!formatted.bytes)
        return refuse_request(request, LSP_REQUEST_FAILED,
                              arena_format(request->arena, "Cannot format: line %u: %s.",
                                           formatted.errors.items[0].line,
                                           formatted.errors.items[0].message));
    size_t start = 0, kept = 0;
    while (start < old.size && start < formatted.size && old.text[start] == formatted.bytes[start])
        start++;
    if (start == old.size && start == formatted.size)
        return json_array();
    while (!starts_line(old.text, start))
        start--;
    while (start + kept < old.size && start + kept < formatted.size &&
           old.text[old.size - 1 - kept] == formatted.bytes[formatted.size - 1 - kept])
        kept++;
    while (kept > 0 && !starts_line(old.text, old.size - kept))
        kept--;
    const struct location changed = {&(struct source){.text = old.text}, (uint32_t)start,
                                     (uint32_t)(old.size - kept - start)};
    return json_pack("[o]", json_of_edit(request, changed,
                                         arena_text(request->arena, formatted.bytes + start,
                                                    formatted.size - kept - start)));
}

/* ---- Colours ---- */

static const char *const channels[] = {"red", "green", "blue", "alpha"};

json_t *handle_colours(struct request *request)
{
    const swatch_array swatches = find_swatches(request->arena, request->analysis);
    json_t *colours = json_array();
    for (uint32_t i = 0; i < swatches.count; i++) {
        json_t *colour = json_object();
        for (size_t k = 0; k < COUNT_OF(channels); k++)
            json_object_set_new(colour, channels[k], json_real(swatches.items[i].rgba[k]));
        json_array_append_new(colours, json_pack("{s:o, s:o}", "range",
                                                 json_of_range(request, swatches.items[i].where),
                                                 "color", colour));
    }
    return colours;
}

json_t *handle_colour_presentation(struct request *request)
{
    const struct source *source = request->source;
    uint32_t start;
    bool is_sound = read_position(member_at(request->params, "range.start"), source->text,
                                  source->size, &start);
    float rgba[4];
    for (size_t k = 0; k < COUNT_OF(channels); k++) {
        const json_t *channel = member_at(member_at(request->params, "color"), channels[k]);
        const double value = json_number_value(channel);
        is_sound = is_sound && json_is_number(channel) && value >= 0 && value <= 1;
        rgba[k] = is_sound ? (float)value : 0;
    }
    if (!is_sound)
        return refuse_request(request, LSP_INVALID_PARAMS,
                              "this needs a range, and a color with four numbers from 0 to 1");
    const swatch_array swatches = find_swatches(request->arena, request->analysis);
    for (uint32_t i = 0; i < swatches.count; i++) {
        if (swatches.items[i].where.offset != start)
            continue;
        const char *text = spell_colour(request->arena, &swatches.items[i], rgba);
        return json_pack("[{s:s, s:o}]", "label", text, "textEdit",
                         json_of_edit(request, swatches.items[i].where, text));
    }
    return json_array();
}
