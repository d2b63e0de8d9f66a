/* The language server's envelope, its life, and how it counts columns and names files. */
#include "tests/cli/lsp/client.h"

#include <stdlib.h>
#include <string.h>

static const char shutdown_request[] =
    "{\"jsonrpc\":\"2.0\",\"id\":\"last\",\"method\":\"shutdown\"}";

static int error_code(json_t *response)
{
    return (int)json_integer_value(at(response, "error.code"));
}

static void assert_still_answers(void)
{
    set_text_and_cursor("alive.particle", "particle_system A { quo|ta 5 }");
    assert_contains(text_at(ask("hover", NULL), "contents.value"), "The most particles");
}

static void it_must_be_initialized_first_and_once(void **state)
{
    (void)state;
    client_start();
    assert_int_equal(error_code(request("workspace/symbol", parse_json("{'query': ''}"))), -32002);
    json_t *result = at(request("initialize", parse_json("{'capabilities': {}}")), "result");
    assert_string_equal(text_at(result, "serverInfo.name"), "mote");
    assert_string_equal(text_at(result, "capabilities.positionEncoding"), "utf-16");
    assert_true(json_is_true(at(result, "capabilities.renameProvider")));
    assert_int_equal(error_code(request("initialize", parse_json("{}"))), -32600);
    assert_string_equal(dumped(at(exchange(shutdown_request), "0")),
                        "{'id':'last','jsonrpc':'2.0','result':null}");
    assert_int_equal(error_code(request("workspace/symbol", parse_json("{'query': ''}"))), -32600);
    notify("exit", NULL);
    assert_int_equal(phase_of_server(), SERVER_EXITED);
}

static void a_bad_message_gets_an_error(void **state)
{
    (void)state;
    static const struct {
        const char *content;
        int code;
    } cases[] = {
        {"", -32700},
        {"{\"id\": 1, ", -32700},
        {"{\"id\": 1, \"method\": \"\\ud800\"}", -32700},
        {"[]", -32600},
        {"7", -32600},
        {"{\"id\": 1}", -32600},
        {"{\"id\": {}, \"method\": \"shutdown\"}", -32600},
        {"{\"id\": 1, \"method\": 2}", -32600},
        {"{\"id\": 1, \"method\": \"dance\"}", -32601},
        {"{\"id\": 1, \"method\": \"textDocument/didOpen\"}", -32601},
        {"{\"id\": 1, \"method\": \"textDocument/hover\"}", -32602},
        {"{\"id\": 1, \"method\": \"textDocument/hover\", \"params\": {\"textDocument\": {\"uri\": "
         "\"a:b\"}}}",
         -32602},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        json_t *messages = exchange(cases[i].content);
        assert_int_equal(json_array_size(messages), 1);
        assert_int_equal(error_code(at(messages, "0")), cases[i].code);
    }
    assert_still_answers();
    assert_int_equal(
        error_code(try_asking("hover", parse_json("{'position': {'line': -1, 'character': 0}}"))),
        -32602);
    assert_int_equal(error_code(try_asking("hover", parse_json("{'position': {'line': 0}}"))),
                     -32602);
    assert_int_equal(error_code(try_asking("rename", NULL)), -32602);
    assert_int_equal(error_code(try_asking("colorPresentation", NULL)), -32602);
    assert_true(json_is_null(
        ask("hover", parse_json("{'position': {'line': 99999999999, 'character': 5}}"))));
}

static void a_bad_notification_is_logged_and_changes_nothing(void **state)
{
    (void)state;
    assert_int_equal(json_array_size(exchange("{\"method\": \"$/cancelRequest\"}")), 0);
    assert_int_equal(json_array_size(exchange("{\"id\": 4, \"result\": null}")), 0);
    assert_contains(dumped(exchange("{\"method\": \"textDocument/didOpen\"}")),
                    "needs a uri and a text");
    assert_still_answers();
    const char *change =
        scratch_format("{\"method\": \"textDocument/didChange\", \"params\": {\"textDocument\": "
                       "{\"uri\": \"%s\"}, \"contentChanges\": [{\"text\": \"\"}, 5]}}",
                       uri_of("alive.particle"));
    assert_string_equal(text_at(exchange(change), "0.method"), "window/logMessage");
    assert_false(json_is_null(ask("hover", NULL)));
}

static void a_frame_may_come_a_byte_at_a_time(void **state)
{
    (void)state;
    const char *frame = scratch_format("content-length: %zu\r\nContent-Type: any\r\n\r\n%s",
                                       strlen(shutdown_request), shutdown_request);
    for (; frame[1]; frame++)
        assert_int_equal(json_array_size(exchange_bytes(frame, 1)), 0);
    assert_string_equal(text_at(exchange_bytes(frame, 1), "0.id"), "last");
}

static void it_finds_its_place_again_after_a_bad_frame(void **state)
{
    (void)state;
    static const char *const frames[] = {"Length: 2\r\n\r\n{}", "Content-Length: -2\r\n\r\n{}",
                                         "Content-Length: 2x\r\n\r\n{}",
                                         "Content-Length: 3\r\n\r\n{\"id\": 1}"};
    for (size_t i = 0; i < sizeof frames / sizeof *frames; i++) {
        assert_int_equal(error_code(at(exchange_bytes(frames[i], strlen(frames[i])), "0")), -32700);
        assert_still_answers();
    }
}

static void a_message_past_the_limit_is_refused_at_once_and_skipped(void **state)
{
    (void)state;
    static const char header[] = "Content-Length: 67174400\r\n\r\n";
    static char block[1 << 16];
    assert_contains(dumped(exchange_bytes(header, strlen(header))), "limit of 64 MiB");
    for (size_t i = 0; i < 1025; i++)
        assert_int_equal(json_array_size(exchange_bytes(block, sizeof block)), 0);
    assert_still_answers();
}

static void columns_count_utf16_units_with_any_line_ends(void **state)
{
    (void)state;
    set_text_and_cursor(
        "a.particle",
        "// é\r\rparticle_system A\r\n{ /* 🔥é火 */ qouta 1\n /* 🔥🔥 */ sor|ted true }");
    assert_string_equal(dumped(at(diagnostics_of("a.particle"), "0.range")),
                        "{'end':{'character':18,'line':3},'start':{'character':13,'line':3}}");
    assert_string_equal(dumped(at(ask("hover", NULL), "range")),
                        "{'end':{'character':18,'line':4},'start':{'character':12,'line':4}}");
}

static void changes_with_ranges_are_applied_in_order(void **state)
{
    (void)state;
    set_text("a.particle", "particle_system A {\r\n /* 🔥 */ qouta 1\r\n}");
    notify("textDocument/didChange",
           parse_json("{'textDocument': {'uri': '%s', 'version': 2}, 'contentChanges': ["
                      "{'range': {'start': {'line': 1, 'character': 11}, 'end': {'line': 1, "
                      "'character': 13}}, 'text': 'uo'},"
                      "{'range': {'start': {'line': 1, 'character': 16}, 'end': {'line': 1, "
                      "'character': 999}}, 'text': '1\\nblend ad'}]}",
                      uri_of("a.particle")));
    assert_int_equal(json_array_size(diagnostics_of("a.particle")), 1);
    assert_contains(text_at(diagnostics_of("a.particle"), "0.message"), "blend cannot be 'ad'");
}

static void a_file_may_have_any_name_or_none(void **state)
{
    (void)state;
    scratch_write("a b/100%é/lib #1.particle", "const K = 1");
    set_text_and_cursor("a b/100%é/a.particle", "import * from \"lib #1.particle\"\nconst L = |K");
    assert_string_equal(text_at(ask("definition", NULL), "0.uri"),
                        uri_of("a b/100%é/lib #1.particle"));

    json_t *messages =
        exchange("{\"method\": \"textDocument/didOpen\", \"params\": {\"textDocument\": "
                 "{\"uri\": \"untitled:Untitled-1\", \"version\": 7, \"text\": \"const A = B\"}}}");
    assert_string_equal(text_at(messages, "0.params.uri"), "untitled:Untitled-1");
    assert_string_equal(dumped(at(messages, "0.params.version")), "7");
    assert_contains(text_at(messages, "0.params.diagnostics.0.message"), "there is no name 'B'");
}

static void a_plain_client_gets_no_markup_and_a_flat_outline(void **state)
{
    (void)state;
    client_start();
    request("initialize", parse_json("{'capabilities': {}}"));
    set_text_and_cursor("a.particle", "particle_system A { quo|ta 5\n param p = 1 }");
    assert_string_equal(text_at(ask("hover", NULL), "contents.kind"), "plaintext");
    assert_lacks(text_at(ask("hover", NULL), "contents.value"), "`");
    assert_string_equal(text_at(ask("documentSymbol", NULL), "1.containerName"), "A");
}

static void it_asks_to_hear_of_files_if_the_client_can_tell(void **state)
{
    (void)state;
    static const char initialized[] = "{\"method\": \"initialized\"}";
    assert_int_equal(json_array_size(exchange(initialized)), 0);
    client_start();
    request("initialize", parse_json("{'capabilities': {'workspace': {'didChangeWatchedFiles': "
                                     "{'dynamicRegistration': true}}}}"));
    const char *pattern = text_at(
        exchange(initialized), "0.params.registrations.0.registerOptions.watchers.0.globPattern");
    assert_contains(pattern, "**/*.{particle,");
    assert_contains(pattern, ",png,");
}

static struct outcome run_server(const char *options, const char *const *contents)
{
    const char *input = "";
    for (; *contents; contents++)
        input =
            scratch_format("%sContent-Length: %zu\r\n\r\n%s", input, strlen(*contents), *contents);
    scratch_write("input", input);
    return run_mote("lsp %s <input", options);
}

static void the_command_serves_until_it_is_told_to_exit(void **state)
{
    (void)state;
    static const char initialize[] = "{\"id\": 1, \"method\": \"initialize\", \"params\": {}}";
    static const char exit[] = "{\"method\": \"exit\"}";
    scratch_write("far/m.material", "material Far { technique { pass { } } }");
    const char *open =
        scratch_format("{\"method\": \"textDocument/didOpen\", \"params\": {\"textDocument\": "
                       "{\"uri\": \"%s\", \"text\": \"particle_system A { material Farr }\"}}}",
                       uri_of("near/a.particle"));
    const struct outcome outcome =
        run_server("--stdio --path far",
                   (const char *[]){"{", initialize, open, shutdown_request, exit, NULL});
    assert_exit(outcome, 0);
    assert_contains(outcome.out, "did you mean 'Far'?");
    assert_string_equal(outcome.err, "");
    assert_exit(run_server("", (const char *[]){initialize, exit, NULL}), 1);
    assert_exit(run_server("", (const char *[]){initialize, NULL}), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLIENT_TEST(it_must_be_initialized_first_and_once),
        CLIENT_TEST(a_bad_message_gets_an_error),
        CLIENT_TEST(a_bad_notification_is_logged_and_changes_nothing),
        CLIENT_TEST(a_frame_may_come_a_byte_at_a_time),
        CLIENT_TEST(it_finds_its_place_again_after_a_bad_frame),
        CLIENT_TEST(a_message_past_the_limit_is_refused_at_once_and_skipped),
        CLIENT_TEST(columns_count_utf16_units_with_any_line_ends),
        CLIENT_TEST(changes_with_ranges_are_applied_in_order),
        CLIENT_TEST(a_file_may_have_any_name_or_none),
        CLIENT_TEST(a_plain_client_gets_no_markup_and_a_flat_outline),
        CLIENT_TEST(it_asks_to_hear_of_files_if_the_client_can_tell),
        CLIENT_TEST(the_command_serves_until_it_is_told_to_exit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
