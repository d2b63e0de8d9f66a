/* The role of an update, or of a handler that picks particles. */

layout(std430, binding = BIND_FIELDS) restrict readonly buffer Fields { uint fields[]; };
layout(std430, binding = BIND_CELLS) restrict readonly buffer Cells {
    uint cell_count;
    uint starts[];
};
layout(std430, binding = BIND_NEIGHBOURS) restrict readonly buffer Neighbours {
    uint neighbours[];
};

uint mote_argument(uint argument)
{
    return argument == ARGUMENT_FIRING ? given.firing : layer.arguments[argument];
}

uint mote_input(uint field) { return fields[field * given.field_stride + index]; }
uint mote_fetch_start(int cell) { return starts[cell]; }
uint mote_fetch_neighbour(int i) { return neighbours[i]; }

void finish_particle()
{
    if (!is_removed)
        return;
    atomicAnd(live[slot / 32u], ~bit_of(slot));
    atomicAdd(count_change, ~0u);
}

#ifdef IN_SLOT_ORDER
bool find_particle() { return find_live_particle(); }
#else
/* In the order of the grid's cells, lanes search the same records, and sums are as on the CPU. */
layout(std430, binding = BIND_SLOTS) restrict readonly buffer Slots { uint slots[]; };

uint particle_count() { return layer.arguments[ARGUMENT_GRID_COUNT]; }
uint tile_count() { return tiles_for(particle_count()); }

bool find_tile()
{
    tile = given.first_tile + GROUP;
    return tile < tile_count();
}

bool find_particle()
{
    index = tile * TILE + LANE;
    if (index >= particle_count())
        return false;
    slot = slots[index];
    return slot / TILE - given.page_tile < layer.page_tiles;
}
#endif
