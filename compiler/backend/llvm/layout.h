/* Where a target's C compiler puts the members of a struct. On every target a pointer, a size_t and
 * a 64-bit number are aligned to their own size, and only that of the first two differs. */
#pragma once

#include "compiler/backend/description_links.h"

struct extent {
    size_t size, alignment;
};

struct extent target_extent(const struct type_layout *layout, size_t pointer_size);

/* The place on the target of the byte that is `offset` into the struct on this machine. */
size_t target_offset(const struct type_layout *layout, size_t offset, size_t pointer_size);
