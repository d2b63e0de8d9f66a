/* The memory and the work that one system's images may take, and which image to blame for more. */
#pragma once

#include "grammar/diagnostics.h"

enum image_resource { IMAGE_BYTES, IMAGE_OPERATIONS, IMAGE_RESOURCES };

/* What one image takes. */
struct expense {
    const char *name;
    struct location where;
    uint64_t amount;
    bool is_partial; /* the count stopped there, and the whole is more */
};

/* Unspent when zeroed. */
struct image_budget {
    struct image_account {
        uint64_t spent;
        struct expense largest;
        bool has_blamed; /* an image, for what several take together */
    } accounts[IMAGE_RESOURCES];
};

uint64_t budget_left(const struct image_budget *budget, enum image_resource resource);
void budget_spend(struct image_budget *budget, enum image_resource resource,
                  struct expense expense);

/* False, after an error, if there is not enough left. An image that is too much by itself is
 * blamed. For what several take together only the largest so far is, and only once. */
bool budget_allows(struct image_budget *budget, enum image_resource resource,
                   struct expense expense, struct diagnostics *diagnostics);

/* Leaves nothing, so that the images after one that used it all fail without being blamed. */
void budget_exhaust(struct image_budget *budget, enum image_resource resource);

/* Such as "512 MiB". */
const char *budget_limit_text(struct arena *arena, enum image_resource resource);
