#include "compiler/image/image_store.h"

#include "base/hash.h"
#include "base/os.h"

/* Images that nothing uses are kept a while, since the next system is likely to want them. */
enum { MOST_IDLE_IMAGES = 8 };

struct store {
    mote_allocator allocator;
    os_mutex lock; /* for all below, and for each entry's users */
    uint32_t users;
    struct shared *entries; /* the newest first */
    struct jit *jit;
};

struct store *store_create(const mote_allocator *allocator)
{
    struct store *store = memory_zeroed(allocator, sizeof *store);
    if (!store)
        return NULL;
    store->lock = OS_MUTEX_INIT;
    store->allocator = *allocator;
    store->users = 1;
    return store;
}

static bool is_published(const struct shared *entry)
{
    return entry->key.halves[0] || entry->key.halves[1];
}

static void sweep(struct store *store)
{
    unsigned idle_images = 0;
    for (struct shared **link = &store->entries; *link;) {
        struct shared *entry = *link;
        if (entry->users || (store->users && !entry->object && is_published(entry) &&
                             ++idle_images <= MOST_IDLE_IMAGES)) {
            link = &entry->next;
            continue;
        }
        *link = entry->next;
        if (entry->object)
            jit_unload(entry->object);
        memory_free(&store->allocator, entry);
    }
}

void store_release(struct store *store)
{
    os_lock(&store->lock);
    const bool is_last = --store->users == 0;
    sweep(store);
    os_unlock(&store->lock);
    if (!is_last)
        return;
    jit_destroy(store->jit);
    os_mutex_destroy(&store->lock);
    memory_free(&store->allocator, store);
}

void holdings_begin(struct holdings *holdings, struct store *store, struct arena *arena)
{
    *holdings = (struct holdings){.store = store, .arena = arena};
    os_lock(&store->lock);
    store->users++;
    os_unlock(&store->lock);
}

void holdings_release(struct holdings *holdings)
{
    os_lock(&holdings->store->lock);
    for (uint32_t i = 0; i < holdings->items.count; i++)
        if (holdings->items.items[i])
            holdings->items.items[i]->users--;
    os_unlock(&holdings->store->lock);
    store_release(holdings->store);
}

/* Made beforehand, since the arena must not run out while the lock or an entry is in hand. */
static struct shared **new_place(struct holdings *holdings)
{
    PUSH(holdings->arena, holdings->items, NULL);
    return &holdings->items.items[holdings->items.count - 1];
}

const struct shared *hold_known(struct holdings *holdings, struct cache_key key)
{
    struct shared **place = new_place(holdings);
    os_lock(&holdings->store->lock);
    struct shared *entry = holdings->store->entries;
    while (entry && memcmp(&entry->key, &key, sizeof key) != 0)
        entry = entry->next;
    if (entry)
        entry->users++;
    os_unlock(&holdings->store->lock);
    return *place = entry;
}

struct shared *hold_new_image(struct holdings *holdings, uint32_t width, uint32_t height)
{
    struct store *store = holdings->store;
    struct shared **place = new_place(holdings);
    /* Kernels write whole vectors of pixels. */
    struct shared *entry =
        memory_resize(&store->allocator, NULL,
                      sizeof *entry + ((size_t)width * height + MAX_LANES) * sizeof(scalar));
    if (!entry)
        arena_fail(holdings->arena);
    os_lock(&store->lock);
    *entry = (struct shared){.next = store->entries, .users = 1, .width = width, .height = height};
    store->entries = entry;
    os_unlock(&store->lock);
    return *place = entry;
}

void publish_image(struct holdings *holdings, struct shared *image, struct cache_key key)
{
    os_lock(&holdings->store->lock);
    image->key = key;
    os_unlock(&holdings->store->lock);
}

/* The kernels are the resolved script, less all that does not affect machine code. */
static struct cache_key key_of(const struct code_request *request)
{
    struct cache_key key;
    for (size_t half = 0; half < COUNT_OF(key.halves); half++) {
        uint64_t hash =
            hash_number(hash_number(hash_text(half, backend_stamp()), request->target.levels),
                        request->target.width);
        for (uint32_t i = 0; i < request->count; i++)
            hash = ir_hash(hash, request->kernels[i]);
        key.halves[half] = hash;
    }
    return key;
}

static kernel_function *const *load(struct holdings *holdings, struct cache_key key,
                                    const struct text *object, const char *symbol)
{
    struct store *store = holdings->store;
    struct shared *entry = hold_new_image(holdings, 0, 0);
    struct jit_object *loaded = NULL;
    os_lock(&store->lock);
    if (!store->jit)
        store->jit = jit_create();
    entry->kernels = store->jit ? jit_load(store->jit, object, symbol, &loaded) : NULL;
    if (entry->kernels) {
        entry->object = loaded;
        entry->key = key;
    }
    os_unlock(&store->lock);
    return entry->kernels;
}

kernel_function *const *hold_code(struct holdings *holdings, struct arena *scratch,
                                  const struct code_request *request, const char **complaint)
{
    const struct cache_key key = key_of(request);
    const struct shared *known = hold_known(holdings, key);
    if (known)
        return known->kernels;
    const struct unit unit = {.symbol = arena_format(scratch, "mote_%016llx%016llx",
                                                     (unsigned long long)key.halves[0],
                                                     (unsigned long long)key.halves[1]),
                              .kernels = request->kernels,
                              .kernel_count = request->count};
    struct text object = {0};
    if (request->cache_folder && cache_read(request->cache_folder, key, scratch, &object)) {
        kernel_function *const *kernels = load(holdings, key, &object, unit.symbol);
        if (kernels)
            return kernels;
    }
    object = (struct text){0};
    *complaint = backend_emit(scratch, &request->target, &unit, 1, CODE_OBJECT, &object);
    if (*complaint)
        return NULL;
    if (request->cache_folder)
        cache_write(request->cache_folder, key, scratch, &object);
    *complaint = "this process may not load new code; compile ahead of time";
    return load(holdings, key, &object, unit.symbol);
}
