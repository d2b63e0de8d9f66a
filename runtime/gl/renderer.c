#include "runtime/gl/renderer.h"

#include "base/float_mode.h"
#include "base/hash.h"
#include "runtime/draw/conventions.h"
#include "runtime/draw/viewpoint.h"

enum { SWEEP_INTERVAL_MS = 1000, RESOURCE_LIFETIME_MS = 30000 };

/* ---- Resources ------------------------------------------------------------------------------- */

/* The index at which the key is, or would be inserted. */
static size_t find_place(const struct resources *resources, uint64_t key)
{
    size_t low = 0, high = resources->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (resources->items[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool insert_at(struct resources *resources, const mote_allocator *allocator, size_t place)
{
    if (resources->count == resources->capacity) {
        size_t capacity = 2 * resources->capacity + 16;
        struct resource *items =
            memory_resize(allocator, resources->items, capacity * sizeof *items);
        if (!items)
            return false;
        resources->items = items;
        resources->capacity = capacity;
    }
    struct resource *item = &resources->items[place];
    memmove(item + 1, item, (resources->count++ - place) * sizeof *item);
    memset(item, 0, sizeof *item);
    return true;
}

struct resource *renderer_resource(mote_renderer *renderer, enum resource_kind kind, uint64_t key)
{
    struct resources *resources = &renderer->resources;
    key = hash_number(key, kind);
    size_t place = find_place(resources, key);
    bool is_known = place < resources->count && resources->items[place].key == key;
    if (!is_known && !insert_at(resources, &renderer->desc.allocator, place))
        return NULL;
    struct resource *item = &resources->items[place];
    item->kind = kind;
    item->key = key;
    item->last_used = resources->now;
    return item;
}

static void drop_resources(mote_renderer *renderer, uint64_t last_used_before)
{
    struct resources *resources = &renderer->resources;
    size_t kept = 0;
    for (size_t i = 0; i < resources->count; i++) {
        if (resources->items[i].last_used < last_used_before)
            renderer->ops->release(renderer, &resources->items[i]);
        else
            resources->items[kept++] = resources->items[i];
    }
    resources->count = kept;
}

void renderer_set_time(mote_renderer *renderer, uint64_t milliseconds)
{
    /* Age is measured up to the last draw, so that a host that was paused loses nothing. */
    uint64_t last_draw = renderer->resources.now;
    renderer->resources.now = milliseconds;
    if (last_draw - renderer->last_sweep < SWEEP_INTERVAL_MS || last_draw < RESOURCE_LIFETIME_MS)
        return;
    renderer->last_sweep = last_draw;
    drop_resources(renderer, last_draw - RESOURCE_LIFETIME_MS);
}

/* ---- Creating and drawing -------------------------------------------------------------------- */

static void free_renderer(mote_renderer *renderer)
{
    const mote_allocator allocator = renderer->desc.allocator;
    mote_draw_list_destroy(renderer->list);
    memory_free(&allocator, renderer->resources.items);
    memory_free(&allocator, renderer->vertices);
    memory_free(&allocator, renderer);
}

mote_renderer *renderer_create(const struct renderer_ops *ops,
                               const struct renderer_platform *platform, size_t size,
                               const mote_renderer_desc *desc, size_t desc_size)
{
    mote_renderer_desc ours;
    read_desc(&ours, sizeof ours, desc, desc_size);
    mote_renderer *renderer = memory_zeroed(&ours.allocator, size);
    if (renderer) {
        renderer->ops = ops;
        renderer->platform = platform;
        renderer->desc = ours;
        renderer->list = mote_draw_list_create(&ours.allocator);
        /* A ribbon's chunk overlaps the one before by an instance. */
        renderer->vertices =
            memory_resize(&ours.allocator, NULL, sizeof(mote_vertex[QUADS_PER_CHUNK + 1][4]));
        if (renderer->list && renderer->vertices)
            return renderer;
        free_renderer(renderer);
    }
    platform->set_error("Out of memory");
    return NULL;
}

void mote_renderer_destroy(mote_renderer *renderer)
{
    if (!renderer)
        return;
    drop_resources(renderer, UINT64_MAX);
    if (renderer->ops->destroy)
        renderer->ops->destroy(renderer);
    free_renderer(renderer);
}

mote_status mote_renderer_set_conventions_sized(mote_renderer *renderer,
                                                const mote_conventions *conventions,
                                                size_t conventions_size)
{
    return renderer && read_conventions(&renderer->stated, conventions, conventions_size)
               ? MOTE_OK
               : MOTE_ERROR_ARGUMENT;
}

mote_status mote_renderer_draw_list(mote_renderer *renderer, const mote_draw_list *list,
                                    const mote_camera *camera)
{
    ENTER_FLOAT_MODE(mote_status, mote_renderer_draw_list(renderer, list, camera));
    if (!renderer || !list || !camera)
        return MOTE_ERROR_ARGUMENT;
    const mote_batch *batch = mote_draw_list_batch(list, 0);
    if (!batch)
        return MOTE_OK;
    renderer->conventions = renderer->stated;
    fill_conventions(&renderer->conventions, mote_draw_list_conventions(list));
    const struct renderer_ops *ops = renderer->ops;
    mote_status status = ops->begin ? ops->begin(renderer) : MOTE_OK;
    if (status != MOTE_OK)
        return status;

    renderer_set_time(renderer, renderer->platform->milliseconds());
    for (size_t i = 1; batch; batch = mote_draw_list_batch(list, i++)) {
        mote_status drawn = ops->draw(renderer, batch, camera);
        if (status == MOTE_OK)
            status = drawn;
    }
    if (ops->end)
        ops->end(renderer);
    return status;
}

mote_status mote_renderer_draw(mote_renderer *renderer, mote_effect *effect,
                               const mote_camera *camera)
{
    if (!renderer || !effect)
        return MOTE_ERROR_ARGUMENT;
    mote_conventions conventions = renderer->stated;
    if (renderer->ops->infer)
        renderer->ops->infer(renderer, &conventions);
    mote_draw_list_set_conventions(renderer->list, &conventions);
    mote_status status = mote_draw_list_build(renderer->list, &effect, 1, camera);
    return status == MOTE_OK ? mote_renderer_draw_list(renderer, renderer->list, camera) : status;
}

size_t renderer_make_quads(mote_renderer *renderer, const struct draw_call *call, size_t first)
{
    mote_batch chunk = *call->batch;
    size_t end = chunk.count - first > QUADS_PER_CHUNK ? first + QUADS_PER_CHUNK : chunk.count;
    if (first > 0 && chunk.billboard->shape == MOTE_SHAPE_RIBBON)
        first--;
    chunk.count = end - first;
    chunk.instances += first;
    if (chunk.headings)
        chunk.headings += first;

    /* Point sprites take their size from the first pass. */
    mote_material material = *chunk.material;
    material.passes = &call->pass;
    material.pass_count = 1;
    if (chunk.billboard->shape == MOTE_SHAPE_POINT_SPRITE)
        chunk.material = &material;
    return mote_batch_quads_with(&chunk, call->camera, call->viewport[1], renderer->vertices,
                                 &(mote_conventions){.handedness = MOTE_HANDEDNESS_RIGHT});
}

enum winding culled_winding(const struct draw_call *call)
{
    mote_shape shape = call->batch->billboard->shape;
    if (call->pass->cull == MOTE_CULL_NONE || shape == MOTE_SHAPE_RIBBON ||
        shape == MOTE_SHAPE_POINT_SPRITE)
        return WINDING_NEITHER;
    bool culls_back = call->pass->cull == MOTE_CULL_BACK;
    return culls_back != projection_mirrors(call->camera) ? WINDING_CLOCKWISE
                                                          : WINDING_ANTICLOCKWISE;
}

const mote_image *image_or_white(const mote_image *image)
{
    static const uint8_t pixel[] = {255, 255, 255, 255};
    static const mote_image white = {.name = "(white)",
                                     .key = UINT64_MAX,
                                     .width = 1,
                                     .height = 1,
                                     .frames = 1,
                                     .pixels = pixel};
    return image && image->pixels ? image : &white;
}
