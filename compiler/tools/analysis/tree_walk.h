/* Visits the nodes and words of a script's tree, each with what stands around it. */
#pragma once

#include "compiler/workspace/script.h"

enum word_role {
    ROLE_NONE,        /* there is no word: the place is a whole item, statement or expression */
    ROLE_HEAD,        /* the first word of a plain line, a binding or a heading */
    ROLE_DECLARATION, /* it gives something its name */
    ROLE_PARENT,
    ROLE_OTHER
};

/* Each member is the innermost of its kind, or null. */
struct tree_place {
    const struct item *top, *block, *item;
    const struct statement *statement;
    const struct expression *expression;
    const struct parameter *parameter;
    const struct word *word;
    enum word_role role;
};

typedef void place_visitor(const struct tree_place *place, void *context);

/* A top-level item as the workspace reads it: a system without its keyword has been given one. */
const struct item *top_level_item(const struct script *script, uint32_t index);

/* Outer places come before inner ones. The second visits only the top-level item at the offset. */
void walk_script(const struct script *script, place_visitor *visit, void *context);
void walk_around(const struct script *script, uint32_t offset, place_visitor *visit, void *context);

/* The innermost place that touches the offset. Its `item` is null if there is none. */
struct tree_place place_at(const struct script *script, uint32_t offset);

/* Whether the object is an emitter or an affector, whose heading names a type and not itself. */
bool is_typed_part(const struct item *object);

static inline bool touches(struct location where, uint32_t offset)
{
    return where.source && offset - where.offset <= where.length;
}
