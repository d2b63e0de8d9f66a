/* Checks that a glTF's accessors have all the data that Assimp will read of them. */
#pragma once

#include "mote_assimp.h"

#include <jansson.h>

/* Null unless `index` is that of one of the items. */
static inline const json_t *item_at(const json_t *items, const json_t *index)
{
    return json_is_integer(index) ? json_array_get(items, (size_t)json_integer_value(index)) : NULL;
}

/* If something is wrong, tells the sink what and gives false. */
bool check_accessors(const json_t *file, const mote_mesh_sink *sink);
