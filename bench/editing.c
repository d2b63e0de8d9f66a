/* Measures the language server's answers:  bench/editing ABSOLUTE_PATH_OF_SCRIPT
 *
 * Each request is made at the end of every word of the script. A time runs from the message's
 * first byte to the answer's last, and leaves out only the pipe. */
#include "base/characters.h"
#include "bench/timing.h"
#include "cli/lsp/server.h"

#include <jansson.h>

#include <stdlib.h>
#include <string.h>

enum { SCRIPT_SIZE = 1 << 16, CHANGES = 50 };

struct editing {
    struct server *server;
    char uri[SCRIPT_SIZE], text[SCRIPT_SIZE];
    double times[SCRIPT_SIZE]; /* in milliseconds */
    size_t count;
};

/* Takes the reference to the params. */
static void send_timed(struct editing *editing, const char *method, bool is_request, json_t *params)
{
    json_t *message = json_pack("{s:o*, s:s, s:o}", "id", is_request ? json_integer(1) : NULL,
                                "method", method, "params", params);
    char *content = json_dumps(message, 0), header[64];
    if (!content)
        give_up("the script is not UTF-8");
    const int header_size =
        snprintf(header, sizeof header, "Content-Length: %zu\r\n\r\n", strlen(content));
    const double start = seconds_on(CLOCK_MONOTONIC);
    server_receive(editing->server, header, (size_t)header_size);
    server_receive(editing->server, content, strlen(content));
    server_settle(editing->server);
    editing->times[editing->count++] = 1e3 * (seconds_on(CLOCK_MONOTONIC) - start);
    free(content);
    json_decref(message);
}

static void print_row(struct editing *editing, const char *label)
{
    const double middle = median(editing->times, editing->count);
    printf("| %s | %zu | %.1f | %.1f |\n", label, editing->count, middle,
           editing->times[editing->count - 1]);
    editing->count = 0;
}

/* Columns are counted in bytes, which is right for ASCII. */
static void ask_at_each_word(struct editing *editing, const char *method)
{
    int line = 0, column = 0;
    bool is_comment = false;
    for (const char *next = editing->text; *next; next++) {
        is_comment = *next != '\n' && (is_comment || strncmp(next, "//", 2) == 0);
        line += *next == '\n';
        column = *next == '\n' ? 0 : column + 1;
        if (!is_comment && is_name_character(*next) && !is_name_character(next[1]))
            send_timed(editing, method, true,
                       json_pack("{s:{s:s}, s:{s:i, s:i}, s:s}", "textDocument", "uri",
                                 editing->uri, "position", "line", line, "character", column,
                                 "newName", "renamed"));
    }
    print_row(editing, strchr(method, '/') + 1);
}

int main(int argc, char **argv)
{
    static const char *const methods[] = {
        "textDocument/completion", "textDocument/signatureHelp",  "textDocument/hover",
        "textDocument/definition", "textDocument/documentSymbol", "textDocument/documentColor",
        "textDocument/formatting", "textDocument/references",     "textDocument/rename"};
    static struct editing editing;
    FILE *script = argc == 2 ? fopen(argv[1], "r") : NULL, *nowhere = fopen("/dev/null", "w");
    if (!script || !nowhere || fread(editing.text, 1, SCRIPT_SIZE - 1, script) == 0 ||
        fclose(script) != 0)
        give_up("cannot read the script");
    (void)snprintf(editing.uri, sizeof editing.uri, "file://%s", argv[1]);
    if (!(editing.server = server_create(&(struct server_desc){.output = nowhere})))
        give_up("out of memory");
    send_timed(&editing, "initialize", true, json_object());
    editing.count = 0;

    puts("| Answer | Tries | Median, ms | Longest, ms |\n|---|--:|--:|--:|");
    send_timed(
        &editing, "textDocument/didOpen", false,
        json_pack("{s:{s:s, s:s}}", "textDocument", "uri", editing.uri, "text", editing.text));
    print_row(&editing, "diagnostics, on opening");
    for (int i = 0; i < CHANGES; i++)
        send_timed(&editing, "textDocument/didChange", false,
                   json_pack("{s:{s:s}, s:[{s:s}]}", "textDocument", "uri", editing.uri,
                             "contentChanges", "text", editing.text));
    print_row(&editing, "diagnostics, on a change");
    for (size_t i = 0; i < sizeof methods / sizeof *methods; i++)
        ask_at_each_word(&editing, methods[i]);
    server_destroy(editing.server);
    return fclose(nowhere);
}
