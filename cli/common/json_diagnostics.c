#include "cli/common/json_diagnostics.h"

#include "cli/common/scripts.h"
#include "cli/common/terminal.h"

static void print_text_member(const char *key, const char *text)
{
    printf(", \"%s\": ", key);
    print_json_string(text);
}

void print_json_diagnostic(const mote_diagnostic *diagnostic)
{
    printf("{\"severity\": \"%s\"", severity_name(diagnostic->severity));
    print_text_member("id", diagnostic->id);
    print_text_member("file", diagnostic->file);
    printf(", \"line\": %u, \"column\": %u, \"length\": %u", diagnostic->line, diagnostic->column,
           diagnostic->length);
    print_text_member("message", diagnostic->message);
    print_text_member("hint", diagnostic->hint);
    putchar('}');
}
