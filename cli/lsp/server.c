/* Takes messages as JSON-RPC, and gives each to its handler. */
#include "cli/lsp/server.h"

#include "cli/lsp/handlers.h"
#include "cli/lsp/protocol.h"

#include <stdlib.h>

enum method_trait {
    IS_NOTIFICATION = 1 << 0,
    NEEDS_DOCUMENT = 1 << 1,
    NEEDS_POSITION = 1 << 2,
    /* The document's analysis. Without it, a method need not wait for diagnostics that are due. */
    NEEDS_ANALYSIS = 1 << 3,
    ON_DOCUMENT = NEEDS_DOCUMENT | NEEDS_ANALYSIS,
    ON_TEXT = NEEDS_DOCUMENT | NEEDS_POSITION,
    ON_NAME = ON_DOCUMENT | NEEDS_POSITION
};

static const struct method {
    const char *name;
    request_handler *handle;
    unsigned traits;
} methods[] = {
    {"initialize", handle_initialize, 0},
    {"initialized", handle_initialized, IS_NOTIFICATION},
    {"shutdown", handle_shutdown, 0},
    {"workspace/didChangeConfiguration", handle_configuration, IS_NOTIFICATION},
    {"workspace/didChangeWorkspaceFolders", handle_folders, IS_NOTIFICATION},
    {"workspace/didChangeWatchedFiles", handle_files_changed, IS_NOTIFICATION},
    {"workspace/symbol", handle_workspace_symbols, 0},
    {"textDocument/didOpen", handle_open, IS_NOTIFICATION},
    {"textDocument/didChange", handle_change, IS_NOTIFICATION | NEEDS_DOCUMENT},
    {"textDocument/didSave", handle_files_changed, IS_NOTIFICATION},
    {"textDocument/didClose", handle_close, IS_NOTIFICATION | NEEDS_DOCUMENT},
    {"textDocument/completion", handle_completion, ON_TEXT},
    {"textDocument/signatureHelp", handle_signature_help, ON_TEXT},
    {"textDocument/hover", handle_hover, ON_NAME},
    {"textDocument/definition", handle_definition, ON_NAME},
    {"textDocument/references", handle_references, ON_NAME},
    {"textDocument/documentHighlight", handle_highlight, ON_NAME},
    {"textDocument/prepareRename", handle_prepare_rename, ON_NAME},
    {"textDocument/rename", handle_rename, ON_NAME},
    {"textDocument/codeAction", handle_code_action, ON_DOCUMENT},
    {"textDocument/documentSymbol", handle_document_symbols, ON_DOCUMENT},
    {"textDocument/foldingRange", handle_folding, ON_DOCUMENT},
    {"textDocument/documentColor", handle_colours, ON_DOCUMENT},
    {"textDocument/colorPresentation", handle_colour_presentation, ON_DOCUMENT},
    {"textDocument/formatting", handle_formatting, NEEDS_DOCUMENT},
};

static const struct method *find_method(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        if (strcmp(methods[i].name, name) == 0)
            return &methods[i];
    return NULL;
}

/* ---- Running a handler ---- */

struct handling {
    const struct method *method;
    struct request request;
    json_t *result;
};

/* False if there is nothing to answer, or after a refusal. */
static bool find_subject(struct request *request, unsigned traits)
{
    const char *uri = string_at(request->params, "textDocument.uri");
    if (!uri)
        return refuse_request(request, LSP_INVALID_PARAMS, "textDocument.uri must be a string");
    if (!(request->document = document_named(request->project, uri)))
        return refuse_request(request, LSP_INVALID_PARAMS,
                              arena_format(request->arena, "%.500s is not open", uri));
    struct script_text text = request->document->script;
    if (traits & NEEDS_ANALYSIS) {
        publish_diagnostics(request);
        request->analysis = fullest_analysis(request->project, request->document);
        if (!request->analysis->roots.items[0])
            return false;
        request->source = request->analysis->roots.items[0]->source;
        text = (struct script_text){text.path, request->source->text, request->source->size};
    }
    return !(traits & NEEDS_POSITION) ||
           read_position(member_at(request->params, "position"), text.text, text.size,
                         &request->offset) ||
           refuse_request(request, LSP_INVALID_PARAMS,
                          "position needs a line and a character, from 0");
}

static void call_handler(void *context)
{
    struct handling *handling = context;
    const unsigned traits = handling->method->traits;
    if (!(traits & NEEDS_DOCUMENT) || find_subject(&handling->request, traits))
        handling->result = handling->method->handle(&handling->request);
}

static json_t *json_of_error(enum lsp_error code, const char *message)
{
    /* A message may quote a script, in any encoding, or have been cut within a character. */
    json_t *text = json_string(message);
    return json_pack("{s:i, s:o}", "code", code, "message",
                     text ? text : json_string("this cannot be done"));
}

/* Gives the result, or else sets the error. */
static json_t *run(struct server *server, const struct method *method, const json_t *params,
                   json_t **error)
{
    struct editor_project *project = &server->project;
    struct handling handling = {method,
                                .request = {server, project, &project->scratch, .params = params}};
    if (!arena_try(&project->scratch, call_handler, &handling))
        refuse_request(&handling.request, LSP_INTERNAL_ERROR, "out of memory");
    if (handling.request.error)
        *error = json_of_error(handling.request.error, handling.request.error_message);
    project_tidy(project);
    return handling.result;
}

/* ---- Messages ---- */

/* Takes the references to the result and the error, of which at most one is not null. */
static void respond(const struct server *server, json_t *id, json_t *result, json_t *error)
{
    write_frame(server->output, json_pack("{s:s, s:O?, s:o?}", "jsonrpc", "2.0", "id", id,
                                          error ? "error" : "result", error ? error : result));
}

/* A notification can have no response, so its error is logged. */
static void log_error(const struct server *server, const char *method, json_t *error)
{
    enum { MESSAGE_TYPE_ERROR = 1 };
    if (error)
        send_notification(server, "window/logMessage",
                          json_pack("{s:i, s:s++}", "type", MESSAGE_TYPE_ERROR, "message", method,
                                    ": ", string_at(error, "message")));
    json_decref(error);
}

static void take_request(struct server *server, const char *name, json_t *id, const json_t *params)
{
    const struct method *method = find_method(name);
    const bool initializes = method && method->handle == handle_initialize;
    json_t *result = NULL, *error = NULL;
    if (server->phase == SERVER_STARTING && !initializes)
        error = json_of_error(LSP_NOT_INITIALIZED, "the first request must be 'initialize'");
    else if (server->phase == SERVER_SHUT_DOWN)
        error = json_of_error(LSP_INVALID_REQUEST, "the server has been shut down");
    else if (server->phase == SERVER_RUNNING && initializes)
        error = json_of_error(LSP_INVALID_REQUEST, "the server is initialized already");
    else if (!method || method->traits & IS_NOTIFICATION)
        error = json_of_error(LSP_METHOD_NOT_FOUND, "there is no such request");
    else
        result = run(server, method, params, &error);
    respond(server, id, result, error);
}

static void take_notification(struct server *server, const char *name, const json_t *params)
{
    const struct method *method = find_method(name);
    json_t *error = NULL;
    if (strcmp(name, "exit") == 0)
        server->phase = server->phase == SERVER_SHUT_DOWN ? SERVER_EXITED : SERVER_EXITED_EARLY;
    else if (server->phase == SERVER_RUNNING && method && method->traits & IS_NOTIFICATION)
        json_decref(run(server, method, params, &error));
    log_error(server, name, error);
}

static void take_message(struct server *server, struct lsp_frame frame)
{
    json_error_t problem;
    json_t *message =
        json_loadb(frame.content, frame.size, JSON_ALLOW_NUL | JSON_DECODE_ANY, &problem);
    json_t *id = member_at(message, "id");
    const char *method = string_at(message, "method");
    const bool has_good_id = json_is_number(id) || json_is_string(id);
    const bool is_response =
        id && !method && (member_at(message, "result") || member_at(message, "error"));
    if (!message)
        respond(server, NULL, NULL, json_of_error(LSP_PARSE_ERROR, problem.text));
    else if (method && has_good_id)
        take_request(server, method, id, member_at(message, "params"));
    else if (method && !id)
        take_notification(server, method, member_at(message, "params"));
    else if (!is_response)
        respond(server, has_good_id ? id : NULL, NULL,
                json_of_error(
                    LSP_INVALID_REQUEST,
                    "a message must be an object with a method, and any id a number or a string"));
    json_decref(message);
}

struct frame_reading {
    struct frame_reader *reader;
    const char *bytes;
    size_t size;
    struct lsp_frame frame;
};

static void read_next(void *context)
{
    struct frame_reading *reading = context;
    reading->frame = read_frame(reading->reader, &reading->bytes, &reading->size);
}

enum server_phase server_receive(struct server *server, const char *bytes, size_t size)
{
    struct frame_reading reading = {&server->reader, bytes, .size = size};
    while (reading.size > 0 && server->phase < SERVER_EXITED) {
        if (!arena_try(&server->reader.arena, read_next, &reading))
            server->phase = SERVER_EXITED_EARLY;
        else if (reading.frame.fault)
            respond(server, NULL, NULL, json_of_error(LSP_PARSE_ERROR, reading.frame.fault));
        else if (reading.frame.content)
            take_message(server, reading.frame);
    }
    return server->phase;
}

void server_settle(struct server *server)
{
    static const struct method publish = {"diagnostics", publish_diagnostics, IS_NOTIFICATION};
    json_t *error = NULL;
    json_decref(run(server, &publish, NULL, &error));
    log_error(server, publish.name, error);
}

/* ---- The server ---- */

struct setup {
    struct editor_project *project;
    const struct server_desc *desc;
};

static void add_own_paths(void *context)
{
    const struct setup *setup = context;
    for (size_t i = 0; i < setup->desc->search_path_count; i++)
        add_search_path(setup->project, setup->desc->search_paths[i]);
}

struct server *server_create(const struct server_desc *desc)
{
    struct server *server = calloc(1, sizeof *server);
    if (!server)
        return NULL;
    struct editor_project *project = &server->project;
    server->output = desc->output;
    server->published = json_object();
    server->own_path_count = (uint32_t)desc->search_path_count;
    project->library = create_analysing_library(desc->decode_image, desc->decode_mesh);
    project->arena.escape = &project->scratch;
    if (server->published && project->library &&
        arena_try(&project->scratch, add_own_paths, &(struct setup){project, desc}))
        return server;
    server_destroy(server);
    return NULL;
}

void server_destroy(struct server *server)
{
    remove_prelude_folder(&server->prelude);
    project_release(&server->project);
    json_decref(server->published);
    arena_free(&server->reader.arena);
    free(server);
}
