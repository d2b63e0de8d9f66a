/* A mesh as kernels pick places on it. Both the compiler and the runtime prepare such meshes. */
#pragma once

#include "base/square_root.h"
#include "base/vec3.h"
#include "mote.h"
#include "runtime/program/kernel.h"

enum { MAX_MESH_TRIANGLES = 1 << 20, MAX_MESH_VERTICES = 3 * MAX_MESH_TRIANGLES };

struct surface {
    mote_mesh mesh;
    const float *shares; /* for each triangle, the share of the area that those before it have */
    /* These two are null unless a collider uses the mesh. */
    const scalar *tree;     /* see mesh_tables.h */
    const char *level_name; /* of the host's level that replaces the tree; if empty, any does */
    uint32_t triangle_count, tree_size;
};

/* At right angles to the triangle's front, and twice as long as the triangle is large. */
static inline struct vec3 triangle_normal(const mote_mesh_vertex *vertices, const uint32_t *corners)
{
    const struct vec3 first = vec3_at(vertices[corners[0]].position);
    return vec3_cross(vec3_subtract(vec3_at(vertices[corners[1]].position), first),
                      vec3_subtract(vec3_at(vertices[corners[2]].position), first));
}

/* Gives the triangle's unit normal to those of its corners that have none. */
static inline void lend_triangle_normal(mote_mesh_vertex *vertices, const uint32_t *corners)
{
    for (size_t k = 0; k < 3; k++)
        if (vec3_is_zero(vec3_at(vertices[corners[k]].normal)))
            vec3_store(vertices[corners[k]].normal,
                       vec3_direction(triangle_normal(vertices, corners)));
}

static inline mote_box bounds_of_vertices(const mote_mesh_vertex *vertices, size_t count)
{
    mote_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < 3; k++) {
            box.min[k] = fminf(box.min[k], vertices[i].position[k]);
            box.max[k] = fmaxf(box.max[k], vertices[i].position[k]);
        }
    }
    return box;
}

/* The bytes of a surface's vertices, indices and shares, which are kept together in that order. */
static inline size_t surface_size(size_t vertex_count, size_t index_count)
{
    return vertex_count * sizeof(mote_mesh_vertex) + index_count * sizeof(uint32_t) +
           index_count / 3 * sizeof(float);
}

/* If the mesh has no area, its triangles get equal shares. */
static inline void measure_shares(const mote_mesh *mesh, float *shares)
{
    const size_t count = mesh->index_count / 3;
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        const struct vec3 normal = triangle_normal(mesh->vertices, &mesh->indices[3 * i]);
        const double x = normal.x, y = normal.y, z = normal.z;
        shares[i] = (float)square_root(x * x + y * y + z * z);
        total += shares[i];
    }
    double before = 0;
    for (size_t i = 0; i < count; i++) {
        const float area = shares[i];
        shares[i] = (float)(total > 0 ? before / total : (double)i / (double)count);
        before += area;
    }
}

/* Numbers past this are refused, so that areas cannot overflow. */
#define MAX_MESH_NUMBER 1e18F

static inline bool is_usable_point(const float point[3])
{
    return fabsf(point[0]) <= MAX_MESH_NUMBER && fabsf(point[1]) <= MAX_MESH_NUMBER &&
           fabsf(point[2]) <= MAX_MESH_NUMBER;
}

static inline bool is_usable_vertex(const mote_mesh_vertex *vertex)
{
    return is_usable_point(vertex->position) && is_usable_point(vertex->normal) &&
           fabsf(vertex->uv[0]) <= MAX_MESH_NUMBER && fabsf(vertex->uv[1]) <= MAX_MESH_NUMBER;
}

/* Stops at the first that is not usable. */
static inline uint32_t count_usable_vertices(const mote_mesh_vertex *vertices, uint32_t count)
{
    uint32_t usable = 0;
    while (usable < count && is_usable_vertex(&vertices[usable]))
        usable++;
    return usable;
}

static inline bool are_indices_within(const uint32_t *indices, size_t count, uint32_t vertex_count)
{
    bool are_within = true;
    for (size_t i = 0; i < count; i++)
        are_within &= indices[i] < vertex_count;
    return are_within;
}
