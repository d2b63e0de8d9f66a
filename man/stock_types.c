/* Prints the stock types' part of mote(5), from the declarations and comments of the prelude. */
#include "mote_compiler.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_escaped(const char *text)
{
    for (; *text; text++)
        fputs(*text == '\\' ? "\\e" : *text == '`' ? "\\(aq" : (char[]){*text, 0}, stdout);
}

static void print_type(const mote_type_help *type)
{
    printf(".SS \"%s%s %s%s%s\"\n\\&", type->is_abstract ? "abstract " : "",
           type->is_emitter ? "emitter" : "affector", type->name, *type->base ? " : " : "",
           type->base);
    print_escaped(type->meaning);
    for (size_t i = 0; i < type->setting_count; i++) {
        const mote_setting_help *setting = type->settings[i];
        if (strcmp(setting->declared_by, type->name) != 0)
            continue;
        printf("\n.TP\n\\fB%s\\fR ", setting->name);
        print_escaped(setting->declaration);
        fputs("\n\\&", stdout);
        print_escaped(setting->meaning);
    }
    putchar('\n');
}

static void print_types(mote_library *library, bool emitters)
{
    const mote_type_help *type;
    for (size_t i = 0; (type = mote_library_type(library, i)); i++)
        if (type->is_emitter == emitters)
            print_type(type);
}

int main(void)
{
    mote_library *library = mote_library_create(NULL);
    const bool has_types = mote_library_type(library, 0) != NULL;
    print_types(library, true);
    print_types(library, false);
    mote_library_destroy(library);
    return has_types && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
