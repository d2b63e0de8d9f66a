/* Numbers in text, whatever the locale. */
#pragma once

#include "base/arena.h"

/* Reads the longest prefix that is a decimal or hexadecimal number, with its sign, as strtod does
 * in the C locale. Returns its length, or 0 if there is none. */
size_t number_read(const char *text, double *value);

enum { NUMBER_SIZE = 24 };

/* Writes the fewest decimals that read back as the same float, several times faster than printf,
 * and returns their end. `text` needs NUMBER_SIZE bytes, and is not terminated. Returns null for a
 * value that needs an exponent or is not finite. */
char *number_write(char *text, float value);

/* The same for any value. */
const char *number_spell(struct arena *arena, float value);
