#include "runtime/gl/resources.h"

uint64_t resource_key(uint64_t key, const void *bytes, size_t size)
{
    for (const uint8_t *byte = bytes; size > 0; size--) {
        key = (key + *byte++ + 1) * 0x9e3779b97f4a7c15U;
        key ^= key >> 32;
    }
    return key;
}

/* Where it is, or belongs. */
static size_t find_place(const struct resources *resources, enum resource_kind kind, uint64_t key)
{
    size_t low = 0, high = resources->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const struct resource *item = &resources->items[middle];
        if (item->key < key || (item->key == key && item->kind < kind))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool insert_at(struct resources *resources, const mote_allocator *allocator, size_t place)
{
    if (resources->count == resources->capacity) {
        size_t capacity = 2 * resources->capacity + 16;
        struct resource *items =
            memory_resize(allocator, resources->items, capacity * sizeof *items);
        if (!items)
            return false;
        resources->items = items;
        resources->capacity = capacity;
    }
    struct resource *item = &resources->items[place];
    memmove(item + 1, item, (resources->count++ - place) * sizeof *item);
    memset(item, 0, sizeof *item);
    return true;
}

struct resource *resources_use(struct resources *resources, const mote_allocator *allocator,
                               enum resource_kind kind, uint64_t key)
{
    size_t place = find_place(resources, kind, key);
    bool is_known = place < resources->count && resources->items[place].key == key &&
                    resources->items[place].kind == kind;
    if (!is_known && !insert_at(resources, allocator, place))
        return NULL;
    struct resource *item = &resources->items[place];
    item->kind = kind;
    item->key = key;
    item->last_used = resources->now;
    return item;
}

void resources_drop(struct resources *resources, uint64_t before,
                    void (*release)(mote_renderer *renderer, const struct resource *resource),
                    mote_renderer *renderer)
{
    size_t kept = 0;
    for (size_t i = 0; i < resources->count; i++) {
        if (resources->items[i].last_used < before)
            release(renderer, &resources->items[i]);
        else
            resources->items[kept++] = resources->items[i];
    }
    resources->count = kept;
}
