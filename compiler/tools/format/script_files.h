/* Finds and reads the files that are to be formatted. All that is returned is in the arena. */
#pragma once

#include "base/arena.h"

#include <stdio.h>

typedef ARRAY(const char *) path_array;

/* The scripts in and below a folder, in order of name, but for hidden ones. Any other path gives
 * itself, and so does a folder that cannot be listed, which reading then reports. */
path_array find_script_files(struct arena *arena, const char *path);

struct script_file {
    const uint8_t *bytes;
    size_t size;
    const char *failure; /* why it cannot be read, or null */
};

/* Nearly any text parses as Ogre's words, so this refuses a file without a script's extension. */
struct script_file read_script_file(struct arena *arena, const char *path);
struct script_file read_script_stream(struct arena *arena, FILE *stream);
