/* For a group of tests: a desktop, and a copy of Mote installed under $MOTE_ROOT. */
#pragma once

#include "tests/support/desktop.h"

/* Starts a command line that sees the installed copy; installed_environment says how. */
#define INSTALLED ". \"$MOTE_ROOT/environment\" && "
#define FLAGS "-Wall -Wextra -Wpedantic -Werror $MOTE_CFLAGS"

int install(void **state);
int uninstall(void **state);
