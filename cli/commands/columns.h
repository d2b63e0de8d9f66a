/* The columns that `mote dump` prints, and where their numbers come from. */
#pragma once

#include <mote.h>

enum { MAX_COLUMNS = 256 };

/* An attribute of each particle, or one value that all of them share. */
struct column_source {
    char *member;
    bool is_shared;
    size_t width; /* floats in one value */
    float *values;
};

struct column {
    char *title;
    const struct column_source *source, *subtracted; /* the second may be null */
    size_t component;
    bool is_floored;
};

/* Zero it first. Must not be moved, as the columns point to the sources. */
struct dump_columns {
    char *path; /* of the child, with its slash; empty for the system itself */
    struct column items[MAX_COLUMNS];
    struct column_source sources[2 * MAX_COLUMNS];
    size_t count, source_count;
    size_t rows;
};

/* `names` has commas between them; null means Ogre's columns. `child` may be null. These two report
 * their failures. */
bool columns_choose(struct dump_columns *columns, const mote_effect *effect, const char *child,
                    const char *names);
bool columns_read(struct dump_columns *columns, mote_effect *effect);

float column_value(const struct column *column, size_t row);
void columns_free(struct dump_columns *columns);
