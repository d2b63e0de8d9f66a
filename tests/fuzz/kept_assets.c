/* Lets all of a test program's libraries share their costly images and meshes, which would
 * otherwise be computed anew for each variant of a script. An edited block has another key, and so
 * is still run. The linker puts these functions in front of the store's own: see KEEP_ASSETS in
 * tests.am. */
#include "tests/fuzz/kept_assets.h"

#include "compiler/image/asset_store.h"

enum { MOST_KEPT = 128, LEAST_OPERATIONS = 1 << 22 };

struct stored_asset *__real_asset_store_find(struct asset_store *store, uint64_t key);
struct stored_asset *__wrap_asset_store_find(struct asset_store *store, uint64_t key);
void __real_stored_asset_publish(struct stored_asset *asset, uint64_t key);
void __wrap_stored_asset_publish(struct stored_asset *asset, uint64_t key);

static struct stored_asset *kept[MOST_KEPT];
static size_t next;

struct stored_asset *__wrap_asset_store_find(struct asset_store *store, uint64_t key)
{
    for (size_t i = 0; i < MOST_KEPT; i++)
        if (kept[i] && kept[i]->key == key)
            return __real_asset_store_find(kept[i]->store, key);
    return __real_asset_store_find(store, key);
}

void __wrap_stored_asset_publish(struct stored_asset *asset, uint64_t key)
{
    __real_stored_asset_publish(asset, key);
    if (asset->operations < LEAST_OPERATIONS)
        return;
    stored_asset_release(kept[next]);
    kept[next] = __real_asset_store_find(asset->store, key);
    next = (next + 1) % MOST_KEPT;
}

int release_kept_assets(void **state)
{
    (void)state;
    for (size_t i = 0; i < MOST_KEPT; i++) {
        stored_asset_release(kept[i]);
        kept[i] = NULL;
    }
    return 0;
}
