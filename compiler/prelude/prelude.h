/* The text of the scripts in this folder, which the build turns into prelude.c. Each of them sees
 * the others' definitions. */
#pragma once

#include <stddef.h>

struct prelude_file {
    const char *name;
    const unsigned char *text; /* terminated */
    size_t size;
};

extern const struct prelude_file prelude_files[];
extern const size_t prelude_file_count;

/* Which file defines what, in the order of strcmp. */
struct prelude_name {
    const char *name;
    size_t file;
};

extern const struct prelude_name prelude_names[];
extern const size_t prelude_name_count;
