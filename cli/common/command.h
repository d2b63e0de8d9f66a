/* A subcommand, described as data: its parsing, help and suggestions all come from here. */
#pragma once

#include "cli/common/options.h"

enum exit_status { EXIT_DONE, EXIT_BAD_INPUT, EXIT_BAD_USAGE };

/* Options whose fields lie in one struct, at `offset` in the command's settings. */
struct option_group {
    const struct command_option *options; /* ends with a zeroed one */
    size_t offset;
};

enum { MOST_OPTION_GROUPS = 6 };

struct command {
    const char *name;
    const char *operands;    /* as the help shows them: "FILE", "PATH..." or "[NAME]" */
    const char *summary;     /* a few words, for the list of commands */
    const char *description; /* lines of at most 80 columns */
    struct option_group groups[MOST_OPTION_GROUPS];
    size_t settings_size;
    /* `settings` was zeroed, and then filled from the options. */
    enum exit_status (*run)(const struct words *operands, const void *settings);
};

/* Ends with null. */
extern const struct command *const commands[];

extern const struct command check_command, list_command, compile_command, preview_command,
    render_command, dump_command, bench_command, help_command;

/* Null if there is none. */
const struct command *command_find(const char *name);

/* Parses the words that follow the command's name, and runs it. */
enum exit_status command_run(const struct command *command, const struct words *arguments);

/* The command's option at `index`, or null past the last. Sets *offset, unless that is null, to
 * where its field lies in the settings. */
const struct command_option *command_option(const struct command *command, size_t index,
                                            size_t *offset);
