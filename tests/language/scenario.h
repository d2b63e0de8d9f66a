/* Plays the commands of a language test, which tests/language/README.md lists. */
#pragma once

#include "mote_compiler.h"

/* Everything is done twice, and the two must agree bit for bit. */
enum engine { ENGINE_TESTED, ENGINE_EVALUATOR, ENGINE_COUNT };

struct command {
    const char *file;
    unsigned line;
    const char *text;
};

/* Prints each expectation that is not met, and gives their number. With a device, the tested engine
 * is the GPU. */
unsigned scenario_play(mote_library *const libraries[ENGINE_COUNT], mote_device *device,
                       const struct command *commands, size_t count, double dt);

/* Reads a number or a fraction, and moves past it. False if there is none. */
bool scenario_read_number(const char **text, double *number);
