#include "cli/common/usage.h"

#include "cli/common/heap.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 80, OPTION_WIDTH = 26 };

bool is_help_option(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

void print_heading(FILE *stream, const char *heading)
{
    fputc('\n', stream);
    set_style(stream, STYLE_BOLD);
    print_escaped(stream, heading);
    set_style(stream, STYLE_PLAIN);
    fputc('\n', stream);
}

void print_wrapped(FILE *stream, const char *text, int column, int indent)
{
    char *words = heap_format("%s", text);
    char *rest = NULL;
    for (char *word = strtok_r(words, " \n", &rest); word; word = strtok_r(NULL, " \n", &rest)) {
        int length = (int)strlen(word);
        if (column >= indent && column > 0 && column + 1 + length > LINE_WIDTH) {
            fputc('\n', stream);
            column = 0;
        }
        int gap = column < indent ? indent - column : column > 0;
        fprintf(stream, "%*s", gap, "");
        print_escaped(stream, word);
        column += gap + length;
    }
    fputc('\n', stream);
    free(words);
}

void print_synopsis(FILE *stream, const struct command *command)
{
    fprintf(stream, "Usage: mote %s %s", command->name, command->operands);
    const struct command_option *option = NULL;
    for (size_t i = 0; (option = option_at(command->groups, i, NULL)); i++) {
        if (option->required && option->letter)
            fprintf(stream, " -%c %s", option->letter, option->placeholder);
        else if (option->required)
            fprintf(stream, " %s %s", option->name, option->placeholder);
    }
    fputs(" [OPTION]...\n", stream);
}

static void print_option(const struct command_option *option)
{
    int column = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
    column += printf("%s", option->name);
    if (option->placeholder)
        column += printf(" %s", option->placeholder);
    if (column + 2 > OPTION_WIDTH) {
        putchar('\n');
        column = 0;
    }

    char *help =
        option->default_value
            ? heap_format("%s (default %s)", option->help, option->default_value)
            : heap_format("%s%s", option->help, option->type->accepts ? " (may be repeated)" : "");
    print_wrapped(stdout, help, column, OPTION_WIDTH);
    free(help);
}

void print_command_help(const struct command *command)
{
    static const struct command_option help = {
        .name = "--help", .letter = 'h', .type = &flag_value, .help = "show this text"};
    print_synopsis(stdout, command);
    printf("\n%s\n", command->description);
    print_heading(stdout, "Options:");
    const struct command_option *option = NULL;
    for (size_t i = 0; (option = option_at(command->groups, i, NULL)); i++)
        print_option(option);
    print_option(&help);
}
