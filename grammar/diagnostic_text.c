#include "grammar/diagnostic_text.h"

#include "base/characters.h"
#include "grammar/source.h"

/* Of a long line, only this many bytes before and after the location are shown. */
enum { BYTES_BEFORE = 80, BYTES_AFTER = 100, TAB_WIDTH = 4 };

/* Characters that do not take one cell of a terminal. */
static const struct {
    uint32_t first, last, cells;
} unusual_widths[] = {
    {0x0300, 0x036f, 0},   {0x1100, 0x115f, 2},   {0x200b, 0x200d, 0}, {0x2e80, 0xa4cf, 2},
    {0xac00, 0xd7a3, 2},   {0xf900, 0xfaff, 2},   {0xfeff, 0xfeff, 0}, {0xff01, 0xff60, 2},
    {0x1f300, 0x1faff, 2}, {0x20000, 0x3ffff, 2},
};

static uint32_t cells_of(uint32_t code)
{
    for (size_t i = 0; i < COUNT_OF(unusual_widths); i++)
        if (code >= unusual_widths[i].first && code <= unusual_widths[i].last)
            return unusual_widths[i].cells;
    return 1;
}

/* The last two ranges break lines, and reorder the text around them. */
static bool is_control(uint32_t code)
{
    return code < ' ' || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

static void append_printable(struct arena *arena, struct text *text, const char *bytes,
                             struct character character)
{
    static const char replacement[] = "\xef\xbf\xbd";
    if (is_control(character.code) || character.code == REPLACEMENT_CHARACTER)
        text_append(arena, text, replacement, sizeof replacement - 1);
    else if (character.code != 0xfeff)
        text_append(arena, text, bytes, character.size);
}

const char *printable_text(struct arena *arena, const char *text)
{
    struct text printable = {0};
    while (*text) {
        const struct character character = character_at(text);
        append_printable(arena, &printable, text, character);
        text += character.size;
    }
    return printable.bytes ? printable.bytes : "";
}

/* The part of a line that is shown, and the terminal cells before and under the location. */
struct excerpt {
    struct text text;
    uint32_t indent, underlined;
};

static uint32_t excerpt_start(struct location where)
{
    const char *text = where.source->text;
    uint32_t start = where.offset;
    while (start > 0 && !is_line_end(text[start - 1]) && where.offset - start < BYTES_BEFORE)
        start--;
    const bool is_cut = start > 0 && !is_line_end(text[start - 1]);
    while (is_cut && start < where.offset && (text[start] & 0xc0) == 0x80)
        start++;
    return start;
}

static struct excerpt excerpt_of(struct arena *arena, struct location where)
{
    const char *text = where.source->text;
    uint32_t next = excerpt_start(where);
    struct excerpt excerpt = {.indent = next > 0 && !is_line_end(text[next - 1]) ? 3 : 0};
    text_append(arena, &excerpt.text, "...", excerpt.indent);
    for (uint32_t cell = excerpt.indent; next < where.source->size && !is_line_end(text[next]);) {
        if (next >= where.offset + BYTES_AFTER) {
            text_append(arena, &excerpt.text, "...", 3);
            break;
        }
        const struct character character = character_at(text + next);
        const bool is_tab = character.code == '\t';
        const uint32_t cells = is_tab ? TAB_WIDTH - cell % TAB_WIDTH : cells_of(character.code);
        if (is_tab)
            text_append(arena, &excerpt.text, "    ", cells);
        else
            append_printable(arena, &excerpt.text, text + next, character);
        if (next < where.offset)
            excerpt.indent += cells;
        else if (next < location_end(where))
            excerpt.underlined += cells;
        cell += cells;
        next += character.size;
    }
    return excerpt;
}

static void append_excerpt(struct arena *arena, struct text *text, struct location where,
                           const mote_diagnostic *diagnostic)
{
    const struct excerpt excerpt = excerpt_of(arena, where);
    const char *number = arena_format(arena, "%5u", diagnostic->line);
    text_format(arena, text, "%s | %s\n%*s | %*s^", number, excerpt.text.bytes, (int)strlen(number),
                "", (int)excerpt.indent, "");
    for (uint32_t i = 1; i < excerpt.underlined; i++)
        text_append(arena, text, "~", 1);
    text_format(arena, text, "%s%s\n", *diagnostic->hint ? " " : "", diagnostic->hint);
}

static const char *full_text(struct arena *arena, struct location where,
                             const mote_diagnostic *diagnostic)
{
    static const char *const severity_names[] = {
        [MOTE_WARNING] = "warning", [MOTE_ERROR] = "error", [MOTE_NOTE] = "note"};
    struct text text = {0};
    if (diagnostic->line)
        text_format(arena, &text, "%s:%u:%u: ", diagnostic->file, diagnostic->line,
                    diagnostic->column);
    else if (*diagnostic->file)
        text_format(arena, &text, "%s: ", diagnostic->file);
    text_format(arena, &text, "%s: %s [%s]\n", severity_names[diagnostic->severity],
                diagnostic->message, diagnostic->id);
    if (diagnostic->line)
        append_excerpt(arena, &text, where, diagnostic);
    else if (*diagnostic->hint)
        text_format(arena, &text, "      | %s\n", diagnostic->hint);
    return text.bytes;
}

static uint32_t characters_on_first_line(struct location where)
{
    const char *text = where.source->text;
    uint32_t count = 0;
    for (uint32_t next = where.offset;
         next < location_end(where) && !is_line_end(text[next]) && count < BYTES_AFTER; count++)
        next += character_at(text + next).size;
    return count ? count : 1;
}

mote_diagnostic format_diagnostic(struct arena *arena, const struct diagnostic *diagnostic)
{
    const struct location where = diagnostic->where;
    mote_diagnostic laid_out = {
        .severity = severity_of(diagnostic),
        .id = diagnostic_kinds[diagnostic->id].name,
        .file = printable_text(arena, where.source ? where.source->path : ""),
        .message = printable_text(arena, diagnostic->message),
        .hint = printable_text(arena, diagnostic->hint ? diagnostic->hint : ""),
    };
    if (where.source && where.source->text) {
        const struct position position = position_of(where);
        laid_out.line = position.line;
        laid_out.column = position.column;
        laid_out.length = characters_on_first_line(where);
    }
    laid_out.text = full_text(arena, where, &laid_out);
    return laid_out;
}
