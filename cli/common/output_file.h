/* Output files that appear whole or not at all. Every failure here has been reported. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* Must not be moved while open, as a list links to it. */
struct output_file {
    FILE *file; /* write to this; errors show at the end */
    const char *path;
    char *destination, *temporary; /* both null for a file that is written in place */
    struct output_file *next_unfinished;
};

/* "-" is standard output. That, devices and pipes are written in place. `path` is not copied. */
bool output_file_open(struct output_file *output, const char *path);

/* Writes out what is buffered. Call it on each of several files before committing any. */
bool output_file_flush(struct output_file *output);

/* Closes the file and renames it to its destination. A failure leaves the old file untouched. */
bool output_file_commit(struct output_file *output);

/* Closes and removes the file. Does nothing if `output` is zeroed, committed or never opened. */
void output_file_abandon(struct output_file *output);

bool flush_standard_output(void);
