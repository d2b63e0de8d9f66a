/* The program's commands. Each is defined in the file of its name. */
#pragma once

#include "cli/common/command.h"
#include "cli/common/name_hint.h"

extern const struct command check_command, format_command, list_command, compile_command,
    preview_command, render_command, dump_command, bench_command, gpu_command, lsp_command,
    help_command;

/* Those that this program has, and then a null. */
extern const struct command *const commands[];

/* Null if there is none. */
const struct command *command_find(const char *name);

void name_hint_offer_commands(struct name_hint *hint);
void print_overview(FILE *stream);
