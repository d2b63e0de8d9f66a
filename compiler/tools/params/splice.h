/* Replacing pieces of a script's text in the bytes of its file, whatever their encoding. */
#pragma once

#include "grammar/source.h"

struct splice {
    struct location where;
    const char *text; /* ASCII */
};

typedef ARRAY(struct splice) splice_array;

struct bytes {
    const uint8_t *start;
    size_t size;
};

/* `file` must be what the source was made from. Splices in other sources are passed over, and those
 * in this one must be at the same place or else not overlap. */
struct bytes apply_splices(struct arena *arena, const struct source *source, struct bytes file,
                           splice_array splices);
