/* The tables that `neighbours` searches.
 *
 * Space is cut into cubes as wide as the radius. Cube (x, y, z) falls in cell x + y * step_y +
 * z * step_z of a table that wraps round, so no bounds are needed and a stray particle costs
 * nothing. The steps are fractions of the table that keep near cubes apart and spread any shape
 * evenly. TABLE_GRID_RECORDS holds the particles by cell, and TABLE_GRID_STARTS where each cell
 * begins.
 */
#include "runtime/cpu/pass.h"

#include <math.h>

enum { FEWEST_CELLS = 256, CELLS_PER_PARTICLE = 4, ROW_CELLS = 3 };

struct grid {
    float scale;
    uint32_t size, step_y, step_z;
    uint32_t *starts;
    uint32_t *places; /* for each particle, its cell, and in the end its record */
    scalar *records;
};

static uint32_t coordinate(const struct grid *grid, scalar place)
{
    const float scaled = place.real * grid->scale;
    const float inside =
        scaled > -GRID_REACH ? (scaled < GRID_REACH ? scaled : GRID_REACH) : -GRID_REACH;
    const int32_t whole = (int32_t)inside;
    return (uint32_t)(whole - (inside < (float)whole));
}

static void sort_into_cells(const struct grid *grid, struct planes fields, size_t field_count,
                            uint32_t count)
{
    const scalar *x = fields.start + NEIGHBOUR_POSITION * fields.stride;
    memset(grid->starts, 0, grid->size * sizeof *grid->starts);
    for (size_t i = 0; i < count; i++) {
        const uint32_t cube = coordinate(grid, x[i]) +
                              coordinate(grid, x[fields.stride + i]) * grid->step_y +
                              coordinate(grid, x[2 * fields.stride + i]) * grid->step_z;
        grid->places[i] = cube & (grid->size - 1);
        grid->starts[grid->places[i]]++;
    }
    for (uint32_t i = 1; i < grid->size; i++)
        grid->starts[i] += grid->starts[i - 1];
    for (size_t i = count; i-- > 0;) {
        grid->places[i] = --grid->starts[grid->places[i]];
        scalar *record = grid->records + grid->places[i] * field_count;
        for (size_t k = 0; k < field_count; k++)
            record[k] = fields.start[k * fields.stride + i];
    }
    for (uint32_t i = 0; i < ROW_CELLS; i++)
        grid->starts[grid->size + i] = count + grid->starts[i];
    memset(grid->records + count * field_count, 0, field_count * sizeof(scalar));
}

static bool allocate(struct simulation *simulation, struct grid *grid, size_t field_count,
                     size_t count)
{
    grid->size = FEWEST_CELLS;
    while (grid->size < CELLS_PER_PARTICLE * count)
        grid->size *= 2;
    grid->step_y = (uint32_t)(grid->size * 0.7548776662466927);
    grid->step_z = (uint32_t)(grid->size * 0.5698402909980532);
    const size_t record_scalars = (count + 1) * field_count;
    grid->records =
        buffer_reserve(simulation->account, &simulation->grid,
                       (record_scalars + count + grid->size + ROW_CELLS) * sizeof(scalar));
    if (!grid->records)
        return false;
    grid->places = &grid->records[record_scalars].bits;
    grid->starts = grid->places + count;
    return true;
}

const uint32_t *build_grid(struct simulation *simulation, uint32_t layer,
                           struct kernel_call *update)
{
    static const scalar empty[1 + ROW_CELLS] = {{0}};
    const struct layer_description *description = &simulation->description->layers[layer];
    const uint32_t count = simulation->layers[layer].pool.count;
    const struct planes fields = scratch_planes(simulation, description->snapshot_size, count);
    struct grid grid;
    memset(update->arguments, 0, sizeof update->arguments);
    simulation->tables[TABLE_GRID_STARTS] = simulation->tables[TABLE_GRID_RECORDS] = empty;
    if (!fields.start || !allocate(simulation, &grid, description->snapshot_size, count)) {
        account_drop(simulation->account, 1);
        return NULL;
    }
    struct kernel_call call;
    prepare_call(&call, simulation, &simulation->layers[layer], description->snapshot);
    call.outputs = fields;
    /* A little wider than the radius, so that rounding hides nobody. */
    grid.scale = 1 / (1.001F * fmaxf(run_survey(simulation, layer, &call).most, 0x1p-60F));
    sort_into_cells(&grid, fields, description->snapshot_size, count);

    simulation->tables[TABLE_GRID_STARTS] = (const scalar *)grid.starts;
    simulation->tables[TABLE_GRID_RECORDS] = grid.records;
    update->arguments[ARGUMENT_GRID_SCALE].real = grid.scale;
    update->arguments[ARGUMENT_GRID_MASK].bits = grid.size - 1;
    update->arguments[ARGUMENT_GRID_STEP_Y].bits = grid.step_y;
    update->arguments[ARGUMENT_GRID_STEP_Z].bits = grid.step_z;
    update->arguments[ARGUMENT_GRID_COUNT].bits = count;
    update->arguments[ARGUMENT_GRID_RECORD_SIZE].bits = description->snapshot_size;
    return grid.places;
}

static uint32_t mark_in_place(uint8_t *marks, const uint8_t *by_cell, const uint32_t *places,
                              uint32_t count)
{
    uint32_t marked = 0;
    memset(marks, 0, (count + 7) / 8);
    for (uint32_t i = 0; i < count; i++) {
        if (!(by_cell[places[i] / 8] >> places[i] % 8 & 1))
            continue;
        marks[i / 8] |= 1U << i % 8;
        marked = i / 8 * 8 + 8;
    }
    return marked;
}

bool run_by_cell(struct simulation *simulation, const struct layer_description *layer,
                 struct kernel_call *call, const uint32_t *places)
{
    const struct planes columns = call->columns;
    const struct planes copy = scratch_planes(simulation, layer->column_count + 1, call->count);
    uint8_t *marks = call->dead;
    if (!copy.start)
        return false;
    for (size_t c = 0; c < layer->column_count; c++)
        for (size_t i = 0; i < call->count; i++)
            copy.start[c * copy.stride + places[i]] = columns.start[c * columns.stride + i];
    call->columns = copy;
    call->dead = (uint8_t *)(copy.start + layer->column_count * copy.stride);
    run_pass(simulation, layer, call);
    for (size_t c = 0; c < layer->column_count; c++)
        for (size_t i = 0; i < call->count; i++)
            columns.start[c * columns.stride + i] = copy.start[c * copy.stride + places[i]];
    if (call->marked)
        call->marked = mark_in_place(marks, call->dead, places, call->count);
    return true;
}
