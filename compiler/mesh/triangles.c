#include "compiler/mesh/triangles.h"

#include "runtime/program/surface.h"

#include <float.h>
#include <stdlib.h>

/* Keeps the search linear, however the vertices lie. */
enum { MAX_CANDIDATES = 64 };

struct border_vertex {
    double depth; /* along an axis that no likely edge is at right angles to */
    uint32_t index;
};

static int compare_depths(const void *first, const void *second)
{
    const struct border_vertex *a = first, *b = second;
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

/* How far apart rounding may leave two vertices that are meant to meet. */
static float weld_distance(const mote_mesh_vertex *vertices, uint32_t count)
{
    const mote_box box = bounds_of_vertices(vertices, count);
    float distance = 0;
    for (size_t k = 0; k < 3; k++)
        distance = fmaxf(distance, 1e-5F * (box.max[k] - box.min[k]) +
                                       2 * FLT_EPSILON * fmaxf(-box.min[k], box.max[k]));
    return distance;
}

static bool are_within(const float *a, const float *b, float distance)
{
    return fabsf(a[0] - b[0]) <= distance && fabsf(a[1] - b[1]) <= distance &&
           fabsf(a[2] - b[2]) <= distance;
}

/* Lists the vertices on the edges of patches by rising depth, and gives their number. */
static uint32_t sort_border(struct patches patches, const mote_mesh_vertex *vertices,
                            struct border_vertex *border)
{
    const uint32_t width = patches.columns + 1;
    uint32_t count = 0;
    for (uint32_t i = 0; i < grid_size(patches); i++) {
        const uint32_t column = i % width, row = i / width % (patches.rows + 1);
        const float *at = vertices[i].position;
        /* The weights add up to 1, so depths differ by no more than coordinates do. */
        if (column % patches.columns == 0 || row % patches.rows == 0)
            border[count++] =
                (struct border_vertex){0.4533 * at[0] + 0.3137 * at[1] + 0.2330 * at[2], i};
    }
    qsort(border, count, sizeof *border, compare_depths);
    return count;
}

/* The point that the vertex belongs to, among those found so far; or else the vertex itself. */
static uint32_t find_point(const mote_mesh_vertex *vertices, const struct border_vertex *found,
                           uint32_t count, struct border_vertex vertex, float distance)
{
    for (uint32_t back = 1; back <= count && back <= MAX_CANDIDATES; back++) {
        const struct border_vertex point = found[count - back];
        if (vertex.depth - point.depth > distance)
            break;
        if (are_within(vertices[vertex.index].position, vertices[point.index].position, distance))
            return point.index;
    }
    return vertex.index;
}

static const uint32_t *weld(struct arena *arena, struct patches patches, mote_mesh_vertex *vertices)
{
    uint32_t *points = NEW_ARRAY(arena, uint32_t, grid_size(patches));
    for (uint32_t i = 0; i < grid_size(patches); i++)
        points[i] = i;
    const float distance = weld_distance(vertices, grid_size(patches));
    struct border_vertex *border = NEW_ARRAY(
        arena, struct border_vertex, (size_t)2 * (patches.columns + patches.rows) * patches.count);
    const uint32_t count = sort_border(patches, vertices, border);

    /* The start of the list is overwritten with the points that have been found. */
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        const struct border_vertex next = border[i];
        points[next.index] = find_point(vertices, border, found, next, distance);
        vec3_store(vertices[next.index].position, vec3_at(vertices[points[next.index]].position));
        if (points[next.index] == next.index)
            border[found++] = next;
    }
    return points;
}

struct triangles triangulate(struct arena *arena, struct patches patches,
                             mote_mesh_vertex *vertices)
{
    const uint32_t width = patches.columns + 1, size = grid_size(patches);
    const uint32_t *points = weld(arena, patches, vertices);
    bool *is_pole = NEW_ARRAY(arena, bool, size);
    uint32_t *corners =
        NEW_ARRAY(arena, uint32_t, (size_t)6 * patches.columns * patches.rows * patches.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < size; i++) {
        if (i % width == patches.columns || i / width % (patches.rows + 1) == patches.rows)
            continue;
        /* Anticlockwise from the top left, as u runs right and v down. */
        const uint32_t quad[] = {i, i + width, i + width + 1, i + 1};
        for (size_t k = 0; k < 4; k++)
            is_pole[points[quad[k]]] |= points[quad[k]] == points[quad[(k + 1) % 4]];
        for (size_t k = 1; k <= 2; k++) {
            const uint32_t triangle[] = {quad[0], quad[k], quad[k + 1]};
            if (vec3_is_zero(triangle_normal(vertices, triangle)))
                continue;
            memcpy(&corners[count], triangle, sizeof triangle);
            count += 3;
        }
    }
    return (struct triangles){vertices, points, is_pole, corners, size, count};
}
