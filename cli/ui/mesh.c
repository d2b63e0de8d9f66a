#include "cli/ui/mesh.h"

#include "cli/common/heap.h"
#include "cli/ui/rectangle.h"
#include "cli/ui/theme.h"

#include <math.h>
#include <stdlib.h>

enum { CORNER_POINTS = 6, ARC_SEGMENTS = 24 };

void mesh_begin(struct mesh *mesh, SDL_Rect clip)
{
    mesh->vertex_count = 0;
    mesh->run_count = 0;
    mesh_clip(mesh, clip);
}

void mesh_free(struct mesh *mesh)
{
    free(mesh->vertices);
    free(mesh->runs);
    *mesh = (struct mesh){0};
}

void mesh_clip(struct mesh *mesh, SDL_Rect clip)
{
    HEAP_RESERVE(mesh->runs, mesh->run_capacity, mesh->run_count + 1);
    mesh->runs[mesh->run_count++] = (struct mesh_run){clip, mesh->vertex_count};
}

static SDL_Vertex solid(float x, float y, SDL_Color colour)
{
    const float white = ATLAS_SOLID / 2.0F / ATLAS_SIZE;
    return (SDL_Vertex){{x, y}, colour, {white, white}};
}

static void add_triangle(struct mesh *mesh, SDL_Vertex a, SDL_Vertex b, SDL_Vertex c)
{
    HEAP_RESERVE(mesh->vertices, mesh->vertex_capacity, mesh->vertex_count + 3);
    mesh->vertices[mesh->vertex_count++] = a;
    mesh->vertices[mesh->vertex_count++] = b;
    mesh->vertices[mesh->vertex_count++] = c;
    mesh->runs[mesh->run_count - 1].end = mesh->vertex_count;
}

static void add_quad(struct mesh *mesh, const SDL_Vertex corners[4])
{
    add_triangle(mesh, corners[0], corners[1], corners[2]);
    add_triangle(mesh, corners[0], corners[2], corners[3]);
}

static SDL_FPoint corner_of(SDL_FRect area, size_t corner)
{
    return (SDL_FPoint){corner == 1 || corner == 2 ? area.x + area.w : area.x,
                        corner >= 2 ? area.y + area.h : area.y};
}

void mesh_gradient(struct mesh *mesh, SDL_FRect area, const SDL_Color corners[4])
{
    SDL_Vertex quad[4];
    for (size_t i = 0; i < 4; i++)
        quad[i] = solid(corner_of(area, i).x, corner_of(area, i).y, corners[i]);
    add_quad(mesh, quad);
}

void mesh_glyph(struct mesh *mesh, SDL_FPoint at, SDL_Rect source, SDL_Color colour)
{
    const SDL_FRect area = {at.x, at.y, (float)source.w, (float)source.h};
    const SDL_FRect texels = {(float)source.x / ATLAS_SIZE, (float)source.y / ATLAS_SIZE,
                              area.w / ATLAS_SIZE, area.h / ATLAS_SIZE};
    SDL_Vertex quad[4];
    for (size_t i = 0; i < 4; i++)
        quad[i] = (SDL_Vertex){corner_of(area, i), colour, corner_of(texels, i)};
    add_quad(mesh, quad);
}

/* The unit vector to the left of the line from one point to another, or zero. */
static SDL_FPoint normal(SDL_FPoint from, SDL_FPoint to)
{
    const float length = hypotf(to.x - from.x, to.y - from.y);
    if (length < 1e-3F)
        return (SDL_FPoint){0, 0};
    return (SDL_FPoint){(to.y - from.y) / length, (from.x - to.x) / length};
}

/* A polygon's corner, moved outwards. */
static SDL_Vertex outset(const SDL_FPoint *points, size_t count, size_t index, float distance,
                         SDL_Color colour)
{
    const SDL_FPoint point = points[index % count];
    const SDL_FPoint before = normal(points[(index + count - 1) % count], point);
    const SDL_FPoint after = normal(point, points[(index + 1) % count]);
    const float mitre = distance / fmaxf(1 + before.x * after.x + before.y * after.y, 0.5F);
    return solid(point.x + (before.x + after.x) * mitre, point.y + (before.y + after.y) * mitre,
                 colour);
}

void mesh_polygon(struct mesh *mesh, const SDL_FPoint *points, size_t count, SDL_Color colour)
{
    const SDL_Vertex hub = outset(points, count, 0, -0.5F, colour);
    for (size_t i = 0; i < count; i++) {
        /* The edge is a strip one pixel wide, which fades out. */
        const SDL_Vertex edge[] = {
            outset(points, count, i, -0.5F, colour),
            outset(points, count, i + 1, -0.5F, colour),
            outset(points, count, i + 1, 0.5F, faded(colour, 0)),
            outset(points, count, i, 0.5F, faded(colour, 0)),
        };
        add_quad(mesh, edge);
        if (i > 0 && i + 1 < count)
            add_triangle(mesh, hub, edge[0], edge[1]);
    }
}

void mesh_rounded(struct mesh *mesh, SDL_FRect area, float radius, SDL_Color colour)
{
    if (area.w <= 0 || area.h <= 0)
        return;
    /* Some of each side stays straight, since two points in one place would have no normal. */
    radius = fminf(radius, fminf(area.w, area.h) * 0.49F);
    const SDL_FRect centres = inset(area, radius, radius);
    SDL_FPoint points[4 * CORNER_POINTS];
    size_t count = 0;
    for (size_t corner = 0; corner < 4; corner++) {
        const SDL_FPoint centre = corner_of(centres, corner);
        for (size_t i = 0; i < CORNER_POINTS; i++) {
            const float angle = ((float)corner + (float)i / (CORNER_POINTS - 1)) * (float)M_PI_2;
            points[count++] =
                (SDL_FPoint){centre.x - radius * cosf(angle), centre.y - radius * sinf(angle)};
        }
    }
    mesh_polygon(mesh, points, count, colour);
}

/* One segment of a stroke. `sides` are unit vectors across the stroke, at each end. */
static void add_stroke(struct mesh *mesh, const SDL_FPoint ends[2], const SDL_FPoint sides[2],
                       const SDL_Color colours[2], float width)
{
    const float core = fmaxf(width - 1, 0) / 2;
    const float offsets[] = {-core - 1, -core, core, core + 1};
    SDL_Vertex rails[4][2];
    for (size_t rail = 0; rail < 4; rail++) {
        for (size_t end = 0; end < 2; end++)
            rails[rail][end] =
                solid(ends[end].x + sides[end].x * offsets[rail],
                      ends[end].y + sides[end].y * offsets[rail],
                      rail == 0 || rail == 3 ? faded(colours[end], 0) : colours[end]);
    }
    for (size_t i = 0; i < 3; i++)
        if (offsets[i] < offsets[i + 1])
            add_quad(mesh,
                     (SDL_Vertex[]){rails[i][0], rails[i][1], rails[i + 1][1], rails[i + 1][0]});
}

void mesh_line(struct mesh *mesh, const SDL_FPoint ends[2], const SDL_Color colours[2], float width)
{
    const SDL_FPoint side = normal(ends[0], ends[1]);
    add_stroke(mesh, ends, (SDL_FPoint[]){side, side}, colours, width);
}

void mesh_arc(struct mesh *mesh, SDL_FPoint centre, float radius, float turns, float width,
              SDL_Color colour)
{
    for (size_t i = 0; i < ARC_SEGMENTS; i++) {
        SDL_FPoint ends[2];
        SDL_FPoint sides[2];
        for (size_t end = 0; end < 2; end++) {
            const float angle = (float)(i + end) / ARC_SEGMENTS * turns * 2 * (float)M_PI;
            sides[end] = (SDL_FPoint){-sinf(angle), -cosf(angle)};
            ends[end] =
                (SDL_FPoint){centre.x + sides[end].x * radius, centre.y + sides[end].y * radius};
        }
        add_stroke(mesh, ends, sides, (SDL_Color[]){colour, colour}, width);
    }
}
