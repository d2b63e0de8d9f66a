#include "runtime/simulation/host_meshes.h"

static const scalar **tables_of(const struct simulation *simulation, uint32_t index)
{
    return &simulation->tables[TABLE_FIRST_MESH + MESH_TABLES * index];
}

void use_surface(struct simulation *simulation, uint32_t index, const struct surface *surface)
{
    const scalar **tables = tables_of(simulation, index);
    tables[MESH_VERTICES] = (const scalar *)surface->mesh.vertices;
    tables[MESH_INDICES] = (const scalar *)surface->mesh.indices;
    tables[MESH_SHARES] = (const scalar *)surface->shares;
}

mote_mesh current_mesh(const struct simulation *simulation,
                       const struct variable_description *variable)
{
    const scalar *const *tables = tables_of(simulation, variable->image);
    const scalar *fields = &simulation->baseline[variable->address];
    return (mote_mesh){.vertices = (const mote_mesh_vertex *)tables[MESH_VERTICES],
                       .indices = (const uint32_t *)tables[MESH_INDICES],
                       .vertex_count = fields[MESH_VERTEX_COUNT].bits,
                       .index_count = 3 * fields[MESH_TRIANGLE_COUNT].bits};
}

/* Points the tables into the param's buffer, as it is laid out for a mesh of this size. */
static void use_buffer(struct simulation *simulation, const struct variable_description *variable,
                       mote_mesh mesh)
{
    mesh.vertices = simulation->meshes[variable->image].start;
    mesh.indices = (const uint32_t *)&mesh.vertices[mesh.vertex_count];
    use_surface(simulation, variable->image,
                &(struct surface){mesh, .shares = (const float *)&mesh.indices[mesh.index_count]});
}

bool reserve_host_mesh(struct simulation *simulation, const struct variable_description *variable,
                       const mote_mesh *mesh)
{
    struct buffer *buffer = &simulation->meshes[variable->image];
    const bool is_in_use = buffer->size > 0;
    const mote_mesh old = current_mesh(simulation, variable);
    if (!buffer_reserve(simulation->account, buffer,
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
    buffer->size = surface_size(mesh->vertex_count, mesh->index_count);
    mote_mesh_vertex *vertices = buffer->start;
    uint32_t *indices = (uint32_t *)&vertices[mesh->vertex_count];
    memcpy(vertices, mesh->vertices, mesh->vertex_count * sizeof *vertices);
    memmove(indices, mesh->indices, mesh->index_count * sizeof *indices);
    measure_shares(mesh, (float *)&indices[mesh->index_count]);
    use_buffer(simulation, variable, *mesh);
    scalar *fields = &simulation->state[variable->address];
    fields[MESH_VERTEX_COUNT].bits = mesh->vertex_count;
    fields[MESH_TRIANGLE_COUNT].bits = mesh->index_count / 3;
    simulation_keep_value(simulation, variable, MESH_SIZE);
}
