#include "cli/common/terminal.h"

#include "base/os.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FIRST_UPDATE 0.3
#define UPDATE_INTERVAL 0.1
#define ERASE_LINE "\033[K"

static bool takes_escape_codes(FILE *stream)
{
    const char *terminal = getenv("TERM");
    return terminal && strcmp(terminal, "dumb") != 0 && isatty(fileno(stream));
}

void set_style(FILE *stream, enum style style)
{
    static const char *const codes[] = {
        [STYLE_PLAIN] = "0",      [STYLE_BOLD] = "0;1",  [STYLE_ERROR] = "1;31",
        [STYLE_WARNING] = "1;35", [STYLE_NOTE] = "1;36", [STYLE_HINT] = "1;32",
    };
    const char *refusal = getenv("NO_COLOR");
    if (!(refusal && *refusal) && takes_escape_codes(stream))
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

void print_json_string(const char *text)
{
    putchar('"');
    while (*text) {
        struct character next = character_at(text);
        if (next.code == '"' || next.code == '\\')
            putchar('\\');
        if (is_printable(next))
            fwrite(text, 1, next.size, stdout);
        else
            printf("\\u%04x", is_stray_byte(next) ? (unsigned char)*text : next.code);
        text += next.size;
    }
    putchar('"');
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

struct progress progress_start(void)
{
    return (struct progress){.is_wanted = takes_escape_codes(stderr),
                             .next_update = os_seconds() + FIRST_UPDATE};
}

void progress_update(struct progress *progress, const char *task, double done, double total)
{
    static const char bar[] = "==============================";
    const int width = sizeof bar - 1;
    if (!progress->is_wanted || os_seconds() < progress->next_update)
        return;
    progress->next_update = os_seconds() + UPDATE_INTERVAL;
    progress->is_shown = true;
    const double share = done < total ? done / total : 1;
    /* The cursor goes back to the margin, so that an error would be written over the bar. */
    fprintf(stderr, "%-10s [%-*.*s] %3d%%" ERASE_LINE "\r", task, width, (int)(share * width), bar,
            (int)(share * 100));
}

void progress_finish(struct progress *progress)
{
    if (progress->is_shown)
        fputs(ERASE_LINE, stderr);
    progress->is_shown = false;
}
