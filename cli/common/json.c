#include "cli/common/json.h"

#include "cli/common/terminal.h"

void print_json_string(const char *text)
{
    putchar('"');
    while (*text) {
        struct character next = read_character(text);
        if (next.code == '"' || next.code == '\\')
            putchar('\\');
        if (next.is_printable)
            fwrite(text, 1, next.length, stdout);
        else
            printf("\\u%04x", (unsigned)next.code);
        text += next.length;
    }
    putchar('"');
}
