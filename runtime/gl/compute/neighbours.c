#include "runtime/gl/compute/neighbours.h"

#include "base/bits.h"
#include "runtime/gl/compute/kernels.h"
#include "runtime/gl/compute/scan.h"

/* The layout of the plain grid and its shifted copy, for the most particles that there can be. */
struct grid_room {
    uint32_t most, cell_bits;
    uint64_t copy_words; /* of one copy's cells */
    uint64_t record_words, field_words;
};

static struct grid_room room_of(const struct gpu_layer *layer)
{
    const uint32_t most = most_particles(&layer->base), size = layer->base.layer->snapshot_size;
    const uint64_t cells = (uint64_t)CELLS_PER_PARTICLE * most;
    const uint32_t bits = highest_bit((cells > FEWEST_CELLS ? cells : FEWEST_CELLS) - 1) + 1;
    const uint64_t copy_size = word_bytes(scanned_words((UINT64_C(1) << bits) + ROW_CELLS));
    return (struct grid_room){
        most, bits, gpu_aligned(&layer->system->device->driver, copy_size) / sizeof(scalar),
        2 * ((uint64_t)most + 1) * size, (uint64_t)most * (size + 1)};
}

bool gpu_reserve_grid(const struct gpu_layer *layer)
{
    struct gpu_device *device = layer->system->device;
    const struct grid_room room = room_of(layer);
    return reserve_scratch(device, SCRATCH_NEIGHBOURS, room.record_words) &&
           reserve_scratch(device, SCRATCH_CELLS, 2 * room.copy_words) &&
           reserve_scratch(device, SCRATCH_FIELDS, room.field_words) &&
           reserve_scratch(device, SCRATCH_PLACES, room.most) &&
           gpu_reserve_sort(device, room.most);
}

void gpu_offer_grid(const struct gpu_layer *layer, struct gpu_dispatch *dispatch)
{
    const struct gpu_device *device = layer->system->device;
    dispatch->views[BIND_CELLS] = scratch_view(device, SCRATCH_CELLS);
    dispatch->views[BIND_NEIGHBOURS] = scratch_view(device, SCRATCH_NEIGHBOURS);
    dispatch->views[BIND_SLOTS] = scratch_view(device, SCRATCH_PLACES);
}

static void sort_into_cells(struct gpu_device *device, const struct grid_room *room,
                            struct gpu_dispatch dispatch, bool is_shifted)
{
    const uint64_t cells = UINT64_C(1) << room->cell_bits, size = word_bytes(room->copy_words);
    dispatch.given.is_shifted = is_shifted;
    dispatch.views[BIND_CELLS] = part_of(dispatch.views[BIND_CELLS], is_shifted ? size : 0, size);
    dispatch.views[BIND_ENTRIES] = scratch_view(device, SCRATCH_ENTRIES);
    dispatch.groups = groups_over(cells);
    run_gpu_pass(device, PASS_CLEAR_CELLS, &dispatch);
    dispatch.groups = groups_over(room->most);
    run_gpu_pass(device, PASS_COUNT_INTO_CELLS, &dispatch);
    gpu_scan(device, dispatch.views[BIND_CELLS], cells);
    gpu_sort(device, room->most, room->cell_bits);
    dispatch.views[BIND_ENTRIES] = scratch_view(device, SCRATCH_ENTRIES);
    run_gpu_pass(device, PASS_WRITE_NEIGHBOURS, &dispatch);
}

void gpu_build_grid(const struct gpu_layer *layer)
{
    struct gpu_device *device = layer->system->device;
    const struct layer_description *description = layer->base.layer;
    const struct grid_room room = room_of(layer);
    if (!gpu_reserve_grid(layer))
        return;
    const struct gpu_view fields = scratch_view(device, SCRATCH_FIELDS);
    gpu_run_kernel(
        layer, &layer->system->kernels[description->snapshot], room.most,
        &(struct gpu_dispatch){
            .given = {.field_stride = 1, .particle_stride = description->snapshot_size + 1},
            .views[BIND_FIELDS] = fields});
    struct gpu_dispatch dispatch = layer_dispatch(layer);
    gpu_offer_grid(layer, &dispatch);
    dispatch.views[BIND_FIELDS] = fields;
    dispatch.given.shifted_starts = (uint32_t)room.copy_words;
    dispatch.given.shifted_records = room.most + 1;
    run_gpu_pass(device, PASS_SHAPE_GRID, &dispatch);
    /* Only the GPU knows whether there was a crowd. Without one, the shifted copy is empty. */
    sort_into_cells(device, &room, dispatch, true);
    sort_into_cells(device, &room, dispatch, false);
}
