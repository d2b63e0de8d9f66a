#include "compiler/mesh/stored_tree.h"

#include "base/hash.h"
#include "runtime/program/mesh_tree.h"

/* The bytes of a stored asset. */
struct stored_tree {
    uint32_t size;
    scalar fields[];
};

static const struct stored_asset *store_tree(struct compilation *compilation, const mote_mesh *mesh,
                                             size_t size, uint64_t key)
{
    struct stored_asset *stored = add_stored(compilation, size);
    struct stored_tree *tree = (struct stored_tree *)stored->bytes;
    tree->size = build_tree(mesh, tree->fields);
    stored_asset_publish(stored, key);
    return stored;
}

struct surface *with_tree(struct compilation *compilation, const struct surface *surface,
                          struct location where)
{
    const uint64_t key = hash_text(surface->mesh.key, "tree");
    const size_t size =
        sizeof(struct stored_tree) + tree_capacity(surface->triangle_count) * sizeof(scalar);
    const struct stored_asset *stored = find_stored(compilation, key);
    if (!stored || !was_held(compilation, stored)) {
        const struct expense memory = {surface->mesh.name, where, .amount = size};
        if (!can_afford(compilation, MESH_BYTES, memory))
            return NULL;
        budget_spend(&compilation->assets->budget, MESH_BYTES, memory);
    }
    if (!stored)
        stored = store_tree(compilation, &surface->mesh, size, key);
    const struct stored_tree *tree = (const struct stored_tree *)stored->bytes;
    struct surface *copy = arena_copy(compilation->lasting, surface, 1, sizeof *surface);
    copy->tree = tree->fields;
    copy->tree_size = tree->size;
    return copy;
}
