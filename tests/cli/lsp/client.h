/* An editor's side of the protocol, talking to a server in this process. Files are in the current
 * folder. All JSON that is returned is borrowed, and lasts until the client stops. */
#pragma once

#include "cli/lsp/server.h"
#include "tests/support/support.h"

#include <jansson.h>

#define CLIENT_TEST(test) cmocka_unit_test_setup_teardown(test, client_enter, client_leave)
/* A scratch folder, with a client that has initialized a server there as VS Code would. */
int client_enter(void **state);
int client_leave(void **state);

/* Replaces any server with a new one, which is not yet initialized. */
void client_start(void);
void client_stop(void);

/* JSON in these formats may have ' for ". */
#define JSON_FORMAT(index) __attribute__((format(printf, index, (index) + 1)))
JSON_FORMAT(1) json_t *parse_json(const char *format, ...);

/* Gives the server the bytes, and then lets it settle. Returns the messages that it sent. */
json_t *exchange_bytes(const char *bytes, size_t size);
json_t *exchange(const char *content);
enum server_phase phase_of_server(void);

/* The first gives the whole response, and fails if there is none. */
json_t *request(const char *method, json_t *params);
void notify(const char *method, json_t *params);

const char *uri_of(const char *name);
/* Opens the file with this text, or changes it to that. The text must be UTF-8. */
void set_text(const char *name, const char *text);
/* The same for text with a | in it, which marks the cursor for later requests. */
void set_text_and_cursor(const char *name, const char *text);
void move_cursor(size_t offset);
void close_file(const char *name);
/* As the editor has it, or else the disk. */
const char *text_of_file(const char *name);

/* A request on the file that was set last, at the cursor. `more` has further params, or is null.
 * The first gives the result, and fails on an error; the second gives the whole response. */
json_t *ask(const char *method, json_t *more);
json_t *try_asking(const char *method, json_t *more);

/* Those that were published last, or null if none ever were. */
json_t *diagnostics_of(const char *name);

/* The member at a path such as "edit.changes" or "items.0.label", or null. */
json_t *at(json_t *json, const char *path);
/* The same, which must be a string. */
const char *text_at(json_t *json, const char *path);
/* Compact, with sorted keys, and with ' for ". */
const char *dumped(json_t *json);

const char *text_in_range(const char *text, json_t *range);
const char *with_edits(const char *text, json_t *edits);
