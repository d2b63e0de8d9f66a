/* The help texts that come from the commands' tables. */
#pragma once

#include "cli/common/command.h"

#include <stdio.h>

bool is_help_option(const char *word);

void print_synopsis(FILE *stream, const struct command *command);
void print_command_help(const struct command *command);

void print_heading(FILE *stream, const char *heading);

/* Writes escaped text and a newline. It starts at `column`, and wraps to lines at `indent`. */
void print_wrapped(FILE *stream, const char *text, int column, int indent);
