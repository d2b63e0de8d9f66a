#include "cli/common/terminal.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool wants_colour(FILE *stream)
{
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    if (refusal && *refusal)
        return false;
    return terminal && strcmp(terminal, "dumb") != 0 && isatty(fileno(stream));
}

void set_style(FILE *stream, enum style style)
{
    static const char *const codes[] = {
        [STYLE_PLAIN] = "0",      [STYLE_BOLD] = "0;1",  [STYLE_ERROR] = "1;31",
        [STYLE_WARNING] = "1;35", [STYLE_HINT] = "1;32",
    };
    if (wants_colour(stream))
        fprintf(stream, "\033[%sm", codes[style]);
}

bool is_printable(struct character character)
{
    const uint32_t code = character.code;
    const bool is_control = code < ' ' || (code > '~' && code < 0xa0);
    const bool reorders_text =
        (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return !is_control && !reorders_text && !is_stray_byte(character);
}

void print_escaped(FILE *stream, const char *text)
{
    while (*text) {
        struct character next = character_at(text);
        for (size_t i = 0; i < next.size; i++, text++) {
            if (is_printable(next))
                fputc(*text, stream);
            else
                fprintf(stream, "\\x%02x", (unsigned char)*text);
        }
    }
}

bool print_message(enum style style, const char *label, const char *format, ...)
{
    char line[4096];
    va_list arguments;
    va_start(arguments, format);
    bool is_cut = vsnprintf(line, sizeof line, format, arguments) >= (int)sizeof line;
    va_end(arguments);
    fputs("mote: ", stderr);
    set_style(stderr, style);
    fprintf(stderr, "%s: ", label);
    set_style(stderr, STYLE_PLAIN);
    print_escaped(stderr, line);
    fputs(is_cut ? "...\n" : "\n", stderr);
    return false;
}
