/* Turns particles into quads. The vertex shader in runtime/gl/ does the same on the GPU. */
#include "base/float_mode.h"
#include "runtime/draw/axes.h"
#include "runtime/draw/conventions.h"
#include "runtime/draw/sheet.h"

#include <string.h>

/* A quad's place in the world or in the texture: its middle, and half of each side. */
struct rectangle {
    struct vec3 middle;
    struct quad_axes half;
};

/* What is the same for all of a batch. */
struct quad_maker {
    const mote_batch *batch;
    const mote_billboard *billboard;
    struct viewpoint viewpoint;
    struct sheet sheet;
    float cell_width, cell_height;
    bool shows_cells, has_shared_axes;
    struct quad_axes shared_axes; /* in the world */
    struct quad_axes inner_cell;  /* half of the part of a cell that a filter can keep within */
};

/* The axes are perpendicular, and each keeps its length. */
static struct quad_axes turn_clockwise(struct quad_axes axes, float degrees)
{
    float x_square = vec3_dot(axes.x, axes.x), y_square = vec3_dot(axes.y, axes.y);
    if (x_square == 0 || y_square == 0)
        return axes;
    float angle = degrees * (float)(RADIANS_IN_A_TURN / 360);
    float cosine = cosf(angle), sine = sinf(angle), ratio = sqrtf(x_square / y_square);
    return (struct quad_axes){
        vec3_subtract(vec3_scale(axes.x, cosine), vec3_scale(axes.y, sine * ratio)),
        vec3_add(vec3_scale(axes.y, cosine), vec3_scale(axes.x, sine / ratio)),
    };
}

/* In the world. */
static struct quad_axes own_axes(const struct quad_maker *maker, size_t index)
{
    struct quad_axes axes = billboard_axes(&maker->viewpoint, maker->batch, index);
    if (maker->billboard->rotate_vertices)
        axes = turn_clockwise(axes, maker->batch->instances[index].rotation);
    return (struct quad_axes){matrix_times_direction(maker->batch->model, axes.x),
                              matrix_times_direction(maker->batch->model, axes.y)};
}

static inline struct vec3 position_in_world(const struct quad_maker *maker,
                                            const mote_instance *instance)
{
    return matrix_times_point(maker->batch->model, vec3_at(instance->position));
}

/* Since v grows downwards, "up" is negative. */
static inline struct rectangle sheet_cell(const struct quad_maker *maker, uint32_t frame)
{
    uint32_t column = 0, row = 0;
    if (frame != 0) {
        column = frame % maker->sheet.columns;
        row = frame / maker->sheet.columns % maker->sheet.rows;
    }
    return (struct rectangle){
        {((float)column + 0.5F) * maker->cell_width, ((float)row + 0.5F) * maker->cell_height, 0},
        {{maker->cell_width / 2, 0, 0}, {0, -maker->cell_height / 2, 0}},
    };
}

static inline struct vec3 point_in(const struct rectangle *rectangle, float right, float up)
{
    return vec3_add(rectangle->middle, vec3_add(vec3_scale(rectangle->half.x, right),
                                                vec3_scale(rectangle->half.y, up)));
}

static inline void write_vertex(mote_vertex *vertex, struct vec3 position, struct vec3 uv,
                                const mote_instance *instance)
{
    *vertex = (mote_vertex){.position = {position.x, position.y, position.z}, .uv = {uv.x, uv.y}};
    memcpy(vertex->colour, instance->colour, sizeof vertex->colour);
}

/* A call would add an eighth to the cost of a plain quad. */
__attribute__((always_inline)) static inline void write_quad(mote_vertex quad[4],
                                                             const struct rectangle *place,
                                                             const struct rectangle *cell,
                                                             const mote_instance *instance)
{
    write_vertex(&quad[0], point_in(place, -1, 1), point_in(cell, -1, 1), instance);
    write_vertex(&quad[1], point_in(place, 1, 1), point_in(cell, 1, 1), instance);
    write_vertex(&quad[2], point_in(place, -1, -1), point_in(cell, -1, -1), instance);
    write_vertex(&quad[3], point_in(place, 1, -1), point_in(cell, 1, -1), instance);
}

/* Gives the picture that turning the texture would, but covers the cell and none of its
 * neighbours. As there, the size stretches the picture after it has turned. */
static struct quad_axes follow_texture(struct quad_axes half, float degrees)
{
    float angle = degrees * (float)(RADIANS_IN_A_TURN / 360);
    float cosine = cosf(angle), sine = sinf(angle);
    return (struct quad_axes){vec3_add(vec3_scale(half.x, cosine), vec3_scale(half.y, sine)),
                              vec3_subtract(vec3_scale(half.y, cosine), vec3_scale(half.x, sine))};
}

static void write_billboard(const struct quad_maker *maker, size_t index, mote_vertex quad[4])
{
    const mote_billboard *billboard = maker->billboard;
    const mote_instance *instance = &maker->batch->instances[index];
    struct quad_axes axes = maker->has_shared_axes ? maker->shared_axes : own_axes(maker, index);
    struct rectangle cell = sheet_cell(maker, instance->frame);
    struct rectangle place = {
        position_in_world(maker, instance),
        {vec3_scale(axes.x, instance->size[0] / 2), vec3_scale(axes.y, instance->size[1] / 2)},
    };
    place.middle = point_in(&place, 2 * billboard->centre[0], 2 * billboard->centre[1]);
    if (instance->rotation != 0 && maker->shows_cells) {
        cell.half = maker->inner_cell;
        if (!billboard->rotate_vertices)
            place.half = follow_texture(place.half, instance->rotation);
    } else if (instance->rotation != 0 && !billboard->rotate_vertices) {
        cell.half = turn_clockwise(cell.half, instance->rotation);
    }
    write_quad(quad, &place, &cell, instance);
}

/* A linear filter reaches half a texel further, and any other only as far as rounding takes it. */
static struct quad_axes inner_cell(const struct quad_maker *maker)
{
    float right = maker->cell_width / 2, down = maker->cell_height / 2;
    const mote_material *material = maker->batch->material;
    const mote_pass *pass = material->pass_count ? material->passes[0] : NULL;
    const mote_texture_unit *unit = pass && pass->unit_count ? pass->units[0] : NULL;
    if (unit && unit->image_count && unit->images[0]->width) {
        const bool is_linear = unit->sampler.mag_filter == MOTE_FILTER_LINEAR ||
                               unit->sampler.min_filter == MOTE_FILTER_LINEAR;
        const float texels = is_linear ? 0.5F : 1.0F / 64;
        const struct sheet tiles = tiles_of(pass);
        right -= texels * (float)tiles.columns / (float)unit->images[0]->width;
        down -= texels * (float)tiles.rows / (float)unit->images[0]->height;
    }
    return (struct quad_axes){{fmaxf(right, 0), 0, 0}, {0, -fmaxf(down, 0), 0}};
}

static void write_billboards(struct quad_maker maker, mote_vertex *vertices)
{
    if (maker.shows_cells)
        maker.inner_cell = inner_cell(&maker);
    maker.has_shared_axes = maker.batch->count > 0 && !maker.billboard->rotate_vertices &&
                            shares_axes(&maker.viewpoint, maker.billboard);
    if (maker.has_shared_axes)
        maker.shared_axes = own_axes(&maker, 0);
    for (size_t i = 0; i < maker.batch->count; i++)
        write_billboard(&maker, i, vertices + 4 * i);
}

static float point_pixels(const mote_point *point, float depth, float viewport_height)
{
    float size = point->size, unit = 1;
    if (point->attenuated) {
        const float *terms = point->attenuation;
        size /= sqrtf(fmaxf(terms[0] + (terms[1] + terms[2] * depth) * depth, 1e-12F));
        unit = viewport_height;
    }
    return fmaxf(fminf(fmaxf(size, point->min), point->max) * unit, 1);
}

static void write_point_sprites(const struct quad_maker *maker, const mote_camera *camera,
                                float viewport_height, mote_vertex *vertices)
{
    const mote_point *point = &maker->batch->material->passes[0]->point;
    const float *projection = camera->projection;
    struct vec3 right = matrix_row(camera->view, 0), up = matrix_row(camera->view, 1);
    float half_pixel = 1 / (fabsf(projection[5]) * fmaxf(viewport_height, 1) * vec3_dot(up, up));
    struct rectangle cell = {0};
    if (point->sprite)
        cell = (struct rectangle){{0.5F, 0.5F, 0}, {{0.5F, 0, 0}, {0, -0.5F, 0}}};

    for (size_t i = 0; i < maker->batch->count; i++) {
        const mote_instance *instance = &maker->batch->instances[i];
        struct vec3 position = position_in_world(maker, instance);
        float z = matrix_times_point(camera->view, position).z;
        float half = point_pixels(point, fabsf(z), viewport_height) * half_pixel *
                     (projection[11] * z + projection[15]);
        struct rectangle place = {position, {vec3_scale(right, half), vec3_scale(up, half)}};
        write_quad(vertices + 4 * i, &place, &cell, instance);
    }
}

/* Where one end of the segment that runs to particle `last` is in its cell. With other cells beside
 * it, a segment that crosses from one tile to the next shows only its part in the middle one. */
static float ribbon_u(const struct quad_maker *maker, size_t end, size_t last)
{
    if (maker->billboard->shape != MOTE_SHAPE_STRIP)
        return maker->batch->headings[end].along;
    const mote_strip_point *strip = maker->batch->strip;
    if (!maker->shows_cells)
        return strip[end].u;
    const float tile = floorf(strip[last - 1].u / 2 + strip[last].u / 2);
    return fmaxf(0, fminf(strip[end].u - tile, 1));
}

/* Writes the top and bottom of one end of a ribbon's quad. The texture's u runs along it. */
static void write_ribbon_end(const struct quad_maker *maker, size_t index, size_t last,
                             mote_vertex *top)
{
    const mote_instance *instance = &maker->batch->instances[index];
    struct vec3 side = ribbon_side(&maker->viewpoint, maker->batch, index, last);
    side = matrix_times_direction(maker->batch->model, vec3_scale(side, instance->size[0] / 2));
    struct vec3 middle = position_in_world(maker, instance);
    struct rectangle cell = sheet_cell(maker, instance->frame);
    float along = 2 * ribbon_u(maker, index, last) - 1;
    write_vertex(top, vec3_add(middle, side), point_in(&cell, along, 1), instance);
    write_vertex(top + 2, vec3_subtract(middle, side), point_in(&cell, along, -1), instance);
}

static size_t write_ribbons(const struct quad_maker *maker, mote_vertex *vertices)
{
    size_t quads = 0;
    for (size_t i = 1; i < maker->batch->count; i++) {
        if (maker->batch->headings[i].along > 0) {
            mote_vertex *quad = vertices + 4 * quads++;
            write_ribbon_end(maker, i - 1, i, quad);
            write_ribbon_end(maker, i, i, quad + 1);
        }
    }
    return quads;
}

static bool has_quads(const mote_batch *batch)
{
    if (!batch || !batch->material || !batch->billboard || !batch->instances)
        return false;
    mote_shape shape = batch->billboard->shape;
    if (shape == MOTE_SHAPE_MESH || shape == MOTE_SHAPE_LIGHT)
        return false;
    /* An old host's copy of a batch ends before the members that only the newer shapes have. */
    return (!has_headings(shape) || batch->headings) &&
           (shape != MOTE_SHAPE_FREE || batch->orientations) &&
           (shape != MOTE_SHAPE_STRIP || batch->strip);
}

size_t mote_batch_quads_sized(const mote_batch *batch, const mote_camera *camera,
                              float viewport_height, mote_vertex *vertices,
                              const mote_conventions *conventions, size_t conventions_size)
{
    ENTER_FLOAT_MODE(size_t, mote_batch_quads_sized(batch, camera, viewport_height, vertices,
                                                    conventions, conventions_size));
    mote_conventions host;
    if (!has_quads(batch) || !camera || !vertices ||
        !read_conventions(&host, conventions, conventions_size))
        return 0;
    const mote_camera standard = standard_camera(camera, &host);
    struct sheet sheet = sheet_of(batch);
    const struct quad_maker maker = {
        .batch = batch,
        .billboard = batch->billboard,
        .viewpoint = viewpoint_of(batch, &standard),
        .sheet = sheet,
        .cell_width = 1 / (float)sheet.columns,
        .cell_height = 1 / (float)sheet.rows,
        .shows_cells = shows_cells(batch),
    };
    if (is_ribbon(batch->billboard->shape))
        return write_ribbons(&maker, vertices);
    if (batch->billboard->shape == MOTE_SHAPE_POINT_SPRITE)
        write_point_sprites(&maker, &standard, viewport_height, vertices);
    else
        write_billboards(maker, vertices);
    return batch->count;
}

size_t mote_batch_quads(const mote_batch *batch, const mote_camera *camera, float viewport_height,
                        mote_vertex *vertices)
{
    return mote_batch_quads_with(batch, camera, viewport_height, vertices, NULL);
}
