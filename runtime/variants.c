/* Running the leanest variant of a system that its switches allow. */
#include "runtime/simulation.h"

static bool is_allowed(const struct description *variant, const scalar *state)
{
    for (uint32_t i = 0; i < variant->omitted_count; i++)
        if (state[variant->omitted[i]].bits != SWITCH_OFF)
            return false;
    return true;
}

/* A leaner variant has no column for what its omitted parts did, so it waits for the particles that
 * they may have touched to die. */
static bool are_all_untouched(const struct simulation *simulation)
{
    for (uint32_t i = 0; i < simulation->description->layer_count; i++) {
        const struct layer *layer = &simulation->layers[i];
        if (!layer->pool.count)
            continue;
        const struct planes columns = pool_columns(&layer->pool, 0);
        const scalar *ids =
            columns.start + simulation->description->layers[i].id_column * columns.stride;
        for (size_t k = 0; k < layer->pool.count; k++)
            if ((uint32_t)layer->emitted - ids[k].bits > layer->emitted - layer->emitted_at_switch)
                return false;
    }
    return true;
}

/* If memory runs out, the effect goes on as it was, and the next step tries again. */
static void change_to(struct simulation *simulation, const struct description *variant)
{
    struct account *account = simulation->account;
    const size_t budget = account->budget;
    const size_t size = variant->layer_count * sizeof *simulation->layers;
    struct simulation old = *simulation;
    account->budget = SIZE_MAX;
    old.layers = account_resize(account, NULL, 0, size);
    if (old.layers) {
        memcpy(old.layers, simulation->layers, size);
        simulation->description = variant;
        bool is_carried = true;
        for (uint32_t i = 0; i < variant->layer_count; i++) {
            simulation->layers[i].pool = empty_pool(&variant->layers[i]);
            is_carried = is_carried && carry_particles(simulation, i, &old, i);
        }
        for (uint32_t i = 0; i < variant->layer_count; i++)
            pool_free(is_carried ? &old.layers[i].pool : &simulation->layers[i].pool, account);
        if (!is_carried) {
            memcpy(simulation->layers, old.layers, size);
            simulation->description = old.description;
            account->was_refused = true;
        }
        account_free(account, old.layers, size);
    }
    account->budget = budget;
}

void choose_variant(struct simulation *simulation)
{
    const struct description *wanted = simulation->version->description;
    while (!is_allowed(wanted, simulation->state))
        wanted = wanted->fuller;
    if (wanted != simulation->wanted_variant) {
        simulation->wanted_variant = wanted;
        for (uint32_t i = 0; i < wanted->layer_count; i++)
            simulation->layers[i].emitted_at_switch = simulation->layers[i].emitted;
    }
    if (wanted != simulation->description &&
        (wanted->omitted_count < simulation->description->omitted_count ||
         are_all_untouched(simulation)))
        change_to(simulation, wanted);
}
