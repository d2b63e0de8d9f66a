#include "compiler/image/asset_store.h"

#include "base/os.h"

/* Assets that nothing uses are kept a while, since the next system is likely to want them. */
enum { MAX_IDLE_ASSETS = 8 };

struct asset_store {
    mote_allocator allocator;
    os_mutex lock;               /* for all below, and for each asset's key and references */
    struct stored_asset *assets; /* the newest first */
    bool is_destroyed;           /* it lasts only until its last asset is released */
};

struct asset_store *asset_store_create(const mote_allocator *allocator)
{
    struct asset_store *store = memory_zeroed(allocator, sizeof *store);
    if (store)
        *store = (struct asset_store){.allocator = *allocator, .lock = OS_MUTEX_INIT};
    return store;
}

static void sweep_and_unlock(struct asset_store *store)
{
    unsigned idle = 0;
    for (struct stored_asset **link = &store->assets; *link;) {
        struct stored_asset *asset = *link;
        if (asset->references > 0 ||
            (asset->is_published && !store->is_destroyed && ++idle <= MAX_IDLE_ASSETS)) {
            link = &asset->next;
            continue;
        }
        *link = asset->next;
        code_release(asset->code);
        memory_free(&store->allocator, asset);
    }
    const bool is_unused = store->is_destroyed && !store->assets;
    os_unlock(&store->lock);
    if (is_unused) {
        os_mutex_destroy(&store->lock);
        memory_free(&store->allocator, store);
    }
}

void asset_store_destroy(struct asset_store *store)
{
    if (!store)
        return;
    os_lock(&store->lock);
    store->is_destroyed = true;
    sweep_and_unlock(store);
}

struct stored_asset *asset_store_find(struct asset_store *store, uint64_t key)
{
    os_lock(&store->lock);
    struct stored_asset *asset = store->assets;
    while (asset && !(asset->is_published && asset->key == key))
        asset = asset->next;
    if (asset)
        asset->references++;
    os_unlock(&store->lock);
    return asset;
}

struct stored_asset *asset_store_add(struct asset_store *store, size_t size)
{
    struct stored_asset *asset = memory_resize(&store->allocator, NULL, sizeof *asset + size);
    if (!asset)
        return NULL;
    os_lock(&store->lock);
    *asset = (struct stored_asset){store, store->assets, .references = 1, .size = size};
    store->assets = asset;
    os_unlock(&store->lock);
    return asset;
}

void stored_asset_publish(struct stored_asset *asset, uint64_t key)
{
    os_lock(&asset->store->lock);
    asset->key = key;
    asset->is_published = true;
    os_unlock(&asset->store->lock);
}

void stored_asset_release(struct stored_asset *asset)
{
    if (!asset)
        return;
    os_lock(&asset->store->lock);
    asset->references--;
    sweep_and_unlock(asset->store);
}
