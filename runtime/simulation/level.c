#include "runtime/simulation/level.h"

#include "base/float_mode.h"
#include "base/hints.h"
#include "runtime/simulation/host_meshes.h"

/* Immutable, but for its count of references. */
struct mote_level {
    atomic_uint references;
    mote_allocator allocator;
    const char *name; /* kept after the tree */
    scalar tree[];
};

COLD mote_level *mote_level_create(const mote_mesh *mesh, const mote_allocator *allocator)
{
    ENTER_FLOAT_MODE(mote_level *, mote_level_create(mesh, allocator));
    if (!mesh || !mesh->indices || !is_valid_mesh(mesh, false))
        return NULL;
    const mote_allocator ours = allocator ? *allocator : (mote_allocator){0};
    const char *name = mesh->name ? mesh->name : "";
    const size_t name_size = strlen(name) + 1, capacity = tree_capacity(mesh->index_count / 3);
    mote_level *level =
        memory_resize(&ours, NULL, sizeof *level + capacity * sizeof(scalar) + name_size);
    if (!level)
        return NULL;
    atomic_init(&level->references, 1);
    level->allocator = ours;
    level->name = memcpy(&level->tree[capacity], name, name_size);
    build_host_tree(mesh, level->tree);
    level->tree[TREE_IS_HOSTS].bits = true;
    return level;
}

void mote_level_destroy(mote_level *level)
{
    level_release(level);
}

mote_level *level_retain(mote_level *level)
{
    if (level)
        atomic_fetch_add_explicit(&level->references, 1, memory_order_relaxed);
    return level;
}

void level_release(mote_level *level)
{
    if (level && atomic_fetch_sub_explicit(&level->references, 1, memory_order_acq_rel) == 1)
        memory_free(&level->allocator, level);
}

void simulation_set_level(struct simulation *simulation, mote_level *level)
{
    mote_level *old = simulation->level;
    simulation->level = level_retain(level);
    simulation->level_revision += level != old;
    level_release(old);
    choose_trees(simulation);
}

COLD void choose_trees(struct simulation *simulation)
{
    const mote_level *level = simulation->level;
    for (uint32_t i = 0; i < simulation->description->surface_count; i++) {
        const struct surface *surface = simulation->description->surfaces[i];
        const struct buffer *host_mesh = &simulation->meshes[i];
        const scalar **tree = &mesh_tables(simulation, i)[MESH_TREE];
        if (!surface->tree)
            continue;
        if (level && (!surface->level_name[0] || strcmp(surface->level_name, level->name) == 0))
            *tree = level->tree;
        else
            *tree = host_mesh->size ? host_mesh->start : surface->tree;
    }
}
