/* What the engine tells the worker: a line of JSON each, as protocol.ts describes them. */
#pragma once

#include "cli/common/input_log.h"

#include <mote_compiler.h>

/* Takes the library's diagnostics. `system` is the one that plays, and is empty if none does. */
void report_library(mote_library *library, const char *system);

/* The program's params, switches and signals, with what the user has set. It may be null. */
void report_controls(mote_program *program, const struct input_log *inputs);
