#include "compiler/image/assets.h"

const char *asset_label(struct arena *arena, const struct word *name)
{
    return arena_format(arena, "%s\n%s", name->where.source ? name->where.source->path : "",
                        name->text);
}

struct stored_asset **place_for_reference(struct compilation *compilation)
{
    stored_asset_array *references = compilation->assets->references;
    PUSH(compilation->lasting, *references, NULL);
    return &references->items[references->count - 1];
}

void drop_last_reference(struct compilation *compilation)
{
    stored_asset_array *references = compilation->assets->references;
    stored_asset_release(references->items[--references->count]);
}

const struct stored_asset *find_stored(struct compilation *compilation, uint64_t key)
{
    struct stored_asset **place = place_for_reference(compilation);
    return *place = asset_store_find(compilation->assets->store, key);
}

struct stored_asset *add_stored(struct compilation *compilation, size_t size)
{
    struct stored_asset **place = place_for_reference(compilation);
    *place = asset_store_add(compilation->assets->store, size);
    if (!*place)
        arena_fail(compilation->arena);
    return *place;
}

bool was_held(const struct compilation *compilation, const struct stored_asset *stored)
{
    const stored_asset_array *references = compilation->assets->references;
    for (uint32_t i = 0; i + 1 < references->count; i++)
        if (references->items[i] == stored)
            return true;
    return false;
}

bool can_afford(struct compilation *compilation, enum asset_resource resource,
                struct expense expense)
{
    return budget_allows(&compilation->assets->budget, resource, expense, compilation->diagnostics);
}
