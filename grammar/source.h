/* The text of a script, and places in it. */
#pragma once

#include "grammar/syntax.h"

/* Lines and columns start at 1. Columns count characters, and a tab is one. */
struct position {
    uint32_t line, column;
    uint32_t offset;
};

/* Copies the path and the bytes, of which there are at most MAX_SCRIPT_BYTES. UTF-16 becomes UTF-8,
 * and any other encoding passes through. */
struct source *source_create(struct arena *arena, const char *path, const uint8_t *bytes,
                             size_t size);

struct position position_of(struct location where);

/* Stands for a file or a folder, and no line in it. Copies the path. */
struct location whole_file(struct arena *arena, const char *path);

static inline uint32_t location_end(struct location where)
{
    return where.offset + where.length;
}

/* From the start of one to the end of the other. */
static inline struct location location_span(struct location first, struct location last)
{
    return (struct location){first.source, first.offset, location_end(last) - first.offset};
}
