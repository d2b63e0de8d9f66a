#include "compiler/image/asset_budget.h"

#include <inttypes.h>

static const struct limit {
    uint64_t units, unit_size;
    const char *unit, *noun, *plural, *advice;
} limits[ASSET_RESOURCES] = {
    [IMAGE_BYTES] = {512, 1 << 20, "MiB", "image", "images", "use fewer or smaller images"},
    [IMAGE_OPERATIONS] = {128, 1000000000, "billion operations", "image", "images",
                          "use fewer pixels or frames, or simpler code"},
    [MESH_BYTES] = {256, 1 << 20, "MiB", "mesh", "meshes", "use fewer or simpler meshes"},
    [MESH_OPERATIONS] = {16, 1000000000, "billion operations", "mesh", "meshes",
                         "use fewer quads or patches, or simpler code"},
};

static uint64_t limit_of(enum asset_resource resource)
{
    return limits[resource].units * limits[resource].unit_size;
}

uint64_t budget_left(const struct asset_budget *budget, enum asset_resource resource)
{
    const uint64_t spent = budget->accounts[resource].spent;
    return spent < limit_of(resource) ? limit_of(resource) - spent : 0;
}

void budget_spend(struct asset_budget *budget, enum asset_resource resource, struct expense expense)
{
    struct asset_account *account = &budget->accounts[resource];
    account->spent += expense.amount;
    if (expense.amount > account->largest.amount)
        account->largest = expense;
}

void budget_exhaust(struct asset_budget *budget, enum asset_resource resource)
{
    budget->accounts[resource].spent = limit_of(resource);
    budget->accounts[resource].has_blamed = true;
}

const char *budget_limit_text(struct arena *arena, enum asset_resource resource)
{
    return arena_format(arena, "%" PRIu64 " %s", limits[resource].units, limits[resource].unit);
}

/* To a tenth of a unit, rounded up so that an excess never reads as the limit itself. */
static const char *amount_text(struct arena *arena, enum asset_resource resource, uint64_t amount,
                               bool is_partial)
{
    const uint64_t size = limits[resource].unit_size;
    const uint64_t tenths = amount / size * 10 + (amount % size * 10 + size - 1) / size;
    const bool shows_tenths = tenths % 10 != 0 && amount / size < 1000;
    const char *fraction = shows_tenths ? arena_format(arena, ".%d", (int)(tenths % 10)) : "";
    return arena_format(arena, "%s %" PRIu64 "%s %s", is_partial ? "at least" : "about",
                        tenths / 10, fraction, limits[resource].unit);
}

bool budget_allows(struct asset_budget *budget, enum asset_resource resource,
                   struct expense expense, struct diagnostics *diagnostics)
{
    if (expense.amount <= budget_left(budget, resource))
        return true;
    struct asset_account *account = &budget->accounts[resource];
    const bool is_alone = expense.amount > limit_of(resource);
    if (!is_alone && account->has_blamed)
        return false;
    struct arena *arena = diagnostics->arena;
    const struct expense *blamed =
        is_alone || expense.amount > account->largest.amount ? &expense : &account->largest;
    const char *taken = amount_text(arena, resource, blamed->amount, blamed->is_partial);
    if (!is_alone)
        taken = arena_format(arena, "%s, and the system's %s together %s", taken,
                             limits[resource].plural,
                             amount_text(arena, resource, account->spent + expense.amount, true));
    account->has_blamed |= !is_alone;
    report(diagnostics, blamed->where, ERROR_ASSET_EXCESS, limits[resource].noun, blamed->name,
           taken, budget_limit_text(arena, resource));
    hint(diagnostics, "%s", limits[resource].advice);
    return false;
}
