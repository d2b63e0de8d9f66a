/* An observer that keeps what the compiler tells it. */
#pragma once

#include "compiler/workspace/script.h"

/* One meaning of a name at one place. Neither place includes any quotes. */
struct reference {
    struct location where;
    struct symbol symbol;
    const struct reference *next; /* another meaning at the same place */
};

/* Either numbers in a plain line, or code. */
struct colour_use {
    struct location where;
    const struct expression *code;
    float rgba[4];
    uint32_t count; /* of the numbers */
};

struct indexed_source {
    const struct source *source;
    struct reference **references; /* for each offset, those that start there */
    bool *has_colour;              /* likewise */
};

struct name_index {
    struct observer observer; /* first, so that the index can be found from it */
    struct arena *arena;
    ARRAY(struct indexed_source) sources;
    ARRAY(const struct reference *) references;
    ARRAY(struct colour_use) colours;
    ARRAY(struct symbol) offers;
};

struct name_index new_name_index(struct arena *arena);

/* Has each name that the script declares refer to itself, whether or not anything uses it. */
void index_declarations(struct name_index *index, const struct script *script);

/* The first meaning of the name that starts at that place, or that touches it; or null. */
const struct reference *reference_starting_at(const struct name_index *index,
                                              struct location where);
const struct reference *reference_touching(const struct name_index *index, struct location where);

static inline bool is_same_place(struct location a, struct location b)
{
    return a.source == b.source && a.offset == b.offset;
}
