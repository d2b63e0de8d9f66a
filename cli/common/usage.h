/* The help texts that come from the commands' tables. */
#pragma once

#include "cli/common/command.h"

#include <stdio.h>

bool is_help_option(const char *word);

void print_overview(FILE *stream);
void print_synopsis(FILE *stream, const struct command *command);
void print_command_help(const struct command *command);

void print_heading(FILE *stream, const char *heading);

/* Writes plain words and a newline, from `column`, folded into lines that begin at `indent`. */
void print_folded(FILE *stream, const char *text, int column, int indent);
