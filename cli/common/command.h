/* A subcommand, described as data: its parsing, help and suggestions all come from here. */
#pragma once

#include "cli/common/options.h"

enum exit_status { EXIT_DONE, EXIT_BAD_INPUT, EXIT_BAD_USAGE };

struct command {
    const char *name;
    const char *operands;    /* as the help shows them: "FILE", "PATH..." or "[NAME]" */
    const char *summary;     /* a few words, for the list of commands */
    const char *description; /* lines of at most 80 columns */
    struct option_group groups[MAX_OPTION_GROUPS];
    size_t settings_size;
    /* `settings` was zeroed, and then filled from the options. */
    enum exit_status (*run)(const struct words *operands, const void *settings);
};

/* Parses the words that follow the command's name, and runs it. */
enum exit_status command_run(const struct command *command, const struct words *arguments);
