/* Giving a value in a script other numbers, by touching only the literals that differ. */
#pragma once

#include "compiler/tools/params/splice.h"

#include <mote.h>

struct value_change {
    mote_type type;
    uint32_t count;
    float from[4], to[4];
};

/* Both add to the splices. They give false if a number that changes is worked out, or comes from
 * elsewhere, and the caller must then drop what they added. */
bool change_expression(struct arena *arena, const struct expression *expression,
                       const struct value_change *change, splice_array *splices);
bool change_property(struct arena *arena, const struct item *property,
                     const struct value_change *change, splice_array *splices);
