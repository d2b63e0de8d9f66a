/* A subcommand, described as data: its parsing, help and suggestions all come from here. */
#pragma once

#include "cli/common/options.h"

#include <stdio.h>

enum exit_status { EXIT_DONE, EXIT_BAD_INPUT, EXIT_BAD_USAGE };

/* Options whose fields lie in one struct, at `offset` in the command's settings. */
struct option_group {
    const struct command_option *options; /* ends with a zeroed one */
    size_t offset;
};

enum { MAX_OPTION_GROUPS = 6 };

struct command {
    const char *name;
    const char *operands;    /* as the help shows them: "FILE", "PATH...", "[NAME]" or "" */
    const char *summary;     /* a few words, for the list of commands */
    const char *description; /* lines of at most 80 columns */
    struct option_group groups[MAX_OPTION_GROUPS];
    size_t settings_size;
    /* `settings` was zeroed, and then filled from the options. */
    enum exit_status (*run)(const struct words *operands, const void *settings);
};

/* Parses the words that follow the command's name, and runs it. */
enum exit_status command_run(const struct command *command, const struct words *arguments);

bool is_help_option(const char *word);
void print_command_help(const struct command *command);
void print_heading(FILE *stream, const char *heading);

/* Writes escaped text and a newline. It starts at `column`, and wraps to lines at `indent`. */
void print_wrapped(FILE *stream, const char *text, int column, int indent);
