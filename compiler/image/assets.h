/* What making images and making meshes share: one system's hold on the store, and its budget. */
#pragma once

#include "base/table.h"
#include "compiler/image/asset_budget.h"
#include "compiler/image/asset_store.h"
#include "compiler/workspace/compilation.h"

typedef ARRAY(struct stored_asset *) stored_asset_array;

/* Serves one system, whose limits it counts towards. The driver sets the first six members. */
struct asset_maker {
    struct asset_store *store;
    const struct backend *backend;   /* runs blocks */
    mote_decode_image *decode_image; /* may be null */
    mote_decode_mesh *decode_mesh;   /* likewise */
    stored_asset_array *references;  /* in the lasting arena, for the version to release */
    bool
        skips_pixels; /* image blocks are checked, but come out grey, as only problems are wanted */

    struct table images, meshes; /* by their labels */
    uint32_t depth;              /* of image blocks that sample blocks */
    struct asset_budget budget;
};

/* Tells apart the meanings that one name has in scripts from different folders. */
const char *asset_label(struct arena *arena, const struct word *name);

/* Where to keep a reference that is about to be taken, so that running out of memory cannot leak
 * it. Valid until the next is asked for. */
struct stored_asset **place_for_reference(struct compilation *compilation);
void drop_last_reference(struct compilation *compilation);

/* Both take a reference for the system. The first gives null if there is no such asset. */
const struct stored_asset *find_stored(struct compilation *compilation, uint64_t key);
struct stored_asset *add_stored(struct compilation *compilation, size_t size);

/* Whether the system held the asset that was referenced last already, under another name. */
bool was_held(const struct compilation *compilation, const struct stored_asset *stored);

/* False, after an error, if the system's budget has not that much left. */
bool can_afford(struct compilation *compilation, enum asset_resource resource,
                struct expense expense);
