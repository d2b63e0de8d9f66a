/* A compiled script: its library, and the system of it that plays. */
#pragma once

#include <mote_compiler.h>

/* Empty when zeroed. */
struct script {
    mote_library *library;
    char *system;
    size_t system_index;
    mote_program *program;
    bool is_outgoing; /* another is in the editor, and this plays only until that compiles */
};

/* Compiles the script again, in place, and prints the outcome. False, with nothing printed, if the
 * system that plays is gone, so that the script must be opened anew. */
bool script_reload(struct script *script);

/* Compiles the system of that name, or else the one nearest to `index`, and prints the outcome.
 * The result is empty if there is nothing to play. */
struct script script_open(const char *system, size_t index);

void script_close(struct script *script);
