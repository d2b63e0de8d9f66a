#include "cli/common/command.h"

#include "cli/common/heap.h"
#include "cli/common/suggestion.h"
#include "cli/common/usage.h"

#include <stdlib.h>
#include <string.h>

struct parser {
    const struct command *command;
    const struct words *arguments;
    size_t next;
    struct words operands;
    char *settings;
    bool *is_given; /* by offset in the settings */
};

const struct command *command_find(const char *name)
{
    for (size_t i = 0; commands[i]; i++)
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
    return NULL;
}

const struct command_option *command_option(const struct command *command, size_t index,
                                            size_t *offset)
{
    for (size_t i = 0; i < MOST_OPTION_GROUPS && command->groups[i].options; i++) {
        const struct option_group *group = &command->groups[i];
        for (const struct command_option *option = group->options; option->name; option++) {
            if (index-- > 0)
                continue;
            if (offset)
                *offset = group->offset + option->offset;
            return option;
        }
    }
    return NULL;
}

static void add_word(const struct parser *parser, struct words *words, const char *word)
{
    if (!words->items)
        words->items = heap_allocate(parser->arguments->count, sizeof *words->items);
    words->items[words->count++] = word;
}

static bool read_choice(const char *choices, const char *text, int *field)
{
    for (*field = 0; *choices; ++*field) {
        size_t length = strcspn(choices, "|");
        if (length == strlen(text) && strncmp(choices, text, length) == 0)
            return true;
        choices += length + (choices[length] == '|');
    }
    return false;
}

static bool store(const struct parser *parser, const struct command_option *option,
                  const char *text, void *field)
{
    const struct value_type *type = option->type;
    if (type == &flag_value) {
        *(bool *)field = true;
        return !text;
    }
    if (!text)
        return false;
    if (type == &choice_value)
        return read_choice(option->placeholder, text, field);
    if (type->read)
        return type->read(text, field);
    add_word(parser, field, text);
    return type->accepts(text);
}

static bool take_value(struct parser *parser, const struct command_option *option, size_t offset,
                       const char *text)
{
    if (!text && option->type != &flag_value && parser->next < parser->arguments->count)
        text = parser->arguments->items[parser->next++];
    parser->is_given[offset] = true;
    if (store(parser, option, text, parser->settings + offset))
        return true;

    const char *expected =
        option->type == &choice_value ? option->placeholder : option->type->expected;
    if (!text)
        return print_error("%s needs %s", option->name, expected);
    return print_error("%s needs %s, not '%s'", option->name, expected, text);
}

/* The word is one of --name, --name=VALUE, -l and -lVALUE. */
static bool take_option(struct parser *parser, const char *word)
{
    size_t length = strcspn(word, "=");
    size_t offset = 0;
    const struct command_option *option = NULL;
    for (size_t i = 0; (option = command_option(parser->command, i, &offset)); i++) {
        if (strlen(option->name) == length && strncmp(option->name, word, length) == 0)
            return take_value(parser, option, offset, word[length] ? word + length + 1 : NULL);
        if (option->letter == word[1])
            return take_value(parser, option, offset, word[2] ? word + 2 : NULL);
    }

    char *name = heap_format("%.*s", (int)length, word);
    struct guess guess = {.wanted = name};
    for (size_t i = 0; (option = command_option(parser->command, i, NULL)); i++)
        guess_offer(&guess, option->name);
    guess_offer(&guess, "--help");
    print_error("%s has no option '%s'", parser->command->name, name);
    if (guess.best[0])
        guess_print(&guess, "options");
    free(name);
    return false;
}

static bool take_arguments(struct parser *parser)
{
    bool options_have_ended = false;
    while (parser->next < parser->arguments->count) {
        const char *word = parser->arguments->items[parser->next++];
        if (options_have_ended || word[0] != '-' || !word[1])
            add_word(parser, &parser->operands, word);
        else if (strcmp(word, "--") == 0)
            options_have_ended = true;
        else if (!take_option(parser, word))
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

static bool fill_omissions(const struct parser *parser)
{
    size_t offset = 0;
    const struct command_option *option = NULL;
    for (size_t i = 0; (option = command_option(parser->command, i, &offset)); i++) {
        if (parser->is_given[offset])
            continue;
        if (option->required)
            return print_error("%s needs %s %s", parser->command->name, option->name,
                               option->placeholder);
        if (option->fallback)
            store(parser, option, option->fallback, parser->settings + offset);
    }
    return true;
}

static void free_parser(struct parser *parser)
{
    size_t offset = 0;
    const struct command_option *option = NULL;
    for (size_t i = 0; (option = command_option(parser->command, i, &offset)); i++)
        if (option->type->accepts)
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

    struct parser parser = {
        .command = command,
        .arguments = arguments,
        .settings = heap_allocate(1, command->settings_size),
        .is_given = heap_allocate(command->settings_size, sizeof(bool)),
    };
    enum exit_status status = EXIT_BAD_USAGE;
    if (take_arguments(&parser) && check_operands(command, &parser.operands) &&
        fill_omissions(&parser))
        status = command->run(&parser.operands, parser.settings);
    if (status == EXIT_BAD_USAGE)
        print_synopsis(stderr, command);
    free_parser(&parser);
    return status;
}
