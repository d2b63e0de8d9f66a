/* What the engine tells the worker: a line of JSON each, as protocol.ts describes them. */
#pragma once

#include <mote_compiler.h>

/* Takes the library's diagnostics. `system` is the one that plays, and is empty if none does. */
void report_library(mote_library *library, const char *system);

/* The params, switches and signals of an effect, which runs that program. Either may be null. */
void report_controls(mote_program *program, const mote_effect *effect);
