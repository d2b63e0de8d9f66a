#include "runtime/gl/compute/drawing.h"

#include "runtime/gl/compute/batch_pool.h"
#include "runtime/gl/compute/kernels.h"
#include "runtime/gl/compute/pages.h"
#include "runtime/gl/compute/scan.h"
#include "runtime/gl/compute/tables.h"
#include "runtime/gl/compute/transfer.h"

enum { QUAD_CORNERS = 4 };

/* ---- Instances ----------------------------------------------------------------------------- */

struct layer_drawing {
    const struct gpu_layer *layer;
    struct gpu_device *device;
    uint32_t most;
    struct parameters given; /* to the draw kernel */
};

static struct layer_drawing begin_drawing(const struct gpu_layer *layer)
{
    return (struct layer_drawing){layer, layer->system->device,
                                  at_most(most_particles(&layer->base), most_slots(layer)),
                                  .given.distance_column = layer->base.layer->distance_column};
}

static void set_vector(struct parameters *given, const float xyz[3], float w)
{
    given->x = (scalar){.real = xyz[0]}.bits;
    given->y = (scalar){.real = xyz[1]}.bits;
    given->z = (scalar){.real = xyz[2]}.bits;
    given->w = (scalar){.real = w}.bits;
}

static void run_draw_kernel(const struct layer_drawing *drawing, struct gpu_dispatch *dispatch)
{
    const struct gpu_layer *layer = drawing->layer;
    dispatch->views[BIND_FIELDS] = scratch_view(drawing->device, SCRATCH_FIELDS);
    dispatch->views[BIND_PLACES] = scratch_view(drawing->device, SCRATCH_PLACES);
    gpu_run_kernel(layer, &layer->system->kernels[layer->base.layer->draw], drawing->most,
                   dispatch);
}

/* Leaves what was sorted by in SCRATCH_FIELDS, and each rank's place in SCRATCH_PLACES. */
static void find_places(struct layer_drawing *drawing)
{
    struct gpu_device *device = drawing->device;
    const bool has_strands = is_ribbon(drawing->layer->base.layer->billboard.shape);
    reserve_scratch(device, SCRATCH_FIELDS, (uint64_t)RIBBON_OUTPUTS * drawing->most);
    reserve_scratch(device, SCRATCH_PLACES, drawing->most);
    gpu_reserve_sort(device, drawing->most);
    struct gpu_dispatch dispatch = {.given = drawing->given};
    dispatch.given.is_measuring = true;
    run_draw_kernel(drawing, &dispatch);

    dispatch = layer_dispatch(drawing->layer);
    dispatch.groups = groups_over(drawing->most);
    dispatch.views[BIND_FIELDS] = scratch_view(device, SCRATCH_FIELDS);
    dispatch.views[BIND_PLACES] = scratch_view(device, SCRATCH_PLACES);
    dispatch.views[BIND_ENTRIES] = scratch_view(device, SCRATCH_ENTRIES);
    run_gpu_pass(device, has_strands ? PASS_KEY_BY_STRAND : PASS_KEY_BY_DEPTH, &dispatch);
    gpu_sort(device, drawing->most, has_strands ? STRAND_BITS : DEPTH_BITS);
    dispatch.views[BIND_ENTRIES] = scratch_view(device, SCRATCH_ENTRIES);
    run_gpu_pass(device, PASS_FIND_PLACES, &dispatch);
    drawing->given.has_places = true;
}

/* Takes the particles whose places are from `first` on. A ribbon's kernel gives no headings, but a
 * strip's gives its normals in their place. */
static void write_instances(const struct layer_drawing *drawing, const struct gpu_batch *batch,
                            uint32_t first)
{
    const mote_shape shape = drawing->layer->base.layer->billboard.shape;
    struct gpu_dispatch dispatch = {
        .given = drawing->given,
        .views = {[BIND_INSTANCES] = view_of(batch->parts[PART_INSTANCES]),
                  [BIND_HEADINGS] =
                      view_of(batch->parts[is_ribbon(shape) ? PART_STRIP : PART_HEADINGS]),
                  [BIND_EXTRAS] = view_of(batch->parts[PART_EXTRAS])}};
    dispatch.given.window_first = first;
    dispatch.given.window_size = batch->base.most;
    dispatch.given.has_headings = shape != MOTE_SHAPE_RIBBON && batch->base.buffers.headings;
    run_draw_kernel(drawing, &dispatch);
}

static void finish_instances(const struct layer_drawing *drawing, const struct gpu_batch *batch,
                             uint32_t first, const struct instance_conversion *conversion)
{
    const struct layer_description *layer = drawing->layer->base.layer;
    const uint32_t *tints = conversion->tints;
    const bool is_mesh = layer->billboard.shape == MOTE_SHAPE_MESH;
    bool converts = conversion->is_scaled;
    for (size_t i = 0; i < COUNT_OF(conversion->tints); i++)
        converts |= tints[i] != UNIT_TINT;
    struct gpu_dispatch dispatch = layer_dispatch(drawing->layer);
    dispatch.given =
        (struct parameters){.window_first = first,
                            .window_size = batch->base.most,
                            .count = converts ? batch->base.most : 0,
                            .is_scaled = conversion->is_scaled,
                            .is_mesh = is_mesh,
                            .corners = is_mesh ? layer->mesh->index_count : QUAD_CORNERS,
                            .red = tints[0],
                            .green = tints[1],
                            .blue = tints[2],
                            .alpha = tints[3]};
    set_vector(&dispatch.given, conversion->offset, conversion->scale);
    dispatch.groups = groups_over(dispatch.given.count);
    dispatch.views[BIND_INSTANCES] = view_of(batch->parts[PART_INSTANCES]);
    dispatch.views[BIND_ITEMS] = view_of(batch->parts[PART_COMMAND]);
    run_gpu_pass(drawing->device, PASS_FINISH_INSTANCES, &dispatch);
}

/* ---- Ribbons ------------------------------------------------------------------------------- */

/* Finds the strands and each point's u. Gives the dispatch for the passes that follow. */
static struct gpu_dispatch walk_strands(const struct layer_drawing *drawing,
                                        const struct gpu_batch *batch, bool is_measuring)
{
    /* Points that a lane walks in one dispatch. */
    enum { LONG_WALK = 1 << 16, SHORT_WALK = 1 << 12 };
    struct gpu_device *device = drawing->device;
    const struct layer_description *layer = drawing->layer->base.layer;
    const bool is_strip = layer->billboard.shape == MOTE_SHAPE_STRIP;
    reserve_scratch(device, SCRATCH_STRAND_STARTS, scanned_words(drawing->most));
    reserve_scratch(device, SCRATCH_STRANDS, (uint64_t)drawing->most + 1);
    struct gpu_dispatch dispatch = layer_dispatch(drawing->layer);
    dispatch.given = (struct parameters){
        .window_size = device->info.loop_limit ? SHORT_WALK : LONG_WALK,
        .x = (scalar){.real = layer->ribbon_uv == RIBBON_UV_TILE ? layer->ribbon_tile : 1}.bits,
        .is_measuring = is_measuring,
        .has_headings = is_strip,
        .ribbon_uv = layer->ribbon_uv,
        .distance_column = layer->distance_column};
    dispatch.groups = groups_over(drawing->most);
    dispatch.views[BIND_ENTRIES] = scratch_view(device, SCRATCH_ENTRIES);
    dispatch.views[BIND_ITEMS] = scratch_view(device, SCRATCH_STRAND_STARTS);
    dispatch.views[BIND_STRANDS] = scratch_view(device, SCRATCH_STRANDS);
    dispatch.views[BIND_PLACES] = scratch_view(device, SCRATCH_FIELDS);
    dispatch.views[BIND_INSTANCES] = view_of(batch->parts[PART_INSTANCES]);
    dispatch.views[BIND_HEADINGS] = view_of(batch->parts[PART_HEADINGS]);
    dispatch.views[BIND_STRIP] = view_of(batch->parts[PART_STRIP]);
    run_gpu_pass(device, PASS_MARK_STRANDS, &dispatch);
    gpu_scan(device, dispatch.views[BIND_ITEMS], drawing->most);
    run_gpu_pass(device, PASS_LIST_STRANDS, &dispatch);
    const uint32_t longest = is_strip && layer->ribbon_uv != RIBBON_UV_POINTS ? drawing->most : 0;
    for (; dispatch.given.window_first < longest;
         dispatch.given.window_first += dispatch.given.window_size)
        run_gpu_pass(device, PASS_WALK_STRANDS, &dispatch);
    return dispatch;
}

static void join_ribbons(const struct layer_drawing *drawing, const struct gpu_batch *batch)
{
    const struct gpu_dispatch dispatch = walk_strands(drawing, batch, false);
    run_gpu_pass(drawing->device, PASS_FINISH_POINTS, &dispatch);
    run_gpu_pass(drawing->device, PASS_FINISH_LAST_POINTS, &dispatch);
}

void gpu_measure_strands(struct executor *executor)
{
    const struct gpu_layer *layer = (const struct gpu_layer *)executor;
    struct layer_drawing drawing = begin_drawing(layer);
    struct gpu_batch *batch = drawing.most ? gpu_take_batch(layer, drawing.most) : NULL;
    if (!batch)
        return;
    find_places(&drawing);
    write_instances(&drawing, batch, 0);
    struct gpu_dispatch dispatch = walk_strands(&drawing, batch, true);
    dispatch.views[BIND_PLACES] = scratch_view(drawing.device, SCRATCH_PLACES);
    gpu_run_on_pages(layer, &drawing.device->programs.passes[PASS_NOTE_DISTANCES], &dispatch);
    gpu_release_batch(&batch->base);
}

/* ---- A whole layer ------------------------------------------------------------------------- */

/* Each batch takes a pass over the whole pool, so it is as large as it may be. A ribbon's points
 * must all be in one, since each is joined to the one before. */
static uint32_t batch_size(const struct gpu_layer *layer)
{
    const struct gpu_driver *driver = &layer->system->device->driver;
    const struct layer_description *description = layer->base.layer;
    const uint64_t extras = word_bytes(extras_of(description));
    const uint64_t widest = extras > sizeof(mote_instance) ? extras : sizeof(mote_instance);
    const uint32_t size = (uint32_t)(page_bytes(driver, UINT32_MAX) / widest);
    return is_ribbon(description->billboard.shape) ? MAX_QUOTA : size > TILE ? size : TILE;
}

static struct device_batch *write_batches(struct layer_drawing *drawing,
                                          const struct instance_conversion *conversion)
{
    const struct gpu_layer *layer = drawing->layer;
    const bool has_strands = is_ribbon(layer->base.layer->billboard.shape);
    if (has_strands || layer->base.layer->is_sorted)
        find_places(drawing);
    struct device_batch *batches = NULL, **link = &batches;
    uint32_t first = 0;
    do {
        struct gpu_batch *batch =
            gpu_take_batch(layer, at_most(drawing->most - first, batch_size(layer)));
        if (!batch)
            break;
        write_instances(drawing, batch, first);
        if (has_strands)
            join_ribbons(drawing, batch);
        finish_instances(drawing, batch, first, conversion);
        *link = &batch->base;
        link = &batch->base.next;
        first += batch->base.most;
    } while (first < drawing->most && !drawing->device->driver.failure);
    return batches;
}

struct device_batch *gpu_draw(const struct simulation *simulation, struct executor *executor,
                              const float view[4], const struct instance_conversion *conversion)
{
    struct gpu_layer *layer = (struct gpu_layer *)executor;
    struct device_batch *batches = NULL;
    gpu_enter(&layer->system->device->driver);
    gpu_send_assets(layer->system, simulation);
    if (gpu_upload(layer)) {
        struct layer_drawing drawing = begin_drawing(layer);
        set_vector(&drawing.given, view, view[3]);
        batches = write_batches(&drawing, conversion);
    }
    if (leave_system(layer->system))
        return batches;
    for (struct device_batch *next; batches; batches = next) {
        next = batches->next;
        gpu_release_batch(batches);
    }
    return NULL;
}
