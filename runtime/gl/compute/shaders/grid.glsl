/* Builds the tables that `neighbours` searches, exactly as runtime/cpu/grid.c lays them out. Each
 * pass but the first and the last works on one of the two copies. */

layout(std430, binding = BIND_FIELDS) restrict readonly buffer Fields { uint fields[]; };
layout(std430, binding = BIND_ENTRIES) restrict buffer Entries {
    uint entry_count;
    uvec2 entries[];
};
layout(std430, binding = BIND_CELLS) restrict buffer Cells {
    uint cell_count;
    uint starts[];
};
layout(std430, binding = BIND_NEIGHBOURS) restrict writeonly buffer Neighbours {
    uint neighbours[];
};
layout(std430, binding = BIND_SLOTS) restrict writeonly buffer Slots { uint slots[]; };

void shape_grid()
{
    /* The steps as fractions of the table, and the shifts' strides, in parts of 2^32. */
    const uint STEP_Y = 0xc13fa9a9u, STEP_Z = 0x91e10da5u;
    const uvec3 STRIDES = uvec3(0x9e3779b9u, 0x6a09e667u, 0xbb67ae85u);
    if (!IS_FIRST)
        return;
    int bits = findMSB(max(CELLS_PER_PARTICLE * layer.count, FEWEST_CELLS) - 1u) + 1;
    float least = uintBitsToFloat(127u - 60u << 23), radius = greatest_extreme();
    precise float side = 1.001 * (radius > least ? radius : least);
    bool is_crowded = layer.crowded_steps > 0u;
    layer.arguments[ARGUMENT_GRID_SCALE] = floatBitsToUint(mote_divide(1.0, side));
    layer.arguments[ARGUMENT_GRID_MASK] = (1u << bits) - 1u;
    layer.arguments[ARGUMENT_GRID_STEP_Y] = STEP_Y >> 32 - bits;
    layer.arguments[ARGUMENT_GRID_STEP_Z] = STEP_Z >> 32 - bits;
    layer.arguments[ARGUMENT_GRID_COUNT] = layer.count;
    layer.arguments[ARGUMENT_GRID_RECORD_SIZE] = layer.snapshot_size;
    layer.arguments[ARGUMENT_GRID_FULLEST] = 0u;
    layer.arguments[ARGUMENT_SHIFTED_STARTS] = is_crowded ? given.shifted_starts : 0u;
    layer.arguments[ARGUMENT_SHIFTED_RECORDS] = is_crowded ? given.shifted_records : 0u;
    uvec3 shift = floatBitsToUint(vec3(layer.crowded_steps * STRIDES >> 8) * (1.0 / 16777216.0));
    for (uint i = 0u; i < 3u; i++)
        layer.arguments[ARGUMENT_SHIFT + i] = shift[i];
}

bool is_needed()
{
    return given.is_shifted == 0u || layer.crowded_steps > 0u;
}

void clear_cells()
{
    uint count = is_needed() ? layer.arguments[ARGUMENT_GRID_MASK] + 1u : 0u;
    FOR_EACH(i, count)
        starts[i] = 0u;
    if (!IS_FIRST)
        return;
    cell_count = count;
    entry_count = is_needed() ? layer.count : 0u;
}

uint field_of(uint rank, uint field)
{
    return fields[rank * (layer.snapshot_size + 1u) + field];
}

uint coordinate(uint rank, uint axis)
{
    const float REACH = 1073741824.0;
    float shift = uintBitsToFloat(given.is_shifted * layer.arguments[ARGUMENT_SHIFT + axis]);
    precise float scaled = uintBitsToFloat(field_of(rank, NEIGHBOUR_POSITION + axis)) *
                               uintBitsToFloat(layer.arguments[ARGUMENT_GRID_SCALE]) +
                           shift;
    return uint(int(floor(is_nan(scaled) ? -REACH : clamp(scaled, -REACH, REACH))));
}

void count_into_cells()
{
    uint fullest = 0u;
    FOR_EACH(rank, entry_count) {
        uint cube = coordinate(rank, 0u) +
                    coordinate(rank, 1u) * layer.arguments[ARGUMENT_GRID_STEP_Y] +
                    coordinate(rank, 2u) * layer.arguments[ARGUMENT_GRID_STEP_Z];
        uint cell = cube & cell_count - 1u;
        entries[rank] = uvec2(cell, rank);
        fullest = max(fullest, atomicAdd(starts[cell], 1u) + 1u);
    }
    if (given.is_shifted == 0u && fullest > layer.arguments[ARGUMENT_GRID_FULLEST])
        atomicMax(layer.arguments[ARGUMENT_GRID_FULLEST], fullest);
}

/* The cells have been scanned, and the entries sorted. A record of zeros follows the last. */
void write_neighbours()
{
    if (!is_needed())
        return;
    uint size = layer.snapshot_size, first = given.is_shifted * given.shifted_records;
    FOR_EACH(i, entry_count + 1u) {
        bool is_particle = i < entry_count;
        uint rank = is_particle ? entries[i].y : 0u;
        for (uint field = 0u; field < size; field++)
            neighbours[(first + i) * size + field] = is_particle ? field_of(rank, field) : 0u;
        if (is_particle && given.is_shifted == 0u)
            slots[i] = field_of(rank, size);
    }
    if (gl_GlobalInvocationID.x < ROW_CELLS)
        starts[cell_count + LANE] = entry_count + starts[LANE];
}

/* After the update. Its last result counts the searches that met the cap. */
void note_crowd()
{
    bool was_crowded = report_words[layer.results_at + layer.result_count - 1u] != 0u;
    if (IS_FIRST && layer.arguments[ARGUMENT_GRID_COUNT] > 0u)
        layer.crowded_steps = was_crowded ? layer.crowded_steps + 1u : 0u;
}
