#pragma once

/* Prints a quoted string that is valid UTF-8 and holds no control character. A byte that is not
 * part of a character is taken for Latin-1. */
void print_json_string(const char *text);
