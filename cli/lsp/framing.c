#include "cli/lsp/framing.h"

#include "base/characters.h"

#include <stdlib.h>
#include <strings.h>

/* Of a longer line, only the end is kept. */
enum { MAX_LINE_BYTES = 4096 };

static void take(struct frame_reader *reader, const char **bytes, size_t *size, size_t count)
{
    if (reader->state != SKIPPING_CONTENT)
        text_append(&reader->arena, &reader->pending, *bytes, count);
    *bytes += count;
    *size -= count;
}

/* The name may be anywhere in the line: after a frame with a wrong length, it follows the rest of
 * that frame's content. */
static void read_header_line(struct frame_reader *reader)
{
    static const char name[] = "Content-Length:";
    const struct text line = reader->pending;
    for (size_t i = 0; i < line.length; i++) {
        if (strncasecmp(line.bytes + i, name, strlen(name)) != 0)
            continue;
        const char *digits = line.bytes + i + strlen(name);
        digits += strspn(digits, " \t");
        char *end = NULL;
        reader->length = strtoull(digits, &end, 10);
        reader->has_length = is_digit(*digits) && !end[strspn(end, " \t\r\n")];
    }
}

/* Gives the fault, if this ends a header that is of no use. */
static const char *read_header(struct frame_reader *reader, const char **bytes, size_t *size)
{
    struct text *line = &reader->pending;
    const size_t most = *size < MAX_LINE_BYTES ? *size : MAX_LINE_BYTES;
    const char *end = memchr(*bytes, '\n', most);
    if (line->length > MAX_LINE_BYTES) {
        memmove(line->bytes, line->bytes + line->length - MAX_LINE_BYTES, MAX_LINE_BYTES);
        line->length = MAX_LINE_BYTES;
    }
    take(reader, bytes, size, end ? (size_t)(end + 1 - *bytes) : most);
    if (!end)
        return NULL;
    const bool is_blank_line = strspn(line->bytes, "\r\n") == line->length;
    read_header_line(reader);
    line->length = 0;
    const bool ends_header = is_blank_line && reader->has_lines, has_length = reader->has_length;
    reader->has_lines = !is_blank_line;
    if (!ends_header)
        return NULL;
    reader->has_length = false;
    if (!has_length)
        return "this header has no valid Content-Length";
    reader->state =
        reader->length > (uint64_t)MAX_MESSAGE_MIB << 20 ? SKIPPING_CONTENT : IN_CONTENT;
    return reader->state == IN_CONTENT ? NULL : "this message is larger than the limit of 64 MiB";
}

struct lsp_frame read_frame(struct frame_reader *reader, const char **bytes, size_t *size)
{
    if (reader->state == IN_HEADER && reader->pending.length == 0) {
        arena_free(&reader->arena);
        reader->pending = (struct text){0};
    }
    while (reader->state == IN_HEADER && *size > 0) {
        const char *fault = read_header(reader, bytes, size);
        if (fault)
            return (struct lsp_frame){.fault = fault};
    }
    if (reader->state == IN_HEADER)
        return (struct lsp_frame){0};

    const size_t count = reader->length < *size ? (size_t)reader->length : *size;
    take(reader, bytes, size, count);
    reader->length -= count;
    if (reader->length > 0)
        return (struct lsp_frame){0};
    const struct lsp_frame frame = {reader->state == IN_CONTENT ? reader->pending.bytes : NULL,
                                    .size = reader->pending.length};
    reader->state = IN_HEADER;
    reader->pending.length = 0;
    return frame;
}

void write_frame(FILE *stream, json_t *message)
{
    char *content = json_dumps(message, JSON_COMPACT);
    if (content)
        (void)fprintf(stream, "Content-Length: %zu\r\n\r\n%s", strlen(content), content);
    (void)fflush(stream);
    free(content);
    json_decref(message);
}
