#include "compiler/workspace/comments.h"

#include "base/characters.h"
#include "grammar/diagnostic_text.h"
#include "grammar/source.h"

static const char *line_start(const char *text, const char *place)
{
    while (place > text && !is_line_end(place[-1]))
        place--;
    return place;
}

static const char *line_above(const char *text, const char *line)
{
    const bool is_crlf = line - text >= 2 && line[-1] == '\n' && line[-2] == '\r';
    return line_start(text, line - 1 - is_crlf);
}

/* What follows the slashes, if only blanks come before them. */
static const char *comment_at(const char *place)
{
    place += strspn(place, " \t");
    return strncmp(place, "//", 2) == 0 ? place + strspn(place, "/") : NULL;
}

/* Each run of blanks and line ends becomes one space. */
static void append_words(struct arena *arena, struct text *text, const char *start, const char *end)
{
    while ((start += strspn(start, " \t\r\n")) < end) {
        const size_t length = strcspn(start, " \t\r\n");
        text_append(arena, text, " ", text->length > 0);
        text_append(arena, text, start, start + length < end ? length : (size_t)(end - start));
        start += length;
    }
}

static const char *finished(struct arena *arena, const struct text *text)
{
    return printable_text(arena, text->bytes ? text->bytes : "");
}

const char *on_one_line(struct arena *arena, const char *start, const char *end)
{
    struct text line = {0};
    append_words(arena, &line, start, end);
    return finished(arena, &line);
}

const char *comment_on(struct arena *arena, const struct item *item)
{
    const char *text = item->where.source->text;
    struct text meaning = {0};
    const char *trailing = comment_at(text + location_end(item->where));
    if (trailing) {
        append_words(arena, &meaning, trailing, trailing + strcspn(trailing, "\r\n"));
        return finished(arena, &meaning);
    }
    const char *line = line_start(text, text + item->where.offset);
    if (line + strspn(line, " \t") != text + item->where.offset)
        return "";
    while (line > text && comment_at(line_above(text, line)))
        line = line_above(text, line);
    for (const char *comment; (comment = comment_at(line)); line += strspn(line, "\r\n")) {
        line = comment + strcspn(comment, "\r\n");
        append_words(arena, &meaning, comment, line);
    }
    return finished(arena, &meaning);
}
