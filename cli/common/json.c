#include "cli/common/json.h"

#include "cli/common/terminal.h"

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
