#include "runtime/gl/resources.h"

#include "base/hash.h"
#include "runtime/gl/renderer.h"
#include "runtime/program/version.h"

enum { SWEEP_INTERVAL_MS = 1000, RESOURCE_LIFETIME_MS = 30000 };

/* The index at which the key is, or would be inserted. */
static size_t find_place(const struct resources *resources, uint64_t key)
{
    size_t low = 0, high = resources->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (resources->items[middle].key < key)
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

static bool keep(struct keeper *keeper, const mote_allocator *allocator, struct resource *item)
{
    for (size_t i = 0; i < keeper->key_count; i++)
        if (((const uint64_t *)keeper->keys.start)[i] == item->key)
            return true;
    if (!make_room(allocator, &keeper->keys, keeper->key_count + 1, sizeof item->key))
        return false;
    ((uint64_t *)keeper->keys.start)[keeper->key_count++] = item->key;
    item->keepers++;
    return true;
}

struct resource *renderer_resource(mote_renderer *renderer, enum resource_kind kind, uint64_t key)
{
    struct resources *resources = &renderer->resources;
    const mote_allocator *allocator = &renderer->desc.allocator;
    key = hash_number(key, kind);
    size_t place = find_place(resources, key);
    bool is_known = place < resources->count && resources->items[place].key == key;
    if (!is_known && !insert_at(resources, allocator, place))
        return NULL;
    struct resource *item = &resources->items[place];
    item->kind = kind;
    item->key = key;
    item->last_used = resources->now;
    return !resources->preparing || keep(resources->preparing, allocator, item) ? item : NULL;
}

static bool is_idle(const struct resource *item, uint64_t since)
{
    return item->last_used < since && !item->keepers;
}

static void drop_resources(mote_renderer *renderer, uint64_t idle_since)
{
    struct resources *resources = &renderer->resources;
    size_t kept = 0;
    for (size_t i = 0; i < resources->count; i++) {
        const struct resource *item = &resources->items[i];
        if (is_idle(item, idle_since) ||
            (item->is_transient && item->last_used + TRANSIENT_LIFETIME_MS < resources->now))
            renderer->ops->release(renderer, item);
        else
            resources->items[kept++] = *item;
    }
    resources->count = kept;
}

/* ---- Prepared versions ----------------------------------------------------------------------- */

static void drop_keeper(mote_renderer *renderer, struct keeper **link)
{
    struct resources *resources = &renderer->resources;
    struct keeper *keeper = *link;
    const uint64_t *keys = keeper->keys.start;
    for (size_t i = 0; i < keeper->key_count; i++)
        resources->items[find_place(resources, keys[i])].keepers--;
    *link = keeper->next;
    atomic_fetch_sub(&keeper->version->keepers, 1);
    version_release(keeper->version);
    memory_free(&renderer->desc.allocator, keeper->keys.start);
    memory_free(&renderer->desc.allocator, keeper);
}

/* Another renderer's thread may add or drop its keeper meanwhile. */
static bool is_only_kept(const struct version *version)
{
    const unsigned keepers = atomic_load(&version->keepers);
    return atomic_load(&version->references) == keepers &&
           atomic_load(&version->keepers) == keepers;
}

static void drop_idle_keepers(mote_renderer *renderer)
{
    for (struct keeper **link = &renderer->resources.keepers; *link;) {
        if (is_only_kept((*link)->version))
            drop_keeper(renderer, link);
        else
            link = &(*link)->next;
    }
}

struct keeper *keeper_of(mote_renderer *renderer, struct version *version)
{
    for (struct keeper *keeper = renderer->resources.keepers; keeper; keeper = keeper->next)
        if (keeper->version == version)
            return keeper;
    struct keeper *keeper = memory_zeroed(&renderer->desc.allocator, sizeof *keeper);
    if (!keeper)
        return NULL;
    keeper->next = renderer->resources.keepers;
    keeper->version = version_retain(version);
    atomic_fetch_add(&version->keepers, 1);
    renderer->resources.keepers = keeper;
    return keeper;
}

/* ---- Sweeping -------------------------------------------------------------------------------- */

static size_t idle_bytes(const struct resources *resources, uint64_t since)
{
    size_t bytes = 0;
    for (size_t i = 0; i < resources->count; i++)
        bytes += is_idle(&resources->items[i], since) ? resources->items[i].bytes : 0;
    return bytes;
}

void renderer_set_time(mote_renderer *renderer, uint64_t milliseconds)
{
    struct resources *resources = &renderer->resources;
    /* Age is measured up to the last draw, so that a host that was paused loses nothing. */
    const uint64_t last_draw = resources->now;
    drop_resources(renderer, 0); /* only the transient ones */
    resources->now = milliseconds;
    if (last_draw - resources->last_sweep < SWEEP_INTERVAL_MS)
        return;
    resources->last_sweep = last_draw;
    drop_idle_keepers(renderer);
    if (idle_bytes(resources, last_draw - SWEEP_INTERVAL_MS) > MAX_IDLE_BYTES)
        drop_resources(renderer, last_draw - SWEEP_INTERVAL_MS);
    else if (last_draw >= RESOURCE_LIFETIME_MS)
        drop_resources(renderer, last_draw - RESOURCE_LIFETIME_MS);
}

void free_resources(mote_renderer *renderer)
{
    while (renderer->resources.keepers)
        drop_keeper(renderer, &renderer->resources.keepers);
    drop_resources(renderer, UINT64_MAX);
    memory_free(&renderer->desc.allocator, renderer->resources.items);
}
