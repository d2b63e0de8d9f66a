/* A layer's pool on the GPU, as shaders/tiles.glsl describes it. */
#pragma once

#include "runtime/gl/compute/gpu.h"

static inline uint32_t tiles_for(uint64_t slots)
{
    return (uint32_t)((slots + TILE - 1) / TILE);
}

static inline uint64_t tile_bytes(const struct layer_description *layer)
{
    return word_bytes((uint64_t)layer->column_count * TILE);
}

static inline uint32_t slot_capacity(const struct gpu_layer *layer)
{
    return layer->tile_count * TILE;
}

/* No slot past this one can be in use. */
static inline uint32_t most_slots(const struct gpu_layer *layer)
{
    return at_most((uint64_t)layer->tail + layer->unreported_slots, slot_capacity(layer));
}

static inline uint32_t pages_for(const struct gpu_layer *layer, uint32_t slots)
{
    return (tiles_for(slots) + layer->page_tiles - 1) / layer->page_tiles;
}

static inline struct gpu_buffer *page_at(const struct gpu_layer *layer, uint32_t page)
{
    return (struct gpu_buffer *)layer->pages.start + page;
}

static inline void choose_page(struct gpu_dispatch *dispatch, const struct gpu_layer *layer,
                               uint32_t page)
{
    dispatch->views[BIND_PAGE] = view_of(*page_at(layer, page));
    dispatch->given.page_tile = page * layer->page_tiles;
}

/* The host's choice, or else the usual, within the driver's limit. */
static inline uint32_t page_bytes(const struct gpu_driver *driver, uint32_t usual)
{
    return at_most(driver->desc.page_size ? driver->desc.page_size : usual,
                   (uint32_t)driver->largest_buffer);
}

uint32_t gpu_tiles_in_page(const struct gpu_driver *driver, const struct layer_description *layer);

/* Bytes that a pool takes once it has had room for that many particles. */
uint64_t gpu_pool_bytes(const struct layer_description *layer, uint32_t particles);

/* Grows the pool for that many particles, as far as the budget lets it. False on failure. */
bool gpu_make_room(struct gpu_layer *layer, uint32_t particles);
/* The same, but exactly, and whatever the budget. */
bool gpu_grow_pool(struct gpu_layer *layer, uint32_t tile_count);
void gpu_free_pool(struct gpu_layer *layer);

/* Runs the program once for each page that may be in use. It takes the dispatch's indirect command,
 * or with none, one for the tiles in use. */
void gpu_run_on_pages(const struct gpu_layer *layer, const struct gpu_program *program,
                      struct gpu_dispatch *dispatch);

/* Fills SCRATCH_RANKS, which may then be another buffer. */
bool gpu_reserve_ranks(const struct gpu_layer *layer);
void gpu_rank(const struct gpu_layer *layer);

/* Call the first before a plan that may decide to compact, and the second after the plan. No
 * particle moves unless the plan so decided. */
bool gpu_prepare_compaction(const struct gpu_layer *layer);
void gpu_compact(const struct gpu_layer *layer);
