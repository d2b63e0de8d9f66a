#include "compiler/mesh/mesh_block.h"

#include "base/hash.h"
#include "base/number.h"
#include "compiler/image/baking.h"
#include "compiler/mesh/lower_mesh.h"
#include "compiler/mesh/normals.h"
#include "compiler/workspace/values.h"

enum { MAX_BLOCK_QUADS = 1 << 18, MAX_PATCHES = 4096, DEFAULT_SIDE = 16, DEFAULT_CREASE = 60 };

struct mesh_block {
    const struct item *item;
    const char *name;
    struct patches patches;
    float crease; /* in degrees */
};

/* ---- Settings ------------------------------------------------------------------------------ */

static void read_size(struct diagnostics *diagnostics, const struct item *line,
                      struct patches *patches)
{
    float size[2] = {0};
    if (!read_block_size(diagnostics, &mesh_blocks, line, size))
        return;
    patches->columns = (uint32_t)size[0];
    patches->rows = (uint32_t)size[1];
}

static void read_patch_count(struct diagnostics *diagnostics, const struct item *line,
                             struct patches *patches)
{
    const uint32_t count = read_count(diagnostics, line);
    if (count - 1 < MAX_PATCHES)
        patches->count = count;
    else
        report_past_limit(diagnostics, where_values_are(line),
                          "a mesh needs at least one patch, and not too many", MAX_PATCHES,
                          "as in 'patches 6'");
}

static float read_crease(struct diagnostics *diagnostics, const struct item *line)
{
    const float degrees = read_real(diagnostics, line);
    if (degrees < 0 || degrees > 180) {
        report(diagnostics, where_values_are(line), WARNING_OUT_OF_RANGE, "crease", "0", "180");
        hint(diagnostics, "it is an angle in degrees: 0 is faceted, and 180 smooth everywhere");
    }
    return fminf(fmaxf(degrees, 0), 180);
}

static bool read_settings(struct diagnostics *diagnostics, struct mesh_block *block)
{
    const size_t errors = diagnostics->errors;
    struct patches *patches = &block->patches;
    for (uint32_t i = 0; i < block->item->items.count; i++) {
        const struct item *line = block->item->items.items[i];
        if (line->kind != ITEM_PROPERTY)
            continue;
        if (word_is(&line->name, "size") && line->words.count)
            read_size(diagnostics, line, patches);
        else if (word_is(&line->name, "patches") && line->words.count)
            read_patch_count(diagnostics, line, patches);
        else if (word_is(&line->name, "crease") && line->words.count)
            block->crease = read_crease(diagnostics, line);
        else
            report_stray_item(diagnostics, &mesh_blocks, line);
    }
    if ((uint64_t)patches->columns * patches->rows * patches->count > MAX_BLOCK_QUADS)
        report_past_limit(diagnostics, block->item->where, "this mesh has too many quads",
                          MAX_BLOCK_QUADS, "use a smaller size, or fewer patches");
    return diagnostics->errors == errors;
}

/* ---- Computing ----------------------------------------------------------------------------- */

static bool check_vertices(struct compilation *compilation, const struct mesh_block *block,
                           const mote_mesh_vertex *vertices)
{
    struct arena *arena = compilation->arena;
    const struct patches patches = block->patches;
    const uint32_t i = count_usable_vertices(vertices, grid_size(patches));
    if (i == grid_size(patches))
        return true;
    const uint32_t column = i % (patches.columns + 1);
    const uint32_t row = i / (patches.columns + 1) % (patches.rows + 1);
    report(compilation->diagnostics, block->item->where, ERROR_MESH_DAMAGED, block->name,
           arena_format(arena, "at uv %s %s it gives a number that is not finite, or is over 1e18",
                        number_spell(arena, (float)column / (float)patches.columns),
                        number_spell(arena, (float)row / (float)patches.rows)));
    hint(compilation->diagnostics,
         "look for a division by 0, or for the root of what rounds to just below 0");
    return false;
}

/* Gives `stored` the code and its operations. Null after an error. */
static mote_mesh_vertex *compute_vertices(struct compilation *compilation,
                                          const struct mesh_block *block,
                                          const struct lowered_block *lowered,
                                          struct stored_asset *stored)
{
    const struct patches patches = block->patches;
    mote_mesh_vertex *vertices =
        NEW_ARRAY(compilation->arena, mote_mesh_vertex, grid_size(patches));
    const struct baked_grid grid = {patches.columns + 1, (patches.rows + 1) * patches.count,
                                    vertices};
    const struct expense work = {.name = block->name, .where = block->item->where};
    return bake_block(compilation, lowered, grid, MESH_OPERATIONS, work, stored) &&
                   check_vertices(compilation, block, vertices)
               ? vertices
               : NULL;
}

/* Shaping takes many times the memory of the mesh, so it has an arena of its own. */
struct shaping {
    struct arena scratch;
    const struct mesh_block *block;
    mote_mesh_vertex *vertices;
    struct asset_store *store;
    struct stored_asset **place; /* stays null if there are no triangles */
};

static void shape_in_scratch(void *context)
{
    struct shaping *shaping = context;
    const struct triangles triangles =
        triangulate(&shaping->scratch, shaping->block->patches, shaping->vertices);
    if (triangles.corner_count == 0)
        return;
    const mote_mesh mesh = add_normals(&shaping->scratch, &triangles, shaping->block->crease);
    *shaping->place =
        asset_store_add(shaping->store, stored_mesh_size(mesh.vertex_count, mesh.index_count));
    if (!*shaping->place)
        arena_fail(&shaping->scratch);
    struct stored_mesh *kept =
        begin_stored_mesh(*shaping->place, mesh.vertex_count, mesh.index_count);
    memcpy(kept->vertices, mesh.vertices, mesh.vertex_count * sizeof *mesh.vertices);
    memcpy(kept->indices, mesh.indices, mesh.index_count * sizeof *mesh.indices);
}

/* Null after an error. */
static struct stored_asset *shape(struct compilation *compilation, const struct mesh_block *block,
                                  mote_mesh_vertex *vertices)
{
    struct shaping shaping = {{.allocator = compilation->arena->allocator},
                              block,
                              vertices,
                              compilation->assets->store,
                              place_for_reference(compilation)};
    const bool had_memory = arena_try(&shaping.scratch, shape_in_scratch, &shaping);
    arena_free(&shaping.scratch);
    if (!had_memory)
        arena_fail(compilation->arena);
    if (!*shaping.place) {
        report(compilation->diagnostics, block->item->where, ERROR_MESH_DAMAGED, block->name,
               "it has no area");
        hint(compilation->diagnostics,
             "make 'vertex' depend on both uv.x and uv.y, and give a closed shape 3 quads or more");
    }
    return *shaping.place;
}

static const struct stored_asset *compute(struct compilation *compilation,
                                          const struct mesh_block *block,
                                          const struct lowered_block *lowered, uint64_t key)
{
    /* The mesh's size is not known yet, so an empty asset holds the code meanwhile. */
    struct stored_asset *holder = add_stored(compilation, 0);
    mote_mesh_vertex *vertices = compute_vertices(compilation, block, lowered, holder);
    struct stored_asset *stored = vertices ? shape(compilation, block, vertices) : NULL;
    if (!stored)
        return NULL;
    stored->code = holder->code;
    stored->operations = holder->operations;
    holder->code = NULL;
    finish_stored_mesh(stored, key);
    return stored;
}

static uint64_t key_of(const struct mesh_block *block, const struct lowered_block *lowered)
{
    const uint64_t key = hash_bytes(hash_text(0, "mesh"), &block->patches, sizeof block->patches);
    return hash_block(hash_bytes(key, &block->crease, sizeof block->crease), lowered);
}

const struct surface *make_mesh_block(struct compilation *compilation, const struct word *name,
                                      const struct item *definition)
{
    struct diagnostics *diagnostics = compilation->diagnostics;
    struct mesh_block block = {workspace_expand(compilation->workspace, definition, diagnostics),
                               name->text,
                               {DEFAULT_SIDE, DEFAULT_SIDE, 1},
                               DEFAULT_CREASE};
    struct lowered_block lowered;
    if (!block.item || !read_settings(diagnostics, &block) ||
        !lower_mesh(compilation, block.item, block.patches, &lowered))
        return NULL;
    const uint64_t key = key_of(&block, &lowered);
    const struct stored_asset *stored = find_stored(compilation, key);
    if (!stored)
        stored = compute(compilation, &block, &lowered, key);
    return stored ? use_stored_mesh(compilation, name, stored) : NULL;
}
