/* The text of a script, and places in it. */
#pragma once

#include "grammar/syntax.h"

/* Lines and columns start at 1. Columns count characters, and a tab is one. */
struct position {
    uint32_t line, column;
    uint32_t offset;
};

/* Zeroed, it is UTF-8 or any other encoding that extends ASCII. */
struct encoding {
    bool is_utf16, is_big_endian;
    size_t mark_size; /* of UTF-16's byte-order mark, which is no part of the text */
};

struct encoding encoding_of(const uint8_t *bytes, size_t size);

/* UTF-8's byte-order mark stays in the text, where the scanner takes it for white space. */
#define UTF8_MARK "\xef\xbb\xbf"

static inline bool starts_with_mark(const char *text)
{
    return strncmp(text, UTF8_MARK, sizeof UTF8_MARK - 1) == 0;
}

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
