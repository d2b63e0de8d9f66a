#include "base/table.h"

#include "base/hash.h"

static struct table_entry *slot_of(const struct table *table, const char *name)
{
    const uint32_t mask = table->capacity - 1;
    uint32_t index = (uint32_t)hash_text(0, name) & mask;
    while (table->entries[index].name && strcmp(table->entries[index].name, name) != 0)
        index = (index + 1) & mask;
    return &table->entries[index];
}

const void *table_get(const struct table *table, const char *name)
{
    return table->count ? slot_of(table, name)->value : NULL;
}

static void grow(struct arena *arena, struct table *table)
{
    struct table larger = {.count = table->count};
    larger.capacity = table->capacity ? table->capacity * 2 : 8;
    larger.entries = NEW_ARRAY(arena, struct table_entry, larger.capacity);
    for (uint32_t i = 0; i < table->capacity; i++)
        if (table->entries[i].name)
            *slot_of(&larger, table->entries[i].name) = table->entries[i];
    *table = larger;
}

void table_put(struct arena *arena, struct table *table, const char *name, const void *value)
{
    if (table->count >= table->capacity / 2)
        grow(arena, table);
    struct table_entry *entry = slot_of(table, name);
    table->count += !entry->name;
    *entry = (struct table_entry){name, value};
}
