#include "runtime/gl/compute/tables.h"

#include "runtime/program/surface.h"
#include "runtime/simulation/orders.h"

/* ---- The state ----------------------------------------------------------------------------- */

/* The states lie in the order of their tables, and the signals follow. */
static uint32_t state_count(const struct description *description)
{
    return description->reads_past ? TABLE_SIGNALS : 1;
}

static uint32_t signal_size(const struct simulation *simulation)
{
    const struct description *description = simulation->description;
    /* A restored state has the last step's counts of signals, but no table of their arguments. */
    if (!simulation->had_signals || simulation->tables[TABLE_SIGNALS] == simulation->state)
        return 0;
    uint32_t size = 0;
    for (uint32_t i = 0; i < description->member_count; i++) {
        const struct variable_description *variable = &description->variables[i];
        if (variable->member.kind == MOTE_MEMBER_SIGNAL)
            size +=
                simulation->state[variable->address + SIGNAL_COUNT].bits * variable->member.values;
    }
    return size;
}

/* Copies the table. True if the copy changed. */
static bool refresh(scalar *copy, const scalar *table, size_t size)
{
    const bool differs = memcmp((const char *)copy, (const char *)table, word_bytes(size)) != 0;
    if (differs)
        memcpy(copy, table, word_bytes(size));
    return differs;
}

void gpu_send_state(struct gpu_system *system)
{
    struct gpu_driver *driver = &system->device->driver;
    struct gpu_tables *tables = &system->tables;
    const size_t each = system->description->state_size, count = state_count(system->description);
    const uint32_t size = (uint32_t)(count * each) + tables->signal_size;
    bool has_changed = size != tables->sent_size;
    if (has_changed) {
        if (!make_room(&system->account->allocator, &tables->sent, size, sizeof(scalar)))
            gpu_fail(driver, &out_of_memory);
        /* A kernel may read a signal's arguments though none came. */
        if (driver->failure || !gpu_reserve(driver, &tables->state,
                                            word_bytes(size + MAX_ARGUMENTS), BUFFER_TO_OVERWRITE))
            return;
        memset(tables->sent.start, 0, word_bytes(size));
        tables->sent_size = size;
    }
    scalar *sent = tables->sent.start;
    for (size_t i = 0; i < count; i++)
        has_changed |= refresh(sent + i * each, system->host_tables[i], each);
    has_changed |=
        refresh(sent + count * each, system->host_tables[TABLE_SIGNALS], tables->signal_size);
    if (has_changed)
        gpu_write(driver, part_of(view_of(tables->state), 0, word_bytes(size)), sent);
}

/* ---- Images and meshes --------------------------------------------------------------------- */

static struct asset_copy image_asset(const struct simulation *simulation, uint32_t index)
{
    const mote_image *image = simulation->description->images[index];
    const scalar *start = simulation->tables[TABLE_FIRST_IMAGE + index];
    const struct buffer *from_host = &simulation->images[index];
    if (start == from_host->start)
        return (struct asset_copy){start, (uint32_t)(from_host->size / sizeof(scalar)),
                                   simulation->asset_revision};
    return (struct asset_copy){start, image->pixels ? image->width * image->height : 1, 0};
}

/* A host's mesh lies in one buffer, with its tables one after another. */
static struct asset_copy mesh_asset(const struct simulation *simulation, uint32_t index,
                                    enum mesh_table table)
{
    const scalar *const *tables = mesh_tables(simulation, index);
    const struct surface *surface = simulation->description->surfaces[index];
    const struct buffer *from_host = &simulation->meshes[index];
    const scalar *start = tables[table];
    const uint32_t revision = from_host->size ? simulation->asset_revision : 0;
    if (!start)
        return (struct asset_copy){0};
    if (table == MESH_TREE)
        return (struct asset_copy){start, start[TREE_END].bits + TREE_PADDING,
                                   start[TREE_IS_HOSTS].bits ? simulation->level_revision
                                                             : revision};
    if (from_host->size) {
        const scalar *words = from_host->start;
        const scalar *end =
            table == MESH_SHARES ? words + from_host->size / sizeof(scalar) : tables[table + 1];
        return (struct asset_copy){start, (uint32_t)(end - start), revision};
    }
    const uint32_t sizes[] = {[MESH_VERTICES] = surface->mesh.vertex_count *
                                                (sizeof(mote_mesh_vertex) / sizeof(scalar)),
                              [MESH_INDICES] = surface->mesh.index_count,
                              [MESH_SHARES] = surface->triangle_count};
    return (struct asset_copy){start, sizes[table], 0};
}

static struct asset_copy asset_of(const struct simulation *simulation, uint32_t table)
{
    if (table >= TABLE_FIRST_MESH)
        return mesh_asset(simulation, (table - TABLE_FIRST_MESH) / MESH_TABLES,
                          (table - TABLE_FIRST_MESH) % MESH_TABLES);
    return table - TABLE_FIRST_IMAGE < simulation->description->image_count
               ? image_asset(simulation, table - TABLE_FIRST_IMAGE)
               : (struct asset_copy){0};
}

/* ---- The directory, which starts the assets ------------------------------------------------- */

static uint32_t routes_at(const struct description *description)
{
    return ASSETS_STARTS + table_count_of(description);
}

static uint32_t directory_size(const struct description *description)
{
    uint32_t size = routes_at(description) + description->site_count * ROUTE_SIZE;
    for (uint32_t i = 0; i < description->site_count; i++)
        size += 2 * description->sites[i].emitter_count;
    return size;
}

/* Writes the site's targets from `end` on, and gives their end. */
static uint32_t write_route(uint32_t *words, uint32_t end, const struct description *description,
                            uint32_t index)
{
    const struct site_description *site = &description->sites[index];
    uint32_t *route = words + routes_at(description) + (size_t)index * ROUTE_SIZE;
    route[ROUTE_VALUE_COUNT] = site->value_count;
    route[ROUTE_IS_PLACED] = site->is_placed;
    route[ROUTE_TARGETS_AT] = end;
    for (uint32_t i = site->first_emitter; i < site->first_emitter + site->emitter_count; i++) {
        if (!is_target(description, site, i))
            continue;
        const bool is_local = emits_locally(description, i);
        const uint32_t move = is_local ? MOVE_TO_LOCAL : MOVE_TO_WORLD;
        words[end++] = i;
        words[end++] = is_local == description->layers[site->layer].is_local ? MOVE_NONE : move;
        route[ROUTE_TARGET_COUNT]++;
    }
    return end;
}

static void write_directory(uint32_t *words, const struct gpu_system *system)
{
    const struct description *description = system->description;
    words[ASSETS_PARENT_SIZE] = description->parent_size;
    words[ASSETS_AIM_FIELD] = description->aim_field;
    words[ASSETS_ROUTES_AT] = routes_at(description);
    for (uint32_t i = 0; i < state_count(description); i++)
        words[ASSETS_STARTS + i] = i * description->state_size;
    words[ASSETS_STARTS + TABLE_SIGNALS] = state_count(description) * description->state_size;
    for (uint32_t i = TABLE_FIRST_IMAGE, start = directory_size(description);
         i < table_count_of(description); start += system->tables.copies[i++].size)
        words[ASSETS_STARTS + i] = start;

    uint32_t end = routes_at(description) + description->site_count * ROUTE_SIZE;
    for (uint32_t i = 0; i < description->site_count; i++)
        end = write_route(words, end, description, i);
    for (uint32_t i = 0; i < system->kernel_count; i++) {
        const struct kernel_use *use = &system->kernels[i].use;
        for (uint32_t k = 0; use->kernel && k < use->kernel->site_count; k++) {
            const uint32_t site = use->kernel->sites[k];
            words[routes_at(description) + site * ROUTE_SIZE + ROUTE_IS_ORDER] =
                makes_orders(use, &description->sites[site]);
        }
    }
}

/* Finds each asset a place, and leaves them all to be uploaded. False on failure. */
static bool lay_out_assets(struct gpu_system *system, const struct simulation *simulation)
{
    struct gpu_driver *driver = &system->device->driver;
    const uint32_t size = directory_size(system->description);
    uint64_t total = size;
    for (uint32_t i = TABLE_FIRST_IMAGE; i < table_count_of(system->description); i++) {
        system->tables.copies[i] = (struct asset_copy){.size = asset_of(simulation, i).size};
        total += system->tables.copies[i].size;
    }
    uint32_t *words = reserve_staging(system->device, size, sizeof *words);
    if (!words ||
        !gpu_grow(driver, &system->tables.assets, word_bytes(total), BUFFER_TO_OVERWRITE)) {
        gpu_free(driver, &system->tables.assets);
        return false;
    }
    write_directory(memset(words, 0, word_bytes(size)), system);
    gpu_write(driver, part_of(view_of(system->tables.assets), 0, word_bytes(size)), words);
    return true;
}

void gpu_send_assets(struct gpu_system *system, const struct simulation *simulation)
{
    struct gpu_tables *tables = &system->tables;
    const uint32_t count = table_count_of(system->description);
    tables->signal_size = signal_size(simulation);
    bool is_laid_out = tables->assets.name != 0;
    for (uint32_t i = TABLE_FIRST_IMAGE; i < count; i++)
        is_laid_out &= asset_of(simulation, i).size == tables->copies[i].size;
    if (!is_laid_out && !lay_out_assets(system, simulation))
        return;
    uint64_t start = directory_size(system->description);
    for (uint32_t i = TABLE_FIRST_IMAGE; i < count; start += tables->copies[i++].size) {
        const struct asset_copy asset = asset_of(simulation, i);
        if (asset.start != tables->copies[i].start || asset.revision != tables->copies[i].revision)
            gpu_write(&system->device->driver,
                      part_of(view_of(tables->assets), word_bytes(start), word_bytes(asset.size)),
                      asset.start);
        tables->copies[i] = asset;
    }
}
