#include "cli/lsp/protocol.h"

#include "base/characters.h"
#include "grammar/source.h"

#include <stdlib.h>
#include <strings.h>

json_t *member_at(const json_t *object, const char *path)
{
    const size_t length = strcspn(path, ".");
    json_t *member = json_object_getn(object, path, length);
    return path[length] ? member_at(member, path + length + 1) : member;
}

const char *string_at(const json_t *object, const char *path)
{
    const json_t *member = member_at(object, path);
    const char *text = json_string_value(member);
    return text && strlen(text) == json_string_length(member) ? text : NULL;
}

/* ---- Text ---- */

json_t *json_of_text(struct arena *arena, const char *text)
{
    struct text valid = {0};
    for (struct character character; *text; text += character.size) {
        character = character_at(text);
        const bool is_valid = character.code != REPLACEMENT_CHARACTER;
        text_append(arena, &valid, is_valid ? text : "\xef\xbf\xbd", is_valid ? character.size : 3);
    }
    return json_string(valid.bytes ? valid.bytes : "");
}

static void append_prose(struct arena *arena, struct text *text, const char *prose)
{
    for (size_t length; *prose; prose += length) {
        const size_t code = *prose == '`' ? strcspn(prose + 1, "`\n") : 0;
        const bool is_code = code > 0 && prose[code + 1] == '`' && prose[code + 2] != '`';
        length = is_code ? code + 2 : 1;
        text_append(arena, text, "\\", !is_code && strchr("\\`*_[]<>#|~&!$", *prose));
        text_append(arena, text, prose, length);
    }
}

static void start_paragraph(struct arena *arena, struct text *text)
{
    text_append(arena, text, "\n\n", text->length ? 2 : 0);
}

json_t *json_of_help(struct arena *arena, struct symbol_help help, bool is_markdown)
{
    struct text text = {0};
    text_append(arena, &text, "", 0);
    if (help.declaration)
        text_format(arena, &text, is_markdown ? "```mote\n%s\n```" : "%s", help.declaration);
    const char *const paragraphs[] = {
        help.meaning,
        help.default_value ? arena_format(arena, "Default: `%s`", help.default_value) : NULL};
    for (size_t i = 0; i < COUNT_OF(paragraphs); i++) {
        if (!paragraphs[i] || !*paragraphs[i])
            continue;
        start_paragraph(arena, &text);
        if (is_markdown)
            append_prose(arena, &text, paragraphs[i]);
        else
            text_format(arena, &text, "%s", without_backticks(arena, paragraphs[i]));
    }
    return json_pack("{s:s, s:o}", "kind", is_markdown ? "markdown" : "plaintext", "value",
                     json_of_text(arena, text.bytes));
}

/* ---- Positions ---- */

static uint32_t utf16_units(struct character character)
{
    return character.code > 0xffff ? 2 : 1;
}

uint32_t utf16_length(const char *start, const char *end)
{
    uint32_t length = 0;
    for (struct character character; start < end; start += character.size) {
        character = character_at(start);
        length += utf16_units(character);
    }
    return length;
}

bool read_position(const json_t *position, const char *text, size_t size, uint32_t *offset)
{
    const json_t *line = member_at(position, "line"), *column = member_at(position, "character");
    json_int_t lines = json_integer_value(line), units = json_integer_value(column);
    if (!json_is_integer(line) || !json_is_integer(column) || lines < 0 || units < 0)
        return false;
    size_t next = 0;
    for (; lines > 0 && next < size; next++)
        lines -= text[next] == '\n' || (text[next] == '\r' && text[next + 1] != '\n');
    while (next < size && !is_line_end(text[next])) {
        const struct character character = character_at(text + next);
        if ((units -= utf16_units(character)) < 0)
            break;
        next += character.size;
    }
    *offset = (uint32_t)next;
    return true;
}

static json_t *json_of_position(struct request *request, const struct source *source,
                                uint32_t offset)
{
    const char *text = source->text, *start = text + offset;
    while (start > text && !is_line_end(start[-1]))
        start--;
    /* An editor drops the byte-order mark of a file that it has yet to open. */
    if (start == text && starts_with_mark(text) && source->script &&
        !document_of_source(request->project, source))
        start += strlen(UTF8_MARK);
    return json_pack("{s:I, s:I}", "line",
                     (json_int_t)position_of((struct location){source, offset, 0}).line - 1,
                     "character", (json_int_t)utf16_length(start, text + offset));
}

json_t *json_of_range(struct request *request, struct location where)
{
    static const struct source nothing = {.text = ""};
    if (!where.source)
        where = (struct location){.source = &nothing};
    return json_pack("{s:o, s:o}", "start", json_of_position(request, where.source, where.offset),
                     "end", json_of_position(request, where.source, location_end(where)));
}

json_t *json_of_edit(struct request *request, struct location where, const char *text)
{
    return json_pack("{s:o, s:o}", "range", json_of_range(request, where), "newText",
                     json_of_text(request->arena, text));
}

/* ---- URIs ---- */

static const char *percent_encoded(struct arena *arena, const char *text, const char *kept)
{
    struct text encoded = {0};
    text_append(arena, &encoded, "", 0);
    for (; *text; text++)
        text_format(arena, &encoded,
                    is_name_character(*text) || strchr(kept, *text) ? "%c" : "%%%02X",
                    (unsigned char)*text);
    return encoded.bytes;
}

const char *path_of_uri(struct arena *arena, const char *uri)
{
    static const char *const starts[] = {"file://localhost/", "file:///", "file:/"};
    size_t i = 0;
    while (i < COUNT_OF(starts) && strncasecmp(uri, starts[i], strlen(starts[i])) != 0)
        i++;
    if (i == COUNT_OF(starts))
        return arena_format(arena, "/(no file)/%s", percent_encoded(arena, uri, "-.~"));
    char *const path = arena_string(arena, uri + strlen(starts[i]) - 1);
    char *out = path;
    for (const char *in = path; *in; in++) {
        const bool is_escape = *in == '%' && strspn(in + 1, "0123456789abcdefABCDEF") >= 2;
        *out++ = (char)(is_escape ? strtol((const char[]){in[1], in[2], '\0'}, NULL, 16) : *in);
        in += is_escape ? 2 : 0;
    }
    *out = '\0';
    return path;
}

const char *uri_of_path(struct arena *arena, const char *path)
{
    return arena_format(arena, "file://%s", percent_encoded(arena, path, "/-.~"));
}

const char *uri_of_source(struct request *request, const struct source *source)
{
    const struct document *document = document_of_source(request->project, source);
    if (document)
        return document->name;
    const char *path = source->is_prelude
                           ? prelude_file_path(&request->server->prelude, request->arena, source)
                           : source->path;
    return path ? uri_of_path(request->arena, path) : NULL;
}

json_t *json_of_location(struct request *request, struct location where)
{
    const char *uri = uri_of_source(request, where.source);
    return uri ? json_pack("{s:s, s:o}", "uri", uri, "range", json_of_range(request, where)) : NULL;
}

/* ---- Icons ---- */

/* The protocol's CompletionItemKind and SymbolKind, whose names are on the right. */
static const struct {
    int completion, outline;
} kinds[] = {
    [CLASS_LOCAL] = {6, 13},       /* Variable */
    [CLASS_ATTRIBUTE] = {5, 8},    /* Field */
    [CLASS_PARAM] = {6, 13},       /* Variable */
    [CLASS_CONSTANT] = {21, 14},   /* Constant */
    [CLASS_FUNCTION] = {3, 12},    /* Function */
    [CLASS_SETTING] = {10, 7},     /* Property */
    [CLASS_CHOICE] = {20, 22},     /* EnumMember */
    [CLASS_VALUE_TYPE] = {22, 23}, /* Struct */
    [CLASS_PART_TYPE] = {7, 5},    /* Class */
    [CLASS_SYSTEM] = {9, 2},       /* Module */
    [CLASS_PART] = {12, 19},       /* Value, Object */
    [CLASS_ASSET] = {22, 23},      /* Struct */
    [CLASS_EVENT] = {23, 24},      /* Event */
    [CLASS_FILE] = {17, 1},        /* File */
    [CLASS_KEYWORD] = {14, 20},    /* Keyword, Key */
};

int completion_kind(enum symbol_class class)
{
    return kinds[class].completion;
}

int outline_kind(enum symbol_class class)
{
    return kinds[class].outline;
}
