#pragma once

enum { DECIMAL_SIZE = 24 };

/* Writes digits that read back as the same float, several times faster than printf, and returns
 * their end. `text` must have room for DECIMAL_SIZE bytes, and is not terminated. */
char *write_decimal(char *text, float value);
