#include "compiler/workspace/stock.h"

#include "compiler/prelude/prelude.h"

struct stock stock_create(struct arena *arena)
{
    return (struct stock){arena, NEW_ARRAY(arena, struct script *, prelude_file_count)};
}

const struct script *stock_script(const struct stock *stock, size_t index)
{
    if (index >= prelude_file_count)
        return NULL;
    if (!stock->scripts[index]) {
        const struct prelude_file *file = &prelude_files[index];
        struct script *script =
            script_create(stock->arena, (struct path){file->name, file->name},
                          (struct contents){.bytes = file->text, .size = file->size}, NULL);
        script->source->is_prelude = true;
        stock->scripts[index] = script;
    }
    return stock->scripts[index];
}

/* The index of the first name that does not come before this one. */
static size_t first_place_of(const char *name)
{
    size_t low = 0, high = prelude_name_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (strcmp(prelude_names[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Definitions of different kinds may share a name, as the emitter and the mesh Box do. */
const struct definition *stock_find(const struct stock *stock, enum definition_kind kind,
                                    const char *name)
{
    for (size_t i = first_place_of(name);
         i < prelude_name_count && strcmp(prelude_names[i].name, name) == 0; i++) {
        const struct script *script = stock_script(stock, prelude_names[i].file);
        const struct definition *found = table_get(&script->definitions.of_kind[kind], name);
        if (found)
            return found;
    }
    return NULL;
}
