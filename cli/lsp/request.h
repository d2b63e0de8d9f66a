/* What the handler of a message works with. */
#pragma once

#include "cli/lsp/framing.h"
#include "cli/lsp/prelude_folder.h"
#include "cli/lsp/server.h"
#include "compiler/tools/analysis/editor_project.h"

/* What the editor says that it understands. */
struct client_abilities {
    bool shows_markdown, completes_with_markdown, signs_with_markdown;
    bool takes_label_offsets, nests_symbols, prepares_renames, watches_files;
};

struct server {
    FILE *output;
    struct frame_reader reader;
    enum server_phase phase;
    struct client_abilities client;
    struct editor_project project;
    uint32_t own_path_count; /* the first search paths are from the command line */
    json_t *published;       /* the params that were last sent, by URI */
    bool has_changes;        /* diagnostics are due */
    struct prelude_folder prelude;
};

enum lsp_error {
    LSP_NO_ERROR,
    LSP_PARSE_ERROR = -32700,
    LSP_INVALID_REQUEST = -32600,
    LSP_METHOD_NOT_FOUND = -32601,
    LSP_INVALID_PARAMS = -32602,
    LSP_INTERNAL_ERROR = -32603,
    LSP_NOT_INITIALIZED = -32002,
    LSP_REQUEST_FAILED = -32803
};

struct request {
    struct server *server;
    struct editor_project *project;
    struct arena *arena; /* lasts until the answer is sent */
    const json_t *params;
    /* These are set as far as the method's entry in the table asks. */
    struct document *document;
    const struct analysis *analysis;
    const struct source *source; /* the document's, in that analysis */
    uint32_t offset;

    enum lsp_error error;
    const char *error_message;
};

/* Gives a new reference to the result. Null stands for JSON's null. */
typedef json_t *request_handler(struct request *request);

static inline json_t *refuse_request(struct request *request, enum lsp_error error,
                                     const char *message)
{
    request->error = error;
    request->error_message = message;
    return NULL;
}

/* Takes the reference to the params. */
static inline void send_notification(const struct server *server, const char *method,
                                     json_t *params)
{
    write_frame(server->output,
                json_pack("{s:s, s:s, s:o}", "jsonrpc", "2.0", "method", method, "params", params));
}
