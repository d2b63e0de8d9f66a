#include "tests/cli/lsp/client.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct {
    struct server *server;
    enum server_phase phase;
    FILE *stream;
    char *output;
    size_t size;
    json_t *kept;        /* all that has been lent out */
    json_t *texts;       /* of the open files, by name */
    json_t *diagnostics; /* by URI */
    const char *name;    /* of the file that was set last */
    size_t cursor;
    int id;
} client;

static json_t *keep(json_t *json)
{
    assert_non_null(json);
    json_array_append_new(client.kept, json);
    return json;
}

__attribute__((format(printf, 1, 2))) static const char *kept_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_t *text = json_vsprintf(format, arguments);
    va_end(arguments);
    return json_string_value(keep(text));
}

void client_stop(void)
{
    if (!client.server)
        return;
    server_destroy(client.server);
    (void)fclose(client.stream);
    free(client.output);
    json_decref(client.kept);
    memset(&client, 0, sizeof client);
}

void client_start(void)
{
    client_stop();
    client.stream = open_memstream(&client.output, &client.size);
    client.server = server_create(&(struct server_desc){.output = client.stream});
    assert_non_null(client.server);
    client.kept = json_array();
    client.texts = keep(json_object());
    client.diagnostics = keep(json_object());
}

int client_enter(void **state)
{
    const int failure = scratch_enter(state);
    client_start();
    request(
        "initialize",
        parse_json("{'rootUri': '%s', 'capabilities': {'textDocument': {"
                   "'hover': {'contentFormat': ['markdown']}, 'rename': {'prepareSupport': true},"
                   "'documentSymbol': {'hierarchicalDocumentSymbolSupport': true}}}}",
                   uri_of("")));
    return failure;
}

int client_leave(void **state)
{
    client_stop();
    return scratch_leave(state);
}

/* ---- JSON ---- */

static void replace_all(char *text, char old, char other)
{
    for (; (text = strchr(text, old)); text++)
        *text = other;
}

json_t *parse_json(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = (char *)json_string_value(keep(json_vsprintf(format, arguments)));
    va_end(arguments);
    replace_all(text, '\'', '"');
    return keep(json_loads(text, JSON_DECODE_ANY, NULL));
}

json_t *at(json_t *json, const char *path)
{
    const size_t length = strcspn(path, ".");
    json = json_is_array(json) ? json_array_get(json, strtoul(path, NULL, 10))
                               : json_object_getn(json, path, length);
    return path[length] ? at(json, path + length + 1) : json;
}

const char *text_at(json_t *json, const char *path)
{
    if (!json_is_string(at(json, path)))
        fail_msg("there is no string at %s in %s", path, dumped(json));
    return json_string_value(at(json, path));
}

const char *dumped(json_t *json)
{
    char *text =
        json_dumps(json ? json : json_null(), JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY);
    replace_all(text, '"', '\'');
    const char *copy = kept_text("%s", text);
    free(text);
    return copy;
}

/* ---- Messages ---- */

json_t *exchange_bytes(const char *bytes, size_t size)
{
    static const char header[] = "Content-Length: ";
    assert_int_equal(fseek(client.stream, 0, SEEK_SET), 0);
    client.phase = server_receive(client.server, bytes, size);
    server_settle(client.server);
    const size_t written = (size_t)ftell(client.stream);
    (void)fflush(client.stream);
    json_t *messages = keep(json_array());
    for (char *next = client.output; next < client.output + written;) {
        assert_memory_equal(next, header, strlen(header));
        const size_t length = strtoul(next + strlen(header), &next, 10);
        assert_memory_equal(next, "\r\n\r\n", 4);
        json_t *message = keep(json_loadb(next + 4, length, JSON_ALLOW_NUL, NULL));
        assert_string_equal(text_at(message, "jsonrpc"), "2.0");
        if (at(message, "params.diagnostics"))
            json_object_set(client.diagnostics, text_at(message, "params.uri"),
                            at(message, "params.diagnostics"));
        json_array_append(messages, message);
        next += 4 + length;
    }
    return messages;
}

json_t *exchange(const char *content)
{
    const char *frame = kept_text("Content-Length: %zu\r\n\r\n%s", strlen(content), content);
    return exchange_bytes(frame, strlen(frame));
}

enum server_phase phase_of_server(void)
{
    return client.phase;
}

static json_t *send_message(json_t *id, const char *method, json_t *params)
{
    char *content = json_dumps(keep(json_pack("{s:s, s:o*, s:s, s:O*}", "jsonrpc", "2.0", "id", id,
                                              "method", method, "params", params)),
                               0);
    const char *copy = kept_text("%s", content);
    free(content);
    return exchange(copy);
}

json_t *request(const char *method, json_t *params)
{
    json_t *messages = send_message(json_integer(++client.id), method, params);
    for (size_t i = 0; i < json_array_size(messages); i++)
        if (json_integer_value(at(json_array_get(messages, i), "id")) == client.id)
            return json_array_get(messages, i);
    fail_msg("%s got no response", method);
    return NULL;
}

void notify(const char *method, json_t *params)
{
    send_message(NULL, method, params);
}

/* ---- Files ---- */

const char *uri_of(const char *name)
{
    char folder[PATH_MAX];
    assert_non_null(getcwd(folder, sizeof folder));
    const char *uri = "file://";
    for (const char *next = kept_text("%s/%s", folder, name); *next; next++) {
        const bool is_plain = (*next >= '-' && *next <= '9') || (*next >= 'A' && *next <= 'Z') ||
                              (*next >= 'a' && *next <= 'z') || *next == '_' || *next == '~';
        uri = kept_text(is_plain ? "%s%c" : "%s%%%02X", uri, (unsigned char)*next);
    }
    return uri;
}

void set_text(const char *name, const char *text)
{
    const bool is_open = json_object_get(client.texts, name) != NULL;
    json_t *string = keep(json_string(text));
    json_object_set(client.texts, name, string);
    client.name = kept_text("%s", name);
    client.cursor = 0;
    if (is_open)
        notify("textDocument/didChange",
               keep(json_pack("{s:{s:s, s:i}, s:[{s:O}]}", "textDocument", "uri", uri_of(name),
                              "version", ++client.id, "contentChanges", "text", string)));
    else
        notify("textDocument/didOpen", keep(json_pack("{s:{s:s, s:i, s:O}}", "textDocument", "uri",
                                                      uri_of(name), "version", 1, "text", string)));
}

void set_text_and_cursor(const char *name, const char *text)
{
    const char *cursor = strchr(text, '|');
    assert_non_null(cursor);
    set_text(name, kept_text("%.*s%s", (int)(cursor - text), text, cursor + 1));
    move_cursor((size_t)(cursor - text));
}

void move_cursor(size_t offset)
{
    client.cursor = offset;
}

void close_file(const char *name)
{
    json_object_del(client.texts, name);
    notify("textDocument/didClose", parse_json("{'textDocument': {'uri': '%s'}}", uri_of(name)));
}

const char *text_of_file(const char *name)
{
    const json_t *text = json_object_get(client.texts, name);
    return text ? json_string_value(text) : scratch_read(name, NULL);
}

json_t *diagnostics_of(const char *name)
{
    return json_object_get(client.diagnostics, uri_of(name));
}

/* ---- Positions ---- */

/* Counts in the protocol's way: a character of four bytes is two units, and any other is one. */
static void advance(const char *text, size_t offset, int *line, int *column)
{
    const unsigned char byte = (unsigned char)text[offset];
    const bool ends_line = byte == '\n' || (byte == '\r' && text[offset + 1] != '\n');
    *line += ends_line;
    *column = ends_line ? 0 : *column + ((byte & 0xc0) != 0x80) + (byte >= 0xf0);
}

static size_t offset_of(const char *text, json_t *position)
{
    const json_int_t wanted_line = json_integer_value(at(position, "line"));
    const json_int_t wanted_column = json_integer_value(at(position, "character"));
    int line = 0, column = 0;
    size_t offset = 0;
    for (; line != wanted_line || column != wanted_column || (text[offset] & 0xc0) == 0x80;
         offset++) {
        if (!text[offset])
            fail_msg("the text has no position %s", dumped(position));
        advance(text, offset, &line, &column);
    }
    return offset;
}

json_t *try_asking(const char *method, json_t *more)
{
    int line = 0, column = 0;
    for (size_t i = 0; i < client.cursor; i++)
        advance(text_of_file(client.name), i, &line, &column);
    json_t *position = parse_json("{'line': %d, 'character': %d}", line, column);
    json_t *params =
        keep(json_pack("{s:{s:s}, s:O, s:{s:O, s:O}}", "textDocument", "uri", uri_of(client.name),
                       "position", position, "range", "start", position, "end", position));
    if (more)
        json_object_update(params, more);
    return request(kept_text("textDocument/%s", method), params);
}

json_t *ask(const char *method, json_t *more)
{
    json_t *response = try_asking(method, more);
    if (!at(response, "result"))
        fail_msg("%s: %s", method, dumped(response));
    return at(response, "result");
}

const char *text_in_range(const char *text, json_t *range)
{
    const size_t start = offset_of(text, at(range, "start"));
    return kept_text("%.*s", (int)(offset_of(text, at(range, "end")) - start), text + start);
}

const char *with_edits(const char *text, json_t *edits)
{
    const char *edited = "";
    size_t copied = 0;
    for (size_t i = 0; i < json_array_size(edits); i++) {
        json_t *edit = json_array_get(edits, i);
        const size_t start = offset_of(text, at(edit, "range.start"));
        assert_true(start >= copied);
        edited = kept_text("%s%.*s%s", edited, (int)(start - copied), text + copied,
                           text_at(edit, "newText"));
        copied = offset_of(text, at(edit, "range.end"));
    }
    return kept_text("%s%s", edited, text + copied);
}
