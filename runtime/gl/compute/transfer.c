#include "runtime/gl/compute/transfer.h"

#include "runtime/gl/compute/pages.h"

enum { WORD_BITS = 32 };

static size_t result_bytes(const struct gpu_layer *layer)
{
    return (RESULT_FIXED_COUNT + layer->base.layer->result_count) * sizeof(scalar);
}

/* The part of a page that holds slots before `end`. */
static struct gpu_view used_part(const struct gpu_layer *layer, uint32_t page, uint32_t end)
{
    const uint32_t tiles = at_most(tiles_for(end) - page * layer->page_tiles, layer->page_tiles);
    return part_of(view_of(*page_at(layer, page)), 0, tiles * tile_bytes(layer->base.layer));
}

/* ---- To the host --------------------------------------------------------------------------- */

/* Adds the tile's live particles to the `count` in the columns, and gives the new count. */
static uint32_t unpack_tile(const scalar *tile, const uint32_t *live, uint32_t column_count,
                            const struct stored_particles *stored, uint32_t count)
{
    uint32_t end = count;
    for (size_t column = 0; column < column_count; column++) {
        scalar *to = stored->columns.start + column * stored->columns.stride;
        end = count;
        for (size_t slot = 0; slot < TILE && end < stored->count; slot++)
            if (live[slot / WORD_BITS] >> slot % WORD_BITS & 1)
                to[end++] = tile[column * TILE + slot];
    }
    return end;
}

static bool read_columns(struct gpu_layer *layer, const struct stored_particles *stored)
{
    struct gpu_device *device = layer->system->device;
    const uint32_t column_count = layer->base.layer->column_count;
    const size_t live_words = (size_t)tiles_for(layer->tail) * TILE_WORDS;
    uint32_t *live = reserve_staging(device, live_words, sizeof *live), count = 0;
    if (!live)
        return false;
    gpu_read(&device->driver, part_of(view_of(layer->live), 0, word_bytes(live_words)), live);
    for (uint32_t page = 0; page < pages_for(layer, layer->tail); page++) {
        const struct gpu_view used = used_part(layer, page, layer->tail);
        const scalar *words = gpu_map(&device->driver, used, false);
        if (!words)
            return false;
        for (size_t at = 0; word_bytes(at) < used.size; at += (size_t)column_count * TILE) {
            count = unpack_tile(words + at, live, column_count, stored, count);
            live += TILE_WORDS;
        }
        if (!gpu_unmap(&device->driver))
            return false;
    }
    return true;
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
    const size_t budget = account->budget;
    account->budget = SIZE_MAX;
    const bool has_room = host->ops->reinstate(host, &stored);
    account->budget = budget;
    memcpy(host->results, layer->results, result_bytes(layer));
    return has_room && (!stored.count || read_columns(layer, &stored));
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
    layer->base.unreported = layer->unreported_slots = 0;
    memcpy(layer->results, layer->host->results, result_bytes(layer));
}

static bool write_columns(struct gpu_layer *layer, const struct stored_particles *stored)
{
    struct gpu_driver *driver = &layer->system->device->driver;
    for (uint32_t page = 0, first = 0; page < pages_for(layer, stored->count); page++) {
        scalar *to = gpu_map(driver, used_part(layer, page, stored->count), true);
        if (!to)
            return false;
        for (uint32_t i = 0; i < layer->page_tiles && first < stored->count; i++, first += TILE)
            for (size_t column = 0; column < layer->base.layer->column_count; column++, to += TILE)
                memcpy(to, stored->columns.start + column * stored->columns.stride + first,
                       at_most(stored->count - first, TILE) * sizeof *to);
        if (!gpu_unmap(driver))
            return false;
    }
    return true;
}

static bool write_live_bits(struct gpu_layer *layer, uint32_t count)
{
    struct gpu_device *device = layer->system->device;
    const size_t full_words = count / WORD_BITS, size = (count + WORD_BITS - 1) / WORD_BITS;
    uint32_t *live = reserve_staging(device, size, sizeof *live);
    if (!live)
        return false;
    memset(live, UINT8_MAX, full_words * sizeof *live);
    live[full_words] = (1U << count % WORD_BITS) - 1;
    gpu_clear(&device->driver, view_of(layer->live));
    gpu_write(&device->driver, part_of(view_of(layer->live), 0, word_bytes(size)), live);
    return true;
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
        .quota = description->quota,
        .column_count = description->column_count,
        .page_tiles = layer->page_tiles,
        .results_at = layer->results_at,
        .result_count = RESULT_FIXED_COUNT + description->result_count,
        .snapshot_size = description->snapshot_size};
    gpu_write(driver, control_of(layer), &control);
    return gpu_grow_pool(layer, tiles_for(stored.count)) && write_columns(layer, &stored) &&
           write_live_bits(layer, stored.count);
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
