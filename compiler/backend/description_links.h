/* Where the pointers in a description are, for code that must walk all of it. */
#pragma once

#include "runtime/program/description.h"

enum link_kind { LINK_ONE, LINK_ARRAY, LINK_TEXT, LINK_PIXELS };

struct link {
    enum link_kind kind;
    size_t offset;
    size_t count_offset; /* of an array's length */
    const struct type_layout *target;
    /* If it is not 0, the item has a key at this offset, which stands for what the link leads to.
     */
    size_t key_offset;
};

struct type_layout {
    size_t size;
    const struct link *links; /* by rising offset */
    size_t link_count;
};

struct span {
    const char *start;
    size_t count;
    const struct type_layout *layout;
};

struct span description_span(const struct description *description);
struct span follow_link(const char *item, const struct link *link);
uint64_t hash_description(const struct description *description);
