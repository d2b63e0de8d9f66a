/* Starting and ending, and the settings that the editor gives. */
#include "cli/lsp/handlers.h"
#include "cli/lsp/protocol.h"

static bool prefers_markdown(const json_t *capabilities, const char *path)
{
    const char *first = json_string_value(json_array_get(member_at(capabilities, path), 0));
    return first && strcmp(first, "markdown") == 0;
}

static struct client_abilities read_abilities(const json_t *capabilities)
{
    const json_t *text = member_at(capabilities, "textDocument");
    const json_t *signatures = member_at(text, "signatureHelp.signatureInformation");
    return (struct client_abilities){
        .shows_markdown = prefers_markdown(text, "hover.contentFormat"),
        .completes_with_markdown =
            prefers_markdown(text, "completion.completionItem.documentationFormat"),
        .signs_with_markdown = prefers_markdown(signatures, "documentationFormat"),
        .takes_label_offsets =
            json_is_true(member_at(signatures, "parameterInformation.labelOffsetSupport")),
        .nests_symbols =
            json_is_true(member_at(text, "documentSymbol.hierarchicalDocumentSymbolSupport")),
        .prepares_renames = json_is_true(member_at(text, "rename.prepareSupport")),
        .watches_files = json_is_true(
            member_at(capabilities, "workspace.didChangeWatchedFiles.dynamicRegistration")),
    };
}

/* Whole texts are sent, so that one lost change cannot leave the two sides at odds for good. */
static json_t *json_of_capabilities(const struct client_abilities *client)
{
    static const char *const plain[] = {"hoverProvider",          "definitionProvider",
                                        "referencesProvider",     "documentHighlightProvider",
                                        "documentSymbolProvider", "workspaceSymbolProvider",
                                        "foldingRangeProvider",   "codeActionProvider",
                                        "colorProvider",          "documentFormattingProvider"};
    enum { SYNC_FULL = 1 };
    json_t *capabilities = json_pack(
        "{s:s, s:{s:b, s:i, s:b}, s:{s:[ss]}, s:{s:[ss]}, s:o, s:{s:{s:b, s:b}}}",
        "positionEncoding", "utf-16", "textDocumentSync", "openClose", true, "change", SYNC_FULL,
        "save", true, "completionProvider", "triggerCharacters", ".", "$", "signatureHelpProvider",
        "triggerCharacters", "(", ",", "renameProvider",
        client->prepares_renames ? json_pack("{s:b}", "prepareProvider", true) : json_true(),
        "workspace", "workspaceFolders", "supported", true, "changeNotifications", true);
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        json_object_set_new(capabilities, plain[i], json_true());
    return capabilities;
}

/* ---- Folders ---- */

static void add_folder(struct editor_project *project, const char *uri)
{
    const char *path = uri ? path_of_uri(&project->arena, uri) : NULL;
    if (path)
        PUSH(&project->arena, project->folders, path);
}

static void remove_folder(struct editor_project *project, const char *uri)
{
    name_array *folders = &project->folders;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < folders->count; i++)
        if (!uri || strcmp(folders->items[i], path_of_uri(&project->scratch, uri)) != 0)
            folders->items[kept++] = folders->items[i];
    folders->count = kept;
}

static void for_each_folder(struct editor_project *project, const json_t *folders,
                            void (*act)(struct editor_project *project, const char *uri))
{
    for (size_t i = 0; i < json_array_size(folders); i++)
        act(project, string_at(json_array_get(folders, i), "uri"));
}

json_t *handle_folders(struct request *request)
{
    for_each_folder(request->project, member_at(request->params, "event.removed"), remove_folder);
    for_each_folder(request->project, member_at(request->params, "event.added"), add_folder);
    return NULL;
}

/* ---- Search paths ---- */

void add_search_path(struct editor_project *project, const char *path)
{
    const bool is_in_folder = path[0] != '/' && project->folders.count > 0;
    const char *full = path_resolved(
        &project->arena,
        is_in_folder ? path_join(&project->scratch, project->folders.items[0], path) : path);
    PUSH(&project->arena, project->search_paths, full);
}

static void warn_unless_folder(struct request *request, const char *path)
{
    enum { MESSAGE_TYPE_WARNING = 2 };
    const char *message =
        arena_format(request->arena, "The search path '%s' is not a folder.", path);
    if (!os_file_status(path).is_folder)
        send_notification(request->server, "window/showMessage",
                          json_pack("{s:i, s:o}", "type", MESSAGE_TYPE_WARNING, "message",
                                    json_of_text(request->arena, message)));
}

/* They replace any that the editor gave before. */
static void set_search_paths(struct request *request, const json_t *paths)
{
    struct editor_project *project = request->project;
    if (!json_is_array(paths))
        return;
    project->search_paths.count = request->server->own_path_count;
    for (size_t i = 0; i < json_array_size(paths); i++)
        if (json_is_string(json_array_get(paths, i)))
            add_search_path(project, json_string_value(json_array_get(paths, i)));
    for (uint32_t i = request->server->own_path_count; i < project->search_paths.count; i++)
        warn_unless_folder(request, project->search_paths.items[i]);
    handle_files_changed(request);
}

json_t *handle_configuration(struct request *request)
{
    set_search_paths(request, member_at(request->params, "settings.mote.searchPaths"));
    return NULL;
}

/* ---- Starting and ending ---- */

json_t *handle_initialize(struct request *request)
{
    struct server *server = request->server;
    struct editor_project *project = request->project;
    if (!json_is_object(request->params))
        return refuse_request(request, LSP_INVALID_PARAMS, "the params must be an object");
    server->client = read_abilities(member_at(request->params, "capabilities"));
    for_each_folder(project, member_at(request->params, "workspaceFolders"), add_folder);
    if (project->folders.count == 0)
        add_folder(project, string_at(request->params, "rootUri"));
    for (uint32_t i = 0; i < server->own_path_count; i++)
        warn_unless_folder(request, project->search_paths.items[i]);
    set_search_paths(request, member_at(request->params, "initializationOptions.searchPaths"));
    server->phase = SERVER_RUNNING;
    return json_pack("{s:o, s:{s:s, s:s}}", "capabilities", json_of_capabilities(&server->client),
                     "serverInfo", "name", "mote", "version", mote_version());
}

/* Asks to hear of files that come, go or change, as a diagnostic may be about any of them. */
json_t *handle_initialized(struct request *request)
{
    static const char method[] = "workspace/didChangeWatchedFiles";
    if (!request->server->client.watches_files)
        return NULL;
    struct text pattern = {0};
    for (size_t i = 0; known_extension(i); i++)
        text_format(request->arena, &pattern, "%s%s", i ? "," : "**/*.{", known_extension(i) + 1);
    text_append(request->arena, &pattern, "}", 1);
    json_t *registration = json_pack("{s:s, s:s, s:{s:[{s:s}]}}", "id", method, "method", method,
                                     "registerOptions", "watchers", "globPattern", pattern.bytes);
    write_frame(request->server->output,
                json_pack("{s:s, s:s, s:s, s:{s:[o]}}", "jsonrpc", "2.0", "id", method, "method",
                          "client/registerCapability", "params", "registrations", registration));
    return NULL;
}

json_t *handle_shutdown(struct request *request)
{
    publish_diagnostics(request);
    request->server->phase = SERVER_SHUT_DOWN;
    return NULL;
}
