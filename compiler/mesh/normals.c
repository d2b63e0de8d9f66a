/* The corners at one point that are joined by smooth edges form a *fan*, which has one normal. */
#include "compiler/mesh/normals.h"

#include "runtime/program/surface.h"

#include <stdlib.h>

/* So that rounding cannot decide a fold that is exactly at the crease angle. */
#define COSINE_SLACK 1e-5F

#define NO_VERTEX UINT32_MAX

struct edge {
    uint32_t low, high; /* its points */
    uint32_t corner;    /* at which it starts */
};

struct fan {
    uint32_t leader; /* another corner of the fan; the one that is its own leader has the rest */
    struct vec3 normal;
    bool is_pointed; /* as at the tip of a cone, where no one normal would do */
};

struct smoothing {
    const struct triangles *triangles;
    struct vec3 *faces; /* each triangle's unit normal */
    struct fan *fans;   /* for each corner */
};

/* The C library's cosine differs between machines. This one is good to 1e-8, up to 180 degrees. */
static float cosine_of(double degrees)
{
    const double angle = degrees * (M_PI / 180);
    double sum = 1;
    for (int n = 22; n > 0; n -= 2)
        sum = 1 - sum * angle * angle / (n * (n - 1));
    return (float)sum;
}

/* Between two unit vectors, in radians. Good to 0.005, and the same on all machines. */
static float angle_between(struct vec3 a, struct vec3 b)
{
    const float cosine = vec3_dot(a, b), size = fminf(fabsf(cosine), 1);
    const float acute = sqrtf(1 - size) * (1.5707963F + size * (size * 0.05F - 0.2056F));
    return cosine < 0 ? (float)M_PI - acute : acute;
}

static uint32_t next_corner(uint32_t corner)
{
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static uint32_t point_at(const struct triangles *triangles, uint32_t corner)
{
    return triangles->points[triangles->corners[corner]];
}

static struct vec3 position_at(const struct triangles *triangles, uint32_t corner)
{
    return vec3_at(triangles->vertices[triangles->corners[corner]].position);
}

/* ---- Fans ---------------------------------------------------------------------------------- */

static struct fan *fan_of(struct fan *fans, uint32_t corner)
{
    while (fans[corner].leader != corner)
        corner = fans[corner].leader = fans[fans[corner].leader].leader;
    return &fans[corner];
}

static void join(struct fan *fans, uint32_t a, uint32_t b)
{
    const uint32_t leader = fan_of(fans, b)->leader;
    fan_of(fans, a)->leader = leader;
}

static int compare_edges(const void *first, const void *second)
{
    const struct edge *a = first, *b = second;
    if (a->low != b->low)
        return a->low < b->low ? -1 : 1;
    if (a->high != b->high)
        return a->high < b->high ? -1 : 1;
    return (a->corner > b->corner) - (a->corner < b->corner);
}

static const struct edge *sorted_edges(struct arena *arena, const struct triangles *triangles)
{
    struct edge *edges = NEW_ARRAY(arena, struct edge, triangles->corner_count);
    for (uint32_t i = 0; i < triangles->corner_count; i++) {
        const uint32_t from = point_at(triangles, i), to = point_at(triangles, next_corner(i));
        edges[i] = from < to ? (struct edge){from, to, i} : (struct edge){to, from, i};
    }
    qsort(edges, triangles->corner_count, sizeof *edges, compare_edges);
    return edges;
}

static void join_smooth_edges(struct arena *arena, struct smoothing *smoothing, float least_cosine)
{
    const struct triangles *triangles = smoothing->triangles;
    const struct edge *edges = sorted_edges(arena, triangles);
    for (uint32_t i = 1; i < triangles->corner_count; i++) {
        const uint32_t a = edges[i - 1].corner, b = edges[i].corner;
        /* Triangles with the same side in front run along their edge in opposite ways. */
        if (point_at(triangles, a) == point_at(triangles, next_corner(b)) &&
            point_at(triangles, b) == point_at(triangles, next_corner(a)) &&
            vec3_dot(smoothing->faces[a / 3], smoothing->faces[b / 3]) >= least_cosine) {
            join(smoothing->fans, a, next_corner(b));
            join(smoothing->fans, b, next_corner(a));
        }
    }
}

/* Weighted by angle, so that it does not matter which way a quad was cut. */
static void sum_normals(struct smoothing *smoothing)
{
    const struct triangles *triangles = smoothing->triangles;
    for (uint32_t i = 0; i < triangles->corner_count; i++) {
        const uint32_t next = next_corner(i), last = next_corner(next);
        const struct vec3 here = position_at(triangles, i);
        const float angle =
            angle_between(vec3_direction(vec3_subtract(position_at(triangles, next), here)),
                          vec3_direction(vec3_subtract(position_at(triangles, last), here)));
        struct fan *fan = fan_of(smoothing->fans, i);
        fan->normal = vec3_add(fan->normal, vec3_scale(smoothing->faces[i / 3], angle));
    }
    for (uint32_t i = 0; i < triangles->corner_count; i++)
        smoothing->fans[i].normal = vec3_direction(smoothing->fans[i].normal);
}

/* Neighbours round a pole differ little however sharp it is, so it is judged as a whole. */
static void find_tips(struct smoothing *smoothing, float least_cosine)
{
    const struct triangles *triangles = smoothing->triangles;
    for (uint32_t i = 0; i < triangles->corner_count; i++) {
        struct fan *fan = fan_of(smoothing->fans, i);
        fan->is_pointed |= triangles->is_pole[point_at(triangles, i)] &&
                           vec3_dot(fan->normal, smoothing->faces[i / 3]) < least_cosine;
    }
}

/* ---- Vertices ------------------------------------------------------------------------------ */

static struct vec3 normal_at(const struct smoothing *smoothing, uint32_t corner)
{
    const struct triangles *triangles = smoothing->triangles;
    const struct vec3 given = vec3_at(triangles->vertices[triangles->corners[corner]].normal);
    if (!vec3_is_zero(given))
        return given;
    const struct fan *fan = fan_of(smoothing->fans, corner);
    return fan->is_pointed || vec3_is_zero(fan->normal) ? smoothing->faces[corner / 3]
                                                        : fan->normal;
}

/* Each vertex of the grid gets a copy for each normal that it has, which is at most six. */
static mote_mesh split_vertices(struct arena *arena, const struct smoothing *smoothing)
{
    const struct triangles *triangles = smoothing->triangles;
    ARRAY(mote_mesh_vertex) vertices = {0};
    uint32_t *indices = NEW_ARRAY(arena, uint32_t, triangles->corner_count);
    uint32_t *earlier_copies = NEW_ARRAY(arena, uint32_t, triangles->corner_count);
    uint32_t *last_copies = NEW_ARRAY(arena, uint32_t, triangles->vertex_count);
    for (uint32_t i = 0; i < triangles->vertex_count; i++)
        last_copies[i] = NO_VERTEX;
    for (uint32_t i = 0; i < triangles->corner_count; i++) {
        const uint32_t original = triangles->corners[i];
        const struct vec3 normal = normal_at(smoothing, i);
        uint32_t copy = last_copies[original];
        while (copy < vertices.count &&
               !vec3_is_zero(vec3_subtract(vec3_at(vertices.items[copy].normal), normal)))
            copy = earlier_copies[copy];
        if (copy == NO_VERTEX) {
            copy = vertices.count;
            PUSH(arena, vertices, triangles->vertices[original]);
            vec3_store(vertices.items[copy].normal, normal);
            earlier_copies[copy] = last_copies[original];
            last_copies[original] = copy;
        }
        indices[i] = copy;
    }
    return (mote_mesh){.vertices = vertices.items,
                       .indices = indices,
                       .vertex_count = vertices.count,
                       .index_count = triangles->corner_count};
}

mote_mesh add_normals(struct arena *arena, const struct triangles *triangles, float crease)
{
    const uint32_t count = triangles->corner_count;
    struct smoothing smoothing = {triangles, NEW_ARRAY(arena, struct vec3, count / 3),
                                  NEW_ARRAY(arena, struct fan, count)};
    for (uint32_t i = 0; i < count; i += 3)
        smoothing.faces[i / 3] =
            vec3_direction(triangle_normal(triangles->vertices, &triangles->corners[i]));
    for (uint32_t i = 0; i < count; i++)
        smoothing.fans[i].leader = i;
    join_smooth_edges(arena, &smoothing, cosine_of(crease) - COSINE_SLACK);
    sum_normals(&smoothing);
    find_tips(&smoothing, cosine_of(crease / 2) - COSINE_SLACK);
    return split_vertices(arena, &smoothing);
}
