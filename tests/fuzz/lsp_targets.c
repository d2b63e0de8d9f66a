/* The language server, given any bytes as its input, and any text to edit. The client fails if
 * what comes back is not whole messages, or a request has no response. */
#include "base/characters.h"
#include "base/hash.h"
#include "tests/cli/lsp/client.h"
#include "tests/fuzz/script_targets.h"

#include <stdlib.h>
#include <string.h>

enum { CURSORS = 2 };

static struct verdict try_messages(const uint8_t *bytes, size_t size)
{
    client_start();
    const size_t half = size / 2;
    size_t count = json_array_size(exchange_bytes((const char *)bytes, half));
    count += json_array_size(exchange_bytes((const char *)bytes + half, size - half));
    client_stop();
    return (struct verdict){.is_accepted = count > 0};
}

static void list_sessions(sample_visitor *visit)
{
    static const char *const messages[][2] = {
        {"didOpen", "'textDocument':{'uri':'x:a','version':1,'text':'particle_system A{param "
                    "p=1\\nemitter Box{colour 1 0 0}}'}"},
        {"didChange", "'contentChanges':[{'range':{'start':{'line':1,'character':0},'end':{'line':"
                      "1,'character':0}},'text':'qouta 1\\r\\n'}]"},
        {"completion", "'position':{'line':1,'character':3}"},
        {"rename", "'position':{'line':0,'character':24},'newName':'q'"},
        {"codeAction", "'range':{'start':{'line':1,'character':0},'end':{'line':2,'character':0}},'"
                       "context':{'only':['quickfix']}"},
        {"colorPresentation", "'range':{'start':{'line':2,'character':19}},'color':{'red':0,'green'"
                              ":1,'blue':0.5,'alpha':1}"},
        {"formatting", "'options':{}"},
        {"didClose", "'x':0"}};
    static const char initialize[] = "{'id':0,'method':'initialize','params':{'capabilities':{}}}";
    char *session =
        (char *)scratch_format("Content-Length: %zu\r\n\r\n%s", strlen(initialize), initialize);
    for (size_t i = 0; i < sizeof messages / sizeof *messages; i++) {
        const char *content = scratch_format(
            "{%s'method':'textDocument/%s','params':{'textDocument':{'uri':'x:a'},%s}}",
            strncmp(messages[i][0], "did", 3) ? "'id':1," : "", messages[i][0], messages[i][1]);
        session = (char *)scratch_format("%sContent-Length: %zu\r\n\r\n%s", session,
                                         strlen(content), content);
    }
    for (char *quote = session; (quote = strchr(quote, '\''));)
        *quote = '"';
    visit(session, strlen(session));
}

const struct fuzz_target messages_target = {"messages", try_messages, list_sessions, .mutants = 60};

/* An editor sends only UTF-8. */
static char *as_utf8(const uint8_t *bytes, size_t size)
{
    char *text = strndup((const char *)bytes, size);
    for (char *next = text; *next; next += character_at(next).size)
        if (character_at(next).code == REPLACEMENT_CHARACTER && character_at(next).size == 1)
            *next = '?';
    return text;
}

static struct verdict try_editing(const uint8_t *bytes, size_t size)
{
    static const char *const on_text[] = {"documentSymbol", "foldingRange", "documentColor"};
    static const char *const at_cursor[] = {"completion", "signatureHelp", "hover",
                                            "definition", "references",    "codeAction"};
    char *text = as_utf8(bytes, size);
    client_start();
    request("initialize", parse_json("{}"));
    set_text("fuzz/a.particle", text);
    for (size_t i = 0; i < sizeof on_text / sizeof *on_text; i++)
        ask(on_text[i], NULL);
    for (uint64_t k = 0; k < CURSORS; k++) {
        move_cursor(hash_bytes(k, bytes, size) % (strlen(text) + 1));
        for (size_t i = 0; i < sizeof at_cursor / sizeof *at_cursor; i++)
            ask(at_cursor[i], NULL);
        try_asking("rename", parse_json("{'newName': 'other'}"));
    }
    client_stop();
    free(text);
    return (struct verdict){.is_accepted = true};
}

const struct fuzz_target editing_target = {"editing", try_editing, list_scripts, .mutants = 2};
