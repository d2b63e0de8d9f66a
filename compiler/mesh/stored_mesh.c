#include "compiler/mesh/stored_mesh.h"

size_t stored_mesh_size(size_t vertex_count, size_t index_count)
{
    return sizeof(struct stored_mesh) + surface_size(vertex_count, index_count);
}

struct stored_mesh *begin_stored_mesh(struct stored_asset *stored, uint32_t vertex_count,
                                      uint32_t index_count)
{
    struct stored_mesh *kept = memset(stored->bytes, 0, stored->size);
    kept->indices = (uint32_t *)&kept->vertices[vertex_count];
    kept->surface.mesh = (mote_mesh){.vertices = kept->vertices,
                                     .indices = kept->indices,
                                     .vertex_count = vertex_count,
                                     .index_count = index_count};
    return kept;
}

static const char *find_problem(const mote_mesh *mesh)
{
    if (mesh->index_count == 0)
        return "it has no triangles";
    if (mesh->index_count % 3 != 0)
        return "its indices are not three for each triangle";
    if (!are_indices_within(mesh->indices, mesh->index_count, mesh->vertex_count))
        return "a triangle names a vertex that it does not have";
    if (count_usable_vertices(mesh->vertices, mesh->vertex_count) < mesh->vertex_count)
        return "a vertex holds a number that is not finite, or is over 1e18";
    return NULL;
}

/* A vertex with no normal takes that of the first triangle that uses it and has an area. */
static void mend_normals(struct stored_mesh *kept)
{
    const mote_mesh *mesh = &kept->surface.mesh;
    for (uint32_t i = 0; i < mesh->index_count; i += 3)
        lend_triangle_normal(kept->vertices, &mesh->indices[i]);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const struct vec3 unit = vec3_direction(vec3_at(kept->vertices[i].normal));
        vec3_store(kept->vertices[i].normal, vec3_is_zero(unit) ? (struct vec3){0, 1, 0} : unit);
    }
}

const char *finish_stored_mesh(struct stored_asset *stored, uint64_t key)
{
    struct stored_mesh *kept = (struct stored_mesh *)stored->bytes;
    mote_mesh *mesh = &kept->surface.mesh;
    const char *problem = find_problem(mesh);
    if (problem)
        return problem;
    mend_normals(kept);
    mesh->key = key;
    mesh->bounds = bounds_of_vertices(mesh->vertices, mesh->vertex_count);
    float *shares = (float *)&kept->indices[mesh->index_count];
    measure_shares(mesh, shares);
    kept->surface.shares = shares;
    kept->surface.triangle_count = mesh->index_count / 3;
    stored_asset_publish(stored, key);
    return NULL;
}

const struct surface *use_stored_mesh(struct compilation *compilation, const struct word *name,
                                      const struct stored_asset *stored)
{
    if (!was_held(compilation, stored)) {
        const struct expense memory = {name->text, name->where, .amount = stored->size};
        const struct expense work = {name->text, name->where, .amount = stored->operations};
        if (!can_afford(compilation, MESH_BYTES, memory) ||
            !can_afford(compilation, MESH_OPERATIONS, work)) {
            drop_last_reference(compilation);
            return NULL;
        }
        budget_spend(&compilation->assets->budget, MESH_BYTES, memory);
        budget_spend(&compilation->assets->budget, MESH_OPERATIONS, work);
    }
    struct surface *surface = NEW(compilation->lasting, struct surface);
    *surface = ((const struct stored_mesh *)stored->bytes)->surface;
    surface->mesh.name = arena_string(compilation->lasting, name->text);
    return surface;
}
