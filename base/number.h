/* Numbers in text, whatever the locale. */
#pragma once

#include "base/arena.h"

/* Reads the longest prefix that is a decimal or hexadecimal number, with its sign, as strtod does
 * in the C locale. Returns its length, or 0 if there is none. */
size_t number_read(const char *text, double *value);

/* The shortest spelling that reads back as the same float. */
const char *number_spell(struct arena *arena, float value);
