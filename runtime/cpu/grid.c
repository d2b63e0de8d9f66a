/* Space is cut into cubes as wide as the radius. Cube (x, y, z) falls in cell x + y * step_y +
 * z * step_z of a table that wraps round, so no bounds are needed and a stray particle costs
 * nothing. The steps are fractions of the table that keep near cubes apart and spread any shape
 * evenly. TABLE_GRID_RECORDS holds the particles by cell, and TABLE_GRID_STARTS where each cell
 * begins.
 *
 * A crowded search sees a share of its neighbours that depends on how many particles its cubes
 * hold, and so on where their walls stand. A flock's two edges would push unequally. So while there
 * is a crowd, both tables hold a second copy for such searches, whose walls move at each step.
 */
#include "runtime/cpu/grid.h"

struct grid {
    float scale;
    uint32_t size, step_y, step_z;
    uint32_t count, fullest;
    /* Where the second copies begin; 0 if there are none. */
    uint32_t shifted_starts, shifted_records;
    float shift[3];
    uint32_t *starts;
    uint32_t *places; /* for each particle, the index of its record; while sorting, of its cell */
    scalar records[];
};

static uint32_t coordinate(float scale, scalar place, float shift)
{
    const float scaled = place.real * scale + shift;
    const float inside =
        scaled > -GRID_REACH ? (scaled < GRID_REACH ? scaled : GRID_REACH) : -GRID_REACH;
    const int32_t whole = (int32_t)inside;
    return (uint32_t)(whole - (inside < (float)whole));
}

/* Leaves each particle's cell in `places`, and each cell's end in `starts`. */
static void count_into_cells(struct grid *grid, uint32_t *starts, struct planes fields,
                             const float shift[3])
{
    /* A copy, which the compiler knows that the stores cannot change. */
    const struct grid shape = *grid;
    const scalar *x = fields.start + NEIGHBOUR_POSITION * fields.stride;
    uint32_t fullest = 0;
    memset(starts, 0, shape.size * sizeof *starts);
    for (size_t i = 0; i < shape.count; i++) {
        const uint32_t cube =
            coordinate(shape.scale, x[i], shift[0]) +
            coordinate(shape.scale, x[fields.stride + i], shift[1]) * shape.step_y +
            coordinate(shape.scale, x[2 * fields.stride + i], shift[2]) * shape.step_z;
        shape.places[i] = cube & (shape.size - 1);
        const uint32_t members = ++starts[shape.places[i]];
        fullest = members > fullest ? members : fullest;
    }
    grid->fullest = fullest;
    uint32_t total = 0;
    for (uint32_t *start = starts; start < starts + shape.size; start += 4) {
        start[0] = total += start[0];
        start[1] = total += start[1];
        start[2] = total += start[2];
        start[3] = total += start[3];
    }
}

static void write_records(scalar *records, const uint32_t *places, size_t count,
                          struct planes fields, size_t field_count)
{
    enum { FETCH_AHEAD = 16 };
    for (size_t i = 0; i < count; i++) {
        if (i + FETCH_AHEAD < count)
            PREFETCH(records + places[i + FETCH_AHEAD] * field_count);
        scalar *record = records + places[i] * field_count;
        for (size_t k = 0; k < field_count; k++)
            record[k] = fields.start[k * fields.stride + i];
    }
    memset(records + count * field_count, 0, field_count * sizeof(scalar));
}

static void sort_into_cells(struct grid *grid, struct planes fields, size_t field_count,
                            bool is_shifted)
{
    const uint32_t count = grid->count;
    uint32_t *starts = grid->starts + (is_shifted ? grid->shifted_starts : 0),
             *places = grid->places;
    count_into_cells(grid, starts, fields, is_shifted ? grid->shift : (const float[3]){0});
    for (size_t i = count; i-- > 0;)
        places[i] = --starts[places[i]];
    for (uint32_t i = 0; i < ROW_CELLS; i++)
        starts[grid->size + i] = count + starts[i];
    write_records(grid->records + (is_shifted ? grid->shifted_records * field_count : 0), places,
                  count, fields, field_count);
}

static struct grid *allocate_grid(struct cpu_device *device, size_t field_count, uint32_t count,
                                  bool has_shifted_copy)
{
    uint32_t size = FEWEST_CELLS;
    while (size < CELLS_PER_PARTICLE * count)
        size *= 2;
    const uint64_t copies = has_shifted_copy ? 2 : 1;
    const uint64_t record_scalars = copies * (count + 1) * field_count;
    const uint64_t scalars = record_scalars + count + copies * (size + ROW_CELLS);
    /* Kernels index the records with ints. */
    struct grid *grid = record_scalars > INT32_MAX
                            ? NULL
                            : buffer_reserve(device->context.account, &device->grid_memory,
                                             sizeof *grid + scalars * sizeof(scalar));
    if (!grid)
        return has_shifted_copy ? allocate_grid(device, field_count, count, false) : NULL;
    *grid = (struct grid){.size = size,
                          .step_y = (uint32_t)(size * 0.7548776662466927),
                          .step_z = (uint32_t)(size * 0.5698402909980532),
                          .count = count,
                          .shifted_starts = has_shifted_copy ? size + ROW_CELLS : 0,
                          .shifted_records = has_shifted_copy ? count + 1 : 0,
                          .places = &grid->records[record_scalars].bits,
                          .starts = &grid->records[record_scalars + count].bits};
    return grid;
}

/* Multiples of an irrational number fill the cube evenly, so a few steps cancel each other's push.
 * These are the fractions of the golden ratio and of the roots of 2 and 3. */
static void choose_shift(struct grid *grid, uint32_t step)
{
    static const uint32_t strides[] = {0x9e3779b9, 0x6a09e667, 0xbb67ae85};
    for (size_t i = 0; i < COUNT_OF(strides); i++)
        grid->shift[i] = (float)(step * strides[i] >> 8) * 0x1p-24F;
}

void build_grid(struct cpu_executor *cpu)
{
    static const scalar empty[1 + ROW_CELLS] = {{0}};
    struct cpu_device *device = cpu->device;
    const size_t field_count = cpu->base.layer->snapshot_size;
    const struct planes fields = scratch_planes(device, field_count, cpu->pool.count);
    struct grid *grid =
        fields.start ? allocate_grid(device, field_count, cpu->pool.count, cpu->crowded_steps > 0)
                     : NULL;
    device->grid = grid;
    device->context.tables[TABLE_GRID_STARTS] = grid ? (const scalar *)grid->starts : empty;
    device->context.tables[TABLE_GRID_RECORDS] = grid ? grid->records : empty;
    if (!grid) {
        account_drop(device->context.account, 1);
        return;
    }
    struct kernel_call call;
    prepare_call(&call, cpu, cpu->base.layer->snapshot);
    call.outputs = fields;
    /* Cubes are a little wider than the radius, so that rounding hides no neighbour. */
    grid->scale = 1 / (1.001F * fmaxf(run_reduction(cpu, &call).most, 0x1p-60F));
    if (grid->shifted_starts) {
        choose_shift(grid, cpu->crowded_steps);
        sort_into_cells(grid, fields, field_count, true);
    }
    /* The plain grid comes last, since the update goes by its places and its fullest count. */
    sort_into_cells(grid, fields, field_count, false);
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

/* Reading a column through first brings it in far faster than the misses of random accesses do. */
static void fetch_column(const scalar *column, size_t count)
{
    for (size_t i = 0; i < count; i += CACHE_LINE / sizeof *column)
        PREFETCH(column + i);
}

static void scatter(scalar *to, const scalar *from, const uint32_t *places, size_t count)
{
    fetch_column(to, count);
    for (size_t i = 0; i < count; i++)
        to[places[i]] = from[i];
}

static void gather(scalar *to, const scalar *from, const uint32_t *places, size_t count)
{
    fetch_column(from, count);
    for (size_t i = 0; i < count; i++)
        to[i] = from[places[i]];
}

/* Updates a copy of the particles that is sorted by cell, so that the lanes of a vector search the
 * same records. False, having done nothing, if memory ran out. */
static bool run_by_cell(struct cpu_executor *cpu, struct kernel_call *call, const uint32_t *places)
{
    const size_t column_count = cpu->pool.column_count;
    const struct planes columns = call->columns;
    const struct planes copy = scratch_planes(cpu->device, column_count + 1, call->count);
    if (!copy.start)
        return false;
    for (size_t c = 0; c < column_count; c++)
        scatter(copy.start + c * copy.stride, columns.start + c * columns.stride, places,
                call->count);
    call->columns = copy;
    call->dead = (uint8_t *)(copy.start + column_count * copy.stride);
    run_pass(cpu, call);
    for (size_t c = 0; c < column_count; c++)
        gather(columns.start + c * columns.stride, copy.start + c * copy.stride, places,
               call->count);
    if (call->dead_end)
        call->dead_end = mark_in_place(pool_marks(&cpu->pool), call->dead, places, call->count);
    return true;
}

static void count_crowded_searches(struct cpu_executor *cpu)
{
    const uint32_t count =
        cpu->results[RESULT_FIXED_COUNT + cpu->base.layer->result_count - 1].bits;
    atomic_fetch_add_explicit(&cpu->device->context.account->crowded, count, memory_order_relaxed);
    cpu->crowded_steps = count ? cpu->crowded_steps + 1 : 0;
}

const struct records *run_with_grid(struct cpu_executor *cpu, struct kernel_call *update)
{
    const struct grid *grid = cpu->device->grid;
    memset(update->arguments, 0, sizeof update->arguments);
    if (!grid)
        return run_pass(cpu, update);
    update->arguments[ARGUMENT_GRID_SCALE].real = grid->scale;
    update->arguments[ARGUMENT_GRID_MASK].bits = grid->size - 1;
    update->arguments[ARGUMENT_GRID_STEP_Y].bits = grid->step_y;
    update->arguments[ARGUMENT_GRID_STEP_Z].bits = grid->step_z;
    update->arguments[ARGUMENT_GRID_COUNT].bits = grid->count;
    update->arguments[ARGUMENT_GRID_RECORD_SIZE].bits = cpu->base.layer->snapshot_size;
    update->arguments[ARGUMENT_GRID_FULLEST].bits = grid->fullest;
    update->arguments[ARGUMENT_SHIFTED_STARTS].bits = grid->shifted_starts;
    update->arguments[ARGUMENT_SHIFTED_RECORDS].bits = grid->shifted_records;
    memcpy(&update->arguments[ARGUMENT_SHIFT], grid->shift, sizeof grid->shift);
    const bool has_run = cpu->base.layer->updates_by_cell && run_by_cell(cpu, update, grid->places);
    const struct records *records = has_run ? NULL : run_pass(cpu, update);
    count_crowded_searches(cpu);
    return records;
}
