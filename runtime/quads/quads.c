/* Turns particles into quads. The vertex shader in runtime/gl/ does the same on the GPU. */
#include "base/float_mode.h"
#include "runtime/draw/conventions.h"
#include "runtime/program/cpu_level.h"
#include "runtime/program/shape.h"
#include "runtime/quads/plan.h"

/* A linear filter reaches half a texel further, and any other only as far as rounding takes it. */
static void find_inner_cell(struct quad_plan *plan)
{
    const mote_material *material = plan->batch->material;
    const mote_pass *pass = material->pass_count ? material->passes[0] : NULL;
    const mote_texture_unit *unit = pass && pass->unit_count ? pass->units[0] : NULL;
    float across = 0, down = 0;
    if (unit && unit->image_count && unit->images[0]->width) {
        const bool is_linear = unit->sampler.mag_filter == MOTE_FILTER_LINEAR ||
                               unit->sampler.min_filter == MOTE_FILTER_LINEAR;
        const float texels = is_linear ? 0.5F : 1.0F / 64;
        const struct sheet tiles = tiles_of(pass);
        across = texels * (float)tiles.columns / (float)unit->images[0]->width;
        down = texels * (float)tiles.rows / (float)unit->images[0]->height;
    }
    plan->half_inner_cell[0] = fmaxf(plan->half_cell[0] - across, 0);
    plan->half_inner_cell[1] = fmaxf(plan->half_cell[1] - down, 0);
}

static bool is_identity(const float model[16])
{
    for (size_t i = 0; i < 16; i++)
        if (model[i] != (float)(i % 5 == 0))
            return false;
    return true;
}

struct quad_plan plan_quads(const mote_batch *batch, const mote_camera *camera,
                            float viewport_height)
{
    const struct sheet sheet = sheet_of(batch);
    const float columns = (float)sheet.columns, rows = (float)sheet.rows;
    struct quad_plan plan = {.batch = batch,
                             .camera = camera,
                             .viewport_height = viewport_height,
                             .viewpoint = viewpoint_of(batch, camera),
                             .has_model = !is_identity(batch->model),
                             .has_sheet = has_many_cells(sheet),
                             .shows_cells = shows_cells(batch),
                             .is_off_centre = batch->billboard->centre[0] != 0 ||
                                              batch->billboard->centre[1] != 0,
                             .columns = columns,
                             .rows = rows,
                             .half_cell = {0.5F / columns, 0.5F / rows}};
    if (plan.shows_cells)
        find_inner_cell(&plan);
    return plan;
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
    const struct quad_plan plan = plan_quads(batch, &standard, viewport_height);
#ifdef CAN_COMPILE_AVX2
    if (cpu_level() >= CPU_AVX2)
        return write_quads_avx2(&plan, vertices);
#endif
    return write_quads_baseline(&plan, vertices);
}

size_t mote_batch_quads(const mote_batch *batch, const mote_camera *camera, float viewport_height,
                        mote_vertex *vertices)
{
    return mote_batch_quads_with(batch, camera, viewport_height, vertices, NULL);
}
