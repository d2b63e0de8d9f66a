/* What each kind of block in a material may hold, and reading a block by that schema. */
#pragma once

#include "compiler/material/line_values.h"
#include "compiler/material/render_pass.h"

/* What a block's lines have said so far. */
union material_draft {
    struct render_pass pass;
    struct texture_unit unit;
};

struct material_attribute {
    const char *name;
    void (*read)(struct line_values *values, union material_draft *draft);
    /* With no `read`, the line sets one member of the draft. */
    enum { LINE_SWITCH, LINE_NUMBER, LINE_KEYWORD, LINE_COLOUR, LINE_SURFACE } form;
    size_t offset;
    const struct keyword *keywords;
};

#define MEMBER(kind, member) .form = LINE_##kind, .offset = offsetof(union material_draft, member)

/* Each list is null, or ends with a null name. */
struct material_schema {
    const char *name;
    const struct material_attribute *attributes;
    const char *const *ignored;     /* read elsewhere, or of no effect on particles */
    const char *const *unsupported; /* would change the picture */
    const char *const *blocks;
};

extern const struct material_schema material_schema, technique_schema;

/* A bad line is reported, and changes nothing. `draft` may be null if there are no attributes. */
void read_material_lines(struct diagnostics *diagnostics, const struct item *block,
                         const struct material_schema *schema, union material_draft *draft);

static inline bool is_block_of(const struct item *item, const char *class)
{
    return item->kind == ITEM_OBJECT && word_is(&item->name, class);
}

static inline bool is_line_of(const struct item *item, const char *attribute)
{
    return item->kind == ITEM_PROPERTY && word_is(&item->name, attribute);
}

static inline bool has_line(const struct item *block, const char *attribute)
{
    for (uint32_t i = 0; i < block->items.count; i++)
        if (is_line_of(block->items.items[i], attribute))
            return true;
    return false;
}
