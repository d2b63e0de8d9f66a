#include "runtime/gl/compute/transfer.h"

#include "runtime/gl/compute/pages.h"

enum { WORD_BITS = 32 };

static size_t result_bytes(const struct gpu_layer *layer)
{
    return (RESULT_FIXED_COUNT + layer->base.layer->result_count) * sizeof(scalar);
}

/* Tiles that lie together in one page, and are moved together. */
struct tile_run {
    uint32_t first, count;
    struct gpu_view columns, live;
    scalar *words; /* room for the columns, and after them the live bits */
};

/* The run that starts at `first`, among those that hold `slots`. False past the last, or on
 * failure. */
static bool find_run(struct tile_run *run, const struct gpu_layer *layer, uint32_t first,
                     uint32_t slots)
{
    const uint64_t each = tile_bytes(layer->base.layer), live_each = word_bytes(TILE_WORDS);
    const uint32_t within = first % layer->page_tiles, most = (uint32_t)(MAILBOX_SIZE / each);
    const uint32_t count =
        at_most(at_most(tiles_for(slots) - first, layer->page_tiles - within), most ? most : 1);
    if (!count || layer->system->device->driver.failure)
        return false;
    *run = (struct tile_run){
        first, count,
        part_of(view_of(*page_at(layer, first / layer->page_tiles)), within * each, count * each),
        part_of(view_of(layer->live), first * live_each, count * live_each),
        reserve_staging(layer->system->device, count, (size_t)(each + live_each))};
    return run->words != NULL;
}

static scalar *live_bits_of(const struct tile_run *run)
{
    return run->words + run->columns.size / sizeof(scalar);
}

/* ---- To the host --------------------------------------------------------------------------- */

/* Adds the tile's live particles to the `count` in the columns, and gives the new count. */
static uint32_t unpack_tile(const scalar *tile, const scalar *live, uint32_t column_count,
                            const struct stored_particles *stored, uint32_t count)
{
    uint32_t end = count;
    for (size_t column = 0; column < column_count; column++) {
        scalar *to = stored->columns.start + column * stored->columns.stride;
        end = count;
        for (size_t slot = 0; slot < TILE && end < stored->count; slot++)
            if (live[slot / WORD_BITS].bits >> slot % WORD_BITS & 1)
                to[end++] = tile[column * TILE + slot];
    }
    return end;
}

static void read_columns(const struct gpu_layer *layer, const struct stored_particles *stored)
{
    struct gpu_driver *driver = &layer->system->device->driver;
    const uint32_t column_count = layer->base.layer->column_count;
    uint32_t count = 0;
    for (struct tile_run run = {0};
         count < stored->count && find_run(&run, layer, run.first + run.count, layer->tail);) {
        gpu_read(driver, run.columns, run.words);
        gpu_read(driver, run.live, live_bits_of(&run));
        for (size_t i = 0; i < run.count && !driver->failure; i++)
            count = unpack_tile(run.words + i * column_count * TILE,
                                live_bits_of(&run) + i * TILE_WORDS, column_count, stored, count);
    }
}

static bool download(struct gpu_layer *layer)
{
    struct account *account = layer->system->account;
    struct executor *host = layer->host;
    struct stored_particles stored = {.emitted = layer->base.emitted,
                                      .count = layer->base.count,
                                      .is_shuffled = layer->base.layer->is_unordered};
    gpu_read(&layer->system->device->driver, CONTROL_MEMBER(layer, crowded_steps),
             &stored.crowded_steps);
    /* The copy is gone by the next step, so the budget need not cover it. */
    const size_t budget = account_lift_budget(account);
    const bool has_room = host->ops->reinstate(host, &stored);
    account->budget = budget;
    memcpy(host->results, layer->results, result_bytes(layer));
    if (has_room)
        read_columns(layer, &stored);
    return has_room;
}

bool gpu_download(struct gpu_layer *layer)
{
    if (layer->whereabouts != ON_DEVICE)
        return true;
    struct gpu_driver *driver = &layer->system->device->driver;
    gpu_enter(driver);
    const bool has_all = download(layer) && !driver->failure;
    leave_system(layer->system);
    if (has_all)
        layer->whereabouts = ON_BOTH;
    else
        layer->host->ops->remove_all(layer->host);
    return has_all;
}

/* ---- To the GPU ---------------------------------------------------------------------------- */

void gpu_follow_host(struct gpu_layer *layer)
{
    layer->whereabouts = ON_HOST;
    layer->base.count = layer->tail = layer->host->count;
    layer->base.emitted = layer->host->emitted;
    set_unreported(layer, 0);
    memcpy(layer->results, layer->host->results, result_bytes(layer));
}

static void pack_tile(scalar *tile, scalar *live, uint32_t column_count,
                      const struct stored_particles *stored, uint32_t first)
{
    const uint32_t count = at_most(stored->count - first, TILE);
    for (size_t column = 0; column < column_count; column++)
        memcpy(tile + column * TILE,
               stored->columns.start + column * stored->columns.stride + first, word_bytes(count));
    for (uint32_t slot = 0; slot < count; slot++)
        live[slot / WORD_BITS].bits |= 1U << slot % WORD_BITS;
}

static void write_columns(const struct gpu_layer *layer, const struct stored_particles *stored)
{
    struct gpu_driver *driver = &layer->system->device->driver;
    const uint32_t column_count = layer->base.layer->column_count;
    gpu_clear(driver, view_of(layer->live));
    for (struct tile_run run = {0}; find_run(&run, layer, run.first + run.count, stored->count);) {
        memset(run.words, 0, (size_t)(run.columns.size + run.live.size));
        for (uint32_t i = 0; i < run.count; i++)
            pack_tile(run.words + (size_t)i * column_count * TILE,
                      live_bits_of(&run) + (size_t)i * TILE_WORDS, column_count, stored,
                      (run.first + i) * TILE);
        gpu_write(driver, run.columns, run.words);
        gpu_write(driver, run.live, live_bits_of(&run));
    }
}

static bool upload(struct gpu_layer *layer)
{
    struct gpu_driver *driver = &layer->system->device->driver;
    const struct layer_description *description = layer->base.layer;
    struct stored_particles stored;
    if (!layer->host->ops->keep_order(layer->host))
        return gpu_fail(driver, &out_of_memory);
    layer->host->ops->expose(layer->host, &stored);
    const struct layer_control control = {
        .count = stored.count,
        .tail = stored.count,
        .emitted = {(uint32_t)stored.emitted, (uint32_t)(stored.emitted >> WORD_BITS)},
        .promised = layer->promised,
        .crowded_steps = stored.crowded_steps,
        .tile_groups = {at_most(tiles_for(stored.count), layer->page_tiles), 1, 1},
        .dropped = {(uint32_t)layer->dropped, (uint32_t)(layer->dropped >> WORD_BITS)},
        .quota = description->quota,
        .column_count = description->column_count,
        .page_tiles = layer->page_tiles,
        .results_at = layer->results_at,
        .result_count = RESULT_FIXED_COUNT + description->result_count,
        .snapshot_size = description->snapshot_size};
    gpu_write(driver, control_of(layer), &control);
    if (gpu_grow_pool(layer, tiles_for(stored.count)))
        write_columns(layer, &stored);
    return !driver->failure;
}

bool gpu_upload(struct gpu_layer *layer)
{
    if (layer->whereabouts == ON_DEVICE)
        return true;
    if (layer->whereabouts == ON_HOST && !upload(layer))
        return false;
    layer->whereabouts = ON_DEVICE;
    layer->host->ops->remove_all(layer->host);
    layer->host->ops->end(layer->host);
    return true;
}
