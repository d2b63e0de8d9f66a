/* Diagnostics as `mote check --json` and the playground give them. */
#pragma once

#include <mote_compiler.h>

/* Prints one object to standard output, with no line end. */
void print_json_diagnostic(const mote_diagnostic *diagnostic);
