/* Between our values and the protocol's. Each json_t that is returned is a new reference. */
#pragma once

#include "cli/lsp/request.h"
#include "compiler/tools/analysis/symbol_help.h"

/* The member at a path of keys, such as "textDocument.uri", or null. It is borrowed. */
json_t *member_at(const json_t *object, const char *path);
/* Null unless that is a string with no zero in it. */
const char *string_at(const json_t *object, const char *path);

/* Bytes that are not UTF-8 become U+FFFD. */
json_t *json_of_text(struct arena *arena, const char *text);
/* Takes text whose code is between backticks. Nothing else in it can become markup. */
json_t *json_of_help(struct arena *arena, struct symbol_help help, bool is_markdown);

uint32_t utf16_length(const char *start, const char *end);

/* False if it is no position. One past the end of a line, or of the text, stands for that end. */
bool read_position(const json_t *position, const char *text, size_t size, uint32_t *offset);
json_t *json_of_range(struct request *request, struct location where);
json_t *json_of_edit(struct request *request, struct location where, const char *text);

/* A URI of any scheme but file: gives a path at which there is no file. */
const char *path_of_uri(struct arena *arena, const char *uri);
const char *uri_of_path(struct arena *arena, const char *path);
/* Null if the source is the prelude's, and that cannot be written out. */
const char *uri_of_source(struct request *request, const struct source *source);
json_t *json_of_location(struct request *request, struct location where);

int completion_kind(enum symbol_class class);
int outline_kind(enum symbol_class class);
