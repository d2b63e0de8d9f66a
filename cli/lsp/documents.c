/* Keeps the texts that the editor has open. */
#include "cli/lsp/handlers.h"
#include "cli/lsp/protocol.h"

static void note_version(struct request *request, struct document *document)
{
    document->version = json_integer_value(member_at(request->params, "textDocument.version"));
    /* The editor is told of this version, even if its diagnostics are the same. */
    json_object_del(request->server->published, document->name);
    request->server->has_changes = true;
}

json_t *handle_open(struct request *request)
{
    struct editor_project *project = request->project;
    const char *uri = string_at(request->params, "textDocument.uri");
    const json_t *text = member_at(request->params, "textDocument.text");
    if (!uri || !json_is_string(text))
        return refuse_request(request, LSP_INVALID_PARAMS, "textDocument needs a uri and a text");
    struct document *document = document_named(project, uri);
    if (!document)
        document = open_document(project, uri, path_of_uri(request->arena, uri));
    document_set_text(project, document, json_string_value(text), json_string_length(text));
    note_version(request, document);
    return publish_diagnostics(request);
}

/* A change with no range is the whole text. False if it is malformed. */
static bool apply_change(struct arena *arena, const json_t *change, struct text *text)
{
    const json_t *inserted = member_at(change, "text"), *range = member_at(change, "range");
    uint32_t start = 0, end = (uint32_t)text->length;
    if (!json_is_string(inserted) ||
        (range && !json_is_null(range) &&
         (!read_position(member_at(range, "start"), text->bytes, text->length, &start) ||
          !read_position(member_at(range, "end"), text->bytes, text->length, &end) || end < start)))
        return false;
    const size_t length = json_string_length(inserted), tail = text->length - end;
    if (start + length + tail > (size_t)MAX_MESSAGE_MIB << 20)
        return false;
    /* Appending makes the room, if any is needed. */
    text_append(arena, text, json_string_value(inserted), length);
    memmove(text->bytes + start + length, text->bytes + end, tail);
    memcpy(text->bytes + start, json_string_value(inserted), length);
    text->length = start + length + tail;
    text->bytes[text->length] = '\0';
    return true;
}

json_t *handle_change(struct request *request)
{
    struct document *document = request->document;
    const json_t *changes = member_at(request->params, "contentChanges");
    struct text text = {0};
    text_append(request->arena, &text, document->script.text, document->script.size);
    bool is_sound = json_is_array(changes);
    for (size_t i = 0; is_sound && i < json_array_size(changes); i++)
        is_sound = apply_change(request->arena, json_array_get(changes, i), &text);
    if (!is_sound)
        return refuse_request(
            request, LSP_INVALID_PARAMS,
            "each of contentChanges needs a text, and any range must be in order");
    document_set_text(request->project, document, text.bytes, text.length);
    note_version(request, document);
    return NULL;
}

json_t *handle_close(struct request *request)
{
    close_document(request->project, request->document);
    request->server->has_changes = true;
    return NULL;
}

json_t *handle_files_changed(struct request *request)
{
    project_forget_analyses(request->project);
    request->server->has_changes = true;
    return NULL;
}
