/* Runs each case in tests/language, whose README.md gives their notation. */
#pragma once

#include "mote.h"

/* A pattern, such as 'timed: *', picks cases; null picks all. They are played as machine code, or
 * else on the device, beside the interpreter. Gives the program's exit status. */
int run_language_cases(const char *pattern, mote_device *device);
