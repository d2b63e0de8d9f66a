#include "cli/common/command.h"

#include "cli/common/heap.h"
#include "cli/common/name_hint.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 80, OPTION_WIDTH = 26 };

/* Copies the option at `index` among those of all the groups, and makes its offset one into the
 * command's settings. False past the last option. */
static bool option_at(const struct command *command, size_t index, struct command_option *found)
{
    for (size_t i = 0; i < MAX_OPTION_GROUPS && command->groups[i].options; i++) {
        const struct option_group *group = &command->groups[i];
        for (const struct command_option *option = group->options; option->name; option++) {
            if (index-- == 0) {
                *found = *option;
                found->offset += group->offset;
                return true;
            }
        }
    }
    return false;
}

/* ---- Help ------------------------------------------------------------------------------------ */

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

static void print_synopsis(FILE *stream, const struct command *command)
{
    fprintf(stream, "Usage: mote %s%s%s", command->name, *command->operands ? " " : "",
            command->operands);
    struct command_option option;
    for (size_t i = 0; option_at(command, i, &option); i++) {
        if (option.required && option.letter)
            fprintf(stream, " -%c %s", option.letter, option.placeholder);
        else if (option.required)
            fprintf(stream, " %s %s", option.name, option.placeholder);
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
    struct command_option option;
    for (size_t i = 0; option_at(command, i, &option); i++)
        print_option(&option);
    print_option(&help);
}

/* ---- Parsing --------------------------------------------------------------------------------- */

struct argument_parser {
    const struct command *command;
    const struct words *arguments;
    size_t next;
    struct words operands;
    char *settings;
    bool *is_given; /* by offset in the settings */
};

static bool parse_value(struct argument_parser *parser, const struct command_option *option,
                        const char *text)
{
    if (!text && option->type->kind != VALUE_FLAG && parser->next < parser->arguments->count)
        text = parser->arguments->items[parser->next++];
    parser->is_given[option->offset] = true;
    if (option_read(option, text, parser->settings + option->offset))
        return true;

    const char *expected =
        option->type->kind == VALUE_CHOICE ? option->placeholder : option->type->expected;
    if (!text)
        return print_error("%s needs %s", option->name, expected);
    return print_error("%s needs %s, not '%s'", option->name, expected, text);
}

/* The word is one of --name, --name=VALUE, -l and -lVALUE. */
static bool parse_option(struct argument_parser *parser, const char *word)
{
    size_t length = strcspn(word, "=");
    struct command_option option;
    for (size_t i = 0; option_at(parser->command, i, &option); i++) {
        if (strlen(option.name) == length && strncmp(option.name, word, length) == 0)
            return parse_value(parser, &option, word[length] ? word + length + 1 : NULL);
        if (option.letter == word[1])
            return parse_value(parser, &option, word[2] ? word + 2 : NULL);
    }

    char *name = heap_format("%.*s", (int)length, word);
    struct name_hint hint = {.wanted = name};
    for (size_t i = 0; option_at(parser->command, i, &option); i++)
        name_hint_offer(&hint, option.name);
    name_hint_offer(&hint, "--help");
    print_error("%s has no option '%s'", parser->command->name, name);
    if (hint.best[0])
        name_hint_print(&hint, "options");
    free(name);
    return false;
}

static bool parse_arguments(struct argument_parser *parser)
{
    bool options_have_ended = false;
    while (parser->next < parser->arguments->count) {
        const char *word = parser->arguments->items[parser->next++];
        if (options_have_ended || word[0] != '-' || !word[1])
            words_add(&parser->operands, word);
        else if (strcmp(word, "--") == 0)
            options_have_ended = true;
        else if (!parse_option(parser, word))
            return false;
    }
    return true;
}

static bool check_operands(const struct command *command, const struct words *operands)
{
    const char *form = command->operands;
    if (!*form)
        return operands->count == 0 || print_error("%s takes only options, which '%s' is not",
                                                   command->name, operands->items[0]);
    if (operands->count == 0 && form[0] != '[')
        return print_error("%s needs a %.*s", command->name, (int)strcspn(form, "."), form);
    if (operands->count > 1 && !strstr(form, "..."))
        return print_error("%s takes one %s, so '%s' is one too many", command->name, form,
                           operands->items[1]);
    return true;
}

static bool apply_defaults(const struct argument_parser *parser)
{
    struct command_option option;
    for (size_t i = 0; option_at(parser->command, i, &option); i++) {
        if (parser->is_given[option.offset])
            continue;
        if (option.required)
            return print_error("%s needs %s %s", parser->command->name, option.name,
                               option.placeholder);
        if (option.default_value)
            option_read(&option, option.default_value, parser->settings + option.offset);
    }
    return true;
}

static void free_parser(struct argument_parser *parser)
{
    struct command_option option;
    for (size_t i = 0; option_at(parser->command, i, &option); i++)
        if (option.type->kind == VALUE_LIST)
            free(((struct words *)(void *)(parser->settings + option.offset))->items);
    free(parser->operands.items);
    free(parser->settings);
    free(parser->is_given);
}

static bool asks_for_help(const struct words *arguments)
{
    for (size_t i = 0; i < arguments->count && strcmp(arguments->items[i], "--") != 0; i++)
        if (is_help_option(arguments->items[i]))
            return true;
    return false;
}

enum exit_status command_run(const struct command *command, const struct words *arguments)
{
    if (asks_for_help(arguments)) {
        print_command_help(command);
        return EXIT_DONE;
    }

    struct argument_parser parser = {
        .command = command,
        .arguments = arguments,
        .settings = heap_allocate(1, command->settings_size),
        .is_given = heap_allocate(command->settings_size, sizeof(bool)),
    };
    enum exit_status status = EXIT_BAD_USAGE;
    if (parse_arguments(&parser) && check_operands(command, &parser.operands) &&
        apply_defaults(&parser))
        status = command->run(&parser.operands, parser.settings);
    if (status == EXIT_BAD_USAGE)
        print_synopsis(stderr, command);
    free_parser(&parser);
    return status;
}
