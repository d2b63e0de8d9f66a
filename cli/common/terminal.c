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

static bool is_control(uint32_t code)
{
    bool reorders_text = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return code < ' ' || (code > '~' && code < 0xa0) || reorders_text;
}

struct character read_character(const char *text)
{
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    struct character byte = {bytes[0], 1, bytes[0] < 0x80 && !is_control(bytes[0])};
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8)
        return byte;

    size_t length = 2U + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return byte;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    if (code < least[length] || code > 0x10ffff || is_surrogate)
        return byte;
    return (struct character){code, length, !is_control(code)};
}

void put_plain(FILE *stream, const char *text)
{
    while (*text) {
        struct character next = read_character(text);
        for (size_t i = 0; i < next.length; i++, text++) {
            if (next.is_printable)
                fputc(*text, stream);
            else
                fprintf(stream, "\\x%02x", (unsigned char)*text);
        }
    }
}

__attribute__((format(printf, 3, 0))) static void print_line(enum style style, const char *label,
                                                             const char *format, va_list arguments)
{
    char line[4096];
    bool is_cut = vsnprintf(line, sizeof line, format, arguments) >= (int)sizeof line;
    fputs("mote: ", stderr);
    set_style(stderr, style);
    fprintf(stderr, "%s: ", label);
    set_style(stderr, STYLE_PLAIN);
    put_plain(stderr, line);
    fputs(is_cut ? "...\n" : "\n", stderr);
}

bool print_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(STYLE_ERROR, "error", format, arguments);
    va_end(arguments);
    return false;
}

void print_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(STYLE_WARNING, "warning", format, arguments);
    va_end(arguments);
}

void print_hint(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(STYLE_HINT, "hint", format, arguments);
    va_end(arguments);
}
