#include "runtime/gl/compute/pages.h"

#include "runtime/gl/compute/scan.h"

/* A dispatch may have 65,535 work groups. */
enum { DEFAULT_PAGE_SIZE = 1 << 28, MOST_PAGE_TILES = 1 << 15 };

uint32_t gpu_tiles_in_page(const struct gpu_driver *driver, const struct layer_description *layer)
{
    const uint64_t size = page_bytes(driver, DEFAULT_PAGE_SIZE);
    return size < tile_bytes(layer) ? 1 : at_most(size / tile_bytes(layer), MOST_PAGE_TILES);
}

/* ---- Memory -------------------------------------------------------------------------------- */

/* Compacting copies every particle, so leave room for many steps of births. */
static uint32_t ample_tiles(uint32_t particles)
{
    return tiles_for((uint64_t)particles + particles / 2);
}

uint64_t gpu_pool_bytes(const struct layer_description *layer, uint32_t particles)
{
    return ample_tiles(particles) * tile_bytes(layer);
}

bool gpu_grow_pool(struct gpu_layer *layer, uint32_t tile_count)
{
    struct gpu_driver *driver = &layer->system->device->driver;
    struct account *account = layer->system->account;
    const uint64_t bytes = tile_bytes(layer->base.layer);
    if (!make_room(&account->allocator, &layer->pages, pages_for(layer, tile_count * TILE),
                   sizeof(struct gpu_buffer)))
        return gpu_fail(driver, &out_of_memory);
    if (!gpu_grow(driver, &layer->live, word_bytes((uint64_t)tile_count * TILE_WORDS),
                  BUFFER_TO_KEEP))
        return false;
    while (layer->tile_count < tile_count) {
        const uint32_t index = layer->tile_count / layer->page_tiles;
        const uint32_t first = index * layer->page_tiles;
        const uint32_t tiles = at_most(tile_count - first, layer->page_tiles);
        if (layer->tile_count == first)
            *page_at(layer, index) = (struct gpu_buffer){0};
        if (!gpu_grow(driver, page_at(layer, index), tiles * bytes, BUFFER_TO_KEEP))
            return false;
        atomic_fetch_add(&account->bytes, (size_t)((first + tiles - layer->tile_count) * bytes));
        layer->tile_count = first + tiles;
    }
    return true;
}

bool gpu_make_room(struct gpu_layer *layer, uint32_t particles)
{
    if (tiles_for((uint64_t)particles + particles / 4) <= layer->tile_count)
        return true;
    struct account *account = layer->system->account;
    const size_t held = atomic_load(&account->bytes);
    const uint64_t affordable =
        held < account->budget ? (account->budget - held) / tile_bytes(layer->base.layer) : 0;
    const uint32_t more = at_most(affordable, ample_tiles(particles) - layer->tile_count);
    return !more || gpu_grow_pool(layer, layer->tile_count + more);
}

void gpu_free_pool(struct gpu_layer *layer)
{
    struct gpu_driver *driver = &layer->system->device->driver;
    struct account *account = layer->system->account;
    for (uint32_t i = 0; i < pages_for(layer, slot_capacity(layer)); i++)
        gpu_free(driver, page_at(layer, i));
    gpu_free(driver, &layer->live);
    memory_free(&account->allocator, layer->pages.start);
    atomic_fetch_sub(&account->bytes, (size_t)(layer->tile_count * tile_bytes(layer->base.layer)));
}

/* ---- Passes -------------------------------------------------------------------------------- */

void gpu_run_on_pages(const struct gpu_layer *layer, const struct gpu_program *program,
                      struct gpu_dispatch *dispatch)
{
    if (!dispatch->indirect.name)
        dispatch->indirect = CONTROL_MEMBER(layer, tile_groups);
    for (uint32_t page = 0; page < pages_for(layer, most_slots(layer)); page++) {
        choose_page(dispatch, layer, page);
        gpu_dispatch(&layer->system->device->driver, program->name, program->parameters, dispatch);
    }
}

bool gpu_reserve_ranks(const struct gpu_layer *layer)
{
    return reserve_scratch(layer->system->device, SCRATCH_RANKS, scanned_words(layer->tile_count));
}

void gpu_rank(const struct gpu_layer *layer)
{
    struct gpu_device *device = layer->system->device;
    gpu_reserve_ranks(layer);
    struct gpu_dispatch dispatch = layer_dispatch(layer);
    dispatch.groups = groups_over(tiles_for(most_slots(layer)));
    run_gpu_pass(device, PASS_COUNT_TILES, &dispatch);
    gpu_scan(device, dispatch.views[BIND_RANKS], tiles_for(most_slots(layer)));
}

bool gpu_prepare_compaction(const struct gpu_layer *layer)
{
    const uint32_t tiles = at_most(tiles_for(most_particles(&layer->base)), layer->page_tiles);
    gpu_rank(layer);
    return reserve_scratch(layer->system->device, SCRATCH_SPARE_PAGE,
                           tiles * tile_bytes(layer->base.layer) / sizeof(scalar));
}

/* No particle moves to a later slot, so a page can be overwritten once it has been gathered. */
void gpu_compact(const struct gpu_layer *layer)
{
    struct gpu_device *device = layer->system->device;
    struct gpu_dispatch dispatch = layer_dispatch(layer);
    dispatch.indirect = CONTROL_MEMBER(layer, compaction_groups);
    dispatch.views[BIND_SPARE] = scratch_view(device, SCRATCH_SPARE_PAGE);
    const uint32_t most = at_most(most_particles(&layer->base), most_slots(layer));
    for (uint32_t to = 0; to < pages_for(layer, most); to++) {
        dispatch.given.first_tile = to * layer->page_tiles;
        for (uint32_t from = to; from < pages_for(layer, most_slots(layer)); from++) {
            choose_page(&dispatch, layer, from);
            run_gpu_pass(device, PASS_GATHER_SURVIVORS, &dispatch);
        }
        choose_page(&dispatch, layer, to);
        run_gpu_pass(device, PASS_RETURN_SURVIVORS, &dispatch);
    }
    gpu_run_on_pages(layer, &device->programs.passes[PASS_MARK_SURVIVORS], &dispatch);
}
