#include "runtime/sdl/sdl_renderer_triangles.h"

#include <math.h>

/* Six planes, and two more for each of five ways of slicing, can each add a corner. */
enum { MAX_CORNERS = 3 + 6 + 2 * 5, MAX_REPEATS = 32, MAX_SLICES = 256 };

/* SDL interpolates without perspective, which does not show within this ratio of depths. */
static const float depth_step = 1.08F;

/* Convex. */
struct polygon {
    size_t count;
    struct clip_vertex corners[MAX_CORNERS];
};

/* For x, y and z, the level is a value after the perspective divide. */
static float height_above(const struct clip_vertex *vertex, size_t axis, float level)
{
    return vertex->values[axis] - level * (axis < CLIP_W ? vertex->values[CLIP_W] : 1);
}

static float projected(const struct clip_vertex *vertex, size_t axis)
{
    return vertex->values[axis] / (axis < CLIP_W ? vertex->values[CLIP_W] : 1);
}

static void find_range(const struct polygon *polygon, size_t axis, float *low, float *high)
{
    *low = *high = projected(&polygon->corners[0], axis);
    for (size_t i = 1; i < polygon->count; i++) {
        float value = projected(&polygon->corners[i], axis);
        *low = SDL_min(*low, value);
        *high = SDL_max(*high, value);
    }
}

static void add_corner(struct polygon *polygon, const struct clip_vertex *corner)
{
    if (polygon->count < MAX_CORNERS)
        polygon->corners[polygon->count++] = *corner;
}

/* Interpolates from below, so that two triangles that share an edge find the same point. */
static struct clip_vertex crossing(const struct clip_vertex *below, const struct clip_vertex *above,
                                   size_t axis, float level)
{
    float depth = height_above(below, axis, level);
    float share = depth / (depth - height_above(above, axis, level));
    struct clip_vertex point;
    for (size_t i = 0; i < CLIP_VALUES; i++)
        point.values[i] = below->values[i] + share * (above->values[i] - below->values[i]);
    return point;
}

/* Keeps what is above the level, and moves the rest to `below`. */
static void split(struct polygon *polygon, size_t axis, float level, struct polygon *below)
{
    struct polygon above;
    above.count = below->count = 0;
    for (size_t i = 0; i < polygon->count; i++) {
        const struct clip_vertex *from = &polygon->corners[i];
        const struct clip_vertex *to = &polygon->corners[(i + 1) % polygon->count];
        bool starts_below = height_above(from, axis, level) < 0;
        add_corner(starts_below ? below : &above, from);
        if (starts_below != (height_above(to, axis, level) < 0)) {
            struct clip_vertex point =
                starts_below ? crossing(from, to, axis, level) : crossing(to, from, axis, level);
            add_corner(below, &point);
            add_corner(&above, &point);
        }
    }
    *polygon = above;
}

/* ---- Output -------------------------------------------------------------------------------- */

void sdl_renderer_flush(struct sdl_renderer_triangles *triangles)
{
    if (triangles->count > 0 && SDL_RenderGeometry(triangles->target, triangles->sdl_pass->texture,
                                                   triangles->vertices, triangles->count, NULL, 0))
        triangles->failed = true;
    triangles->count = 0;
}

static SDL_Vertex on_screen(const struct sdl_renderer_triangles *triangles,
                            const struct clip_vertex *vertex)
{
    const float *values = vertex->values;
    uint8_t colour[4];
    for (size_t i = 0; i < 4; i++)
        colour[i] = (uint8_t)clamp(values[CLIP_COLOUR + i] + 0.5F, 0, 255);
    return (SDL_Vertex){
        .position = {clamp(1 + projected(vertex, CLIP_X), 0, 2) * triangles->viewport[0] / 2,
                     clamp(1 - projected(vertex, CLIP_Y), 0, 2) * triangles->viewport[1] / 2},
        .color = {colour[0], colour[1], colour[2], colour[3]},
        .tex_coord = {clamp(values[CLIP_U], 0, 1), clamp(values[CLIP_V], 0, 1)},
    };
}

/* SDL's software renderer reads past a texture if a whole triangle lies on its far edge. */
static void keep_off_edge(float *a, float *b, float *c, uint32_t texels)
{
    float last = 1 - 0.5F / (float)texels;
    if (*a > last && *b > last && *c > last)
        *a = *b = *c = last;
}

/* The software renderer rounds corners down to whole pixels, and copies a rectangle in place of two
 * triangles that make one, even if their texture is turned. So corners go to the nearest pixel,
 * with a fraction that differs from one triangle to the next. */
static void adapt_to_software(const struct sdl_renderer_triangles *triangles, SDL_Vertex corners[3])
{
    SDL_FPoint *a = &corners[0].tex_coord, *b = &corners[1].tex_coord, *c = &corners[2].tex_coord;
    keep_off_edge(&a->x, &b->x, &c->x, triangles->sdl_pass->image->width);
    keep_off_edge(&a->y, &b->y, &c->y, triangles->sdl_pass->image->height);
    const float *scale = triangles->scale, fraction = triangles->count % 2 ? 0.25F : 0.5F;
    for (size_t i = 0; i < 3; i++) {
        SDL_FPoint *position = &corners[i].position;
        position->x = (floorf(position->x * scale[0] + 0.5F) + fraction) / scale[0];
        position->y = (floorf(position->y * scale[1] + 0.5F) + fraction) / scale[1];
    }
}

static void emit(struct sdl_renderer_triangles *triangles, const struct polygon *polygon)
{
    for (size_t i = 2; i < polygon->count; i++) {
        if (triangles->count == MAX_QUEUED_VERTICES)
            sdl_renderer_flush(triangles);
        SDL_Vertex *corners = &triangles->vertices[triangles->count];
        corners[0] = on_screen(triangles, &polygon->corners[0]);
        corners[1] = on_screen(triangles, &polygon->corners[i - 1]);
        corners[2] = on_screen(triangles, &polygon->corners[i]);
        if (triangles->is_software)
            adapt_to_software(triangles, corners);
        triangles->count += 3;
    }
}

/* ---- Slicing ------------------------------------------------------------------------------- */

static const size_t slicing_order[] = {CLIP_W, CLIP_X, CLIP_Y, CLIP_U, CLIP_V};

/* In pixels. SDL's software renderer multiplies a triangle's area, in quarter pixels, by a position
 * in the texture, and keeps that in an int. A triangle for which it overflowed would crash. */
static float largest_safe_side(const mote_image *image)
{
    return sqrtf((float)(1 << 28) / (float)SDL_max(image->width, image->height));
}

/* The first level above `low` at which to cut, if any. Adjacent triangles get the same ones. */
static float next_cut(const struct sdl_renderer_triangles *triangles, size_t axis, float low,
                      float span)
{
    if (axis == CLIP_W) {
        bool is_deep = low + span > low * depth_step;
        return is_deep ? powf(depth_step, floorf(logf(low) / logf(depth_step) + 0.01F) + 1)
                       : INFINITY;
    }
    if (axis < CLIP_W) {
        float pixels = triangles->viewport[axis] * triangles->scale[axis];
        float step = 2 * largest_safe_side(triangles->sdl_pass->image) / pixels;
        return triangles->is_software && span > step ? (floorf(low / step + 0.01F) + 1) * step
                                                     : INFINITY;
    }
    float cut = floorf(low + 1e-4F) + 1;
    mote_address address = triangles->sdl_pass->address[axis - CLIP_U];
    if (address == MOTE_ADDRESS_WRAP || address == MOTE_ADDRESS_MIRROR)
        return span < MAX_REPEATS ? cut : INFINITY;
    return cut <= 1 ? SDL_max(cut, 0) : INFINITY;
}

/* Brings a slice that lies within one repeat of the texture back to the first. False to drop it. */
static bool wrap_slice(const struct sdl_renderer_triangles *triangles, size_t axis,
                       struct polygon *slice)
{
    float low, high;
    find_range(slice, axis, &low, &high);
    if (low >= 0 && high <= 1)
        return true;
    float repeat = floorf((low + high) / 2);
    mote_address address = triangles->sdl_pass->address[axis - CLIP_U];
    if (address == MOTE_ADDRESS_CLAMP || address == MOTE_ADDRESS_BORDER)
        return address == MOTE_ADDRESS_CLAMP || repeat == 0;
    bool is_mirrored = address == MOTE_ADDRESS_MIRROR && fmodf(repeat, 2) != 0;
    for (size_t i = 0; i < slice->count; i++) {
        float *value = &slice->corners[i].values[axis];
        *value = is_mirrored ? repeat + 1 - *value : *value - repeat;
    }
    return true;
}

static void slice_and_emit(struct sdl_renderer_triangles *triangles, struct polygon *polygon,
                           size_t stage)
{
    if (polygon->count < 3 || stage == COUNT_OF(slicing_order)) {
        emit(triangles, polygon);
        return;
    }
    size_t axis = slicing_order[stage];
    float low, high;
    find_range(polygon, axis, &low, &high);
    float span = high - low;
    for (int slices = 0; slices < MAX_SLICES && polygon->count >= 3; slices++) {
        low = next_cut(triangles, axis, low, span);
        bool is_last = !(low < high);
        struct polygon below, *slice = is_last ? polygon : &below;
        if (!is_last)
            split(polygon, axis, low, &below);
        if (slice->count >= 3 && (axis < CLIP_U || wrap_slice(triangles, axis, slice)))
            slice_and_emit(triangles, slice, stage + 1);
        if (is_last)
            return;
    }
}

/* ---- Clipping and culling ------------------------------------------------------------------ */

static bool is_any_outside(const struct polygon *polygon, size_t axis)
{
    for (size_t i = 0; i < polygon->count; i++)
        if (fabsf(polygon->corners[i].values[axis]) > polygon->corners[i].values[CLIP_W])
            return true;
    return false;
}

static void clip_to_view(struct polygon *polygon)
{
    for (size_t axis = CLIP_X; axis <= CLIP_Z; axis++) {
        if (!is_any_outside(polygon, axis))
            continue;
        struct polygon below;
        split(polygon, axis, -1, &below);
        split(polygon, axis, 1, &below);
        *polygon = below;
    }
}

/* The sign of this determinant is the winding, even of a triangle that passes behind the eye. */
static float signed_area(const float *a, const float *b, const float *c)
{
    double x[] = {a[CLIP_X], b[CLIP_X], c[CLIP_X]}, y[] = {a[CLIP_Y], b[CLIP_Y], c[CLIP_Y]};
    return (float)(a[CLIP_W] * (x[1] * y[2] - x[2] * y[1]) +
                   b[CLIP_W] * (x[2] * y[0] - x[0] * y[2]) +
                   c[CLIP_W] * (x[0] * y[1] - x[1] * y[0]));
}

void sdl_renderer_add_triangle(struct sdl_renderer_triangles *triangles,
                               const struct clip_vertex *a, const struct clip_vertex *b,
                               const struct clip_vertex *c)
{
    float size = signed_area(a->values, b->values, c->values);
    if (!isnormal(size) ||
        triangles->culled == (size < 0 ? WINDING_CLOCKWISE : WINDING_ANTICLOCKWISE))
        return;
    struct polygon polygon;
    polygon.count = 0;
    add_corner(&polygon, a);
    add_corner(&polygon, b);
    add_corner(&polygon, c);
    clip_to_view(&polygon);
    slice_and_emit(triangles, &polygon, 0);
}
