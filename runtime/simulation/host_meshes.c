#include "runtime/simulation/host_meshes.h"

#include "base/hints.h"
#include "runtime/simulation/level.h"

bool is_valid_mesh(const mote_mesh *mesh, bool needs_shading)
{
    if (!mesh->vertices || mesh->vertex_count - 1 >= MAX_MESH_VERTICES)
        return false;
    if (mesh->indices &&
        (mesh->index_count % 3 != 0 || mesh->index_count / 3 - 1 >= MAX_MESH_TRIANGLES ||
         !are_indices_within(mesh->indices, mesh->index_count, mesh->vertex_count)))
        return false;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        if (!(needs_shading ? is_usable_vertex(&mesh->vertices[i])
                            : is_usable_point(mesh->vertices[i].position)))
            return false;
    return true;
}

COLD NOINLINE void build_host_tree(const mote_mesh *mesh, scalar *tree)
{
    build_tree(mesh, tree);
}

void use_surface(struct simulation *simulation, uint32_t index, const struct surface *surface)
{
    const scalar **tables = mesh_tables(simulation, index);
    tables[MESH_VERTICES] = (const scalar *)surface->mesh.vertices;
    tables[MESH_INDICES] = (const scalar *)surface->mesh.indices;
    tables[MESH_SHARES] = (const scalar *)surface->shares;
    tables[MESH_TREE] = surface->tree;
}

mote_mesh current_mesh(const struct simulation *simulation,
                       const struct variable_description *variable)
{
    const scalar *const *tables = mesh_tables(simulation, variable->image);
    const scalar *fields = &simulation->baseline[variable->address];
    return (mote_mesh){.vertices = (const mote_mesh_vertex *)tables[MESH_VERTICES],
                       .indices = (const uint32_t *)tables[MESH_INDICES],
                       .vertex_count = fields[MESH_VERTEX_COUNT].bits,
                       .index_count = 3 * fields[MESH_TRIANGLE_COUNT].bits};
}

/* A param's buffer starts with a tree, if a collider uses the param. Gives the tree's bytes. */
static size_t room_for_tree(const struct simulation *simulation,
                            const struct variable_description *variable, const mote_mesh *mesh)
{
    const bool has_tree = simulation->description->surfaces[variable->image]->tree;
    return has_tree ? tree_capacity(mesh->index_count / 3) * sizeof(scalar) : 0;
}

/* Points the tables into the param's buffer, as it is laid out for a mesh of this size. */
static void use_buffer(struct simulation *simulation, const struct variable_description *variable,
                       mote_mesh mesh)
{
    const char *start = simulation->meshes[variable->image].start;
    mesh.vertices = (const mote_mesh_vertex *)(start + room_for_tree(simulation, variable, &mesh));
    mesh.indices = (const uint32_t *)&mesh.vertices[mesh.vertex_count];
    use_surface(simulation, variable->image,
                &(struct surface){mesh, .shares = (const float *)&mesh.indices[mesh.index_count]});
    choose_trees(simulation);
}

bool reserve_host_mesh(struct simulation *simulation, const struct variable_description *variable,
                       const mote_mesh *mesh)
{
    struct buffer *buffer = &simulation->meshes[variable->image];
    const bool is_in_use = buffer->size > 0;
    const mote_mesh old = current_mesh(simulation, variable);
    if (!buffer_reserve(simulation->account, buffer,
                        room_for_tree(simulation, variable, mesh) +
                            surface_size(mesh->vertex_count, mesh->index_count)))
        return false;
    if (is_in_use)
        use_buffer(simulation, variable, old);
    return true;
}

void keep_host_mesh(struct simulation *simulation, const struct variable_description *variable,
                    const mote_mesh *mesh)
{
    struct buffer *buffer = &simulation->meshes[variable->image];
    const size_t tree_size = room_for_tree(simulation, variable, mesh);
    buffer->size = tree_size + surface_size(mesh->vertex_count, mesh->index_count);
    mote_mesh_vertex *vertices = (mote_mesh_vertex *)((char *)buffer->start + tree_size);
    uint32_t *indices = (uint32_t *)&vertices[mesh->vertex_count];
    memcpy(vertices, mesh->vertices, mesh->vertex_count * sizeof *vertices);
    memmove(indices, mesh->indices, mesh->index_count * sizeof *indices);
    measure_shares(mesh, (float *)&indices[mesh->index_count]);
    if (tree_size)
        build_host_tree(mesh, buffer->start);
    use_buffer(simulation, variable, *mesh);
    simulation->asset_revision++;
    scalar *fields = &simulation->state[variable->address];
    fields[MESH_VERTEX_COUNT].bits = mesh->vertex_count;
    fields[MESH_TRIANGLE_COUNT].bits = mesh->index_count / 3;
    simulation_keep_value(simulation, variable, MESH_SIZE);
}
