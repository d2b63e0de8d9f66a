/* The memory and the work that one system's images and meshes may take, and which to blame for
 * more. */
#pragma once

#include "grammar/diagnostics.h"

enum asset_resource { IMAGE_BYTES, IMAGE_OPERATIONS, MESH_BYTES, MESH_OPERATIONS, ASSET_RESOURCES };

/* What one asset takes. */
struct expense {
    const char *name;
    struct location where;
    uint64_t amount;
    bool is_partial; /* the count stopped there, and the whole is more */
};

/* A zeroed one has spent nothing. */
struct asset_budget {
    struct asset_account {
        uint64_t spent;
        struct expense largest;
        bool has_blamed; /* an error has said that several together take too much */
    } accounts[ASSET_RESOURCES];
};

uint64_t budget_left(const struct asset_budget *budget, enum asset_resource resource);
void budget_spend(struct asset_budget *budget, enum asset_resource resource,
                  struct expense expense);

/* False, after an error, if there is not enough left. An asset that is too much by itself is
 * blamed. For what several take together only the largest so far is, and only once. */
bool budget_allows(struct asset_budget *budget, enum asset_resource resource,
                   struct expense expense, struct diagnostics *diagnostics);

/* Leaves nothing, so that the assets after one that used it all fail without being blamed. */
void budget_exhaust(struct asset_budget *budget, enum asset_resource resource);

/* Such as "512 MiB". */
const char *budget_limit_text(struct arena *arena, enum asset_resource resource);
