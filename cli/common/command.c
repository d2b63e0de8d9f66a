#include "cli/common/command.h"

#include "cli/common/heap.h"
#include "cli/common/name_hint.h"
#include "cli/common/usage.h"

#include <stdlib.h>
#include <string.h>

struct argument_parser {
    const struct command *command;
    const struct words *arguments;
    size_t next;
    struct words operands;
    char *settings;
    bool *is_given; /* by offset in the settings */
};

static bool parse_value(struct argument_parser *parser, const struct command_option *option,
                        size_t offset, const char *text)
{
    if (!text && option->type->kind != VALUE_FLAG && parser->next < parser->arguments->count)
        text = parser->arguments->items[parser->next++];
    parser->is_given[offset] = true;
    if (option_read(option, text, parser->settings + offset))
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
    size_t offset = 0;
    const struct command_option *option = NULL;
    for (size_t i = 0; (option = option_at(parser->command->groups, i, &offset)); i++) {
        if (strlen(option->name) == length && strncmp(option->name, word, length) == 0)
            return parse_value(parser, option, offset, word[length] ? word + length + 1 : NULL);
        if (option->letter == word[1])
            return parse_value(parser, option, offset, word[2] ? word + 2 : NULL);
    }

    char *name = heap_format("%.*s", (int)length, word);
    struct name_hint hint = {.wanted = name};
    for (size_t i = 0; (option = option_at(parser->command->groups, i, NULL)); i++)
        name_hint_offer(&hint, option->name);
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
    if (operands->count == 0 && form[0] != '[')
        return print_error("%s needs a %.*s", command->name, (int)strcspn(form, "."), form);
    if (operands->count > 1 && !strstr(form, "..."))
        return print_error("%s takes one %s, so '%s' is one too many", command->name, form,
                           operands->items[1]);
    return true;
}

static bool apply_defaults(const struct argument_parser *parser)
{
    size_t offset = 0;
    const struct command_option *option = NULL;
    for (size_t i = 0; (option = option_at(parser->command->groups, i, &offset)); i++) {
        if (parser->is_given[offset])
            continue;
        if (option->required)
            return print_error("%s needs %s %s", parser->command->name, option->name,
                               option->placeholder);
        if (option->default_value)
            option_read(option, option->default_value, parser->settings + offset);
    }
    return true;
}

static void free_parser(struct argument_parser *parser)
{
    size_t offset = 0;
    const struct command_option *option = NULL;
    for (size_t i = 0; (option = option_at(parser->command->groups, i, &offset)); i++)
        if (option->type->kind == VALUE_LIST)
            free(((struct words *)(void *)(parser->settings + offset))->items);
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
