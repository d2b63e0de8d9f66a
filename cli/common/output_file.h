/* Output files that appear whole or not at all. Every failure here has been reported. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* It must stay where it is while it is open. */
struct output {
    FILE *file; /* write to this; errors show at the end */
    char *path;
    bool is_standard;
    char *destination, *temporary; /* null where it is written in place */
    struct output *next_unfinished;
};

/* "-" is standard output. That, devices and pipes are written in place. */
bool output_open(struct output *output, const char *path);

/* Writes out what is buffered. Call it on each of several files before committing any. */
bool output_flush(struct output *output);

/* Closes the file and puts it in its place. After a failure, what was there is still there. */
bool output_commit(struct output *output);

/* Closes the file and removes it. Does nothing if it is zeroed, committed or failed to open. */
void output_abandon(struct output *output);

/* Opens, writes and commits. */
bool output_write(const char *path, const void *bytes, size_t size);

bool flush_standard_output(void);
