/* Writing words so that a POSIX shell reads them back as they are. */
#pragma once

#include <stdio.h>

/* Quotes only where it must. What it writes is printable UTF-8, but for any newline. */
void print_shell_word(FILE *stream, const char *word);
