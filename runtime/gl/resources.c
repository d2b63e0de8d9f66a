#include "runtime/gl/resources.h"

/* The index at which the resource is, or would be inserted. */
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
