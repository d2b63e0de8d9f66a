#include "runtime/gl/renderer.h"

#include "base/float_mode.h"
#include "runtime/draw/conventions.h"
#include "runtime/draw/viewpoint.h"

static void free_renderer(mote_renderer *renderer)
{
    const mote_allocator allocator = renderer->desc.allocator;
    mote_draw_list_destroy(renderer->list);
    memory_free(&allocator, renderer->lights.hosts.start);
    memory_free(&allocator, renderer->lights.chosen.start);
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
    free_resources(renderer);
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

static bool are_finite(const float values[3])
{
    return isfinite(values[0]) && isfinite(values[1]) && isfinite(values[2]);
}

static bool is_valid_scene(const mote_scene *scene)
{
    if (scene->light_count > 0 && !scene->lights)
        return false;
    for (size_t i = 0; i < scene->light_count; i++) {
        const mote_light *light = &scene->lights[i];
        if (!are_finite(light->position) || !are_finite(light->colour) ||
            !isfinite(light->radius) || light->radius < 0)
            return false;
    }
    return are_finite(scene->ambient) && are_finite(scene->sun_direction) &&
           are_finite(scene->sun_colour);
}

mote_status mote_renderer_set_scene_sized(mote_renderer *renderer, const mote_scene *scene,
                                          size_t scene_size)
{
    ENTER_FLOAT_MODE(mote_status, mote_renderer_set_scene_sized(renderer, scene, scene_size));
    mote_scene ours;
    read_desc(&ours, sizeof ours, scene, scene_size);
    if (!renderer || !is_valid_scene(&ours))
        return MOTE_ERROR_ARGUMENT;
    struct growable *lights = &renderer->lights.hosts;
    if (!make_room(&renderer->desc.allocator, lights, ours.light_count, sizeof(mote_light)))
        return MOTE_ERROR_MEMORY;
    if (ours.light_count > 0)
        ours.lights = memcpy(lights->start, ours.lights, ours.light_count * sizeof(mote_light));
    renderer->scene = ours;
    return MOTE_OK;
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
    renderer->lights.listed = mote_draw_list_lights(list, &renderer->lights.listed_count);
    for (size_t i = 1; batch; batch = mote_draw_list_batch(list, i++)) {
        mote_status drawn = ops->draw(renderer, batch, camera);
        if (status == MOTE_OK)
            status = drawn;
    }
    renderer->lights.listed_count = 0;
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

mote_batch chunk_of(const mote_batch *batch, size_t first)
{
    mote_batch chunk = *batch;
    size_t end = chunk.count - first > QUADS_PER_CHUNK ? first + QUADS_PER_CHUNK : chunk.count;
    if (first > 0 && is_ribbon(chunk.billboard->shape))
        first--;
    chunk.count = end - first;
    chunk.instances += first;
    if (chunk.headings)
        chunk.headings += first;
    if (chunk.orientations)
        chunk.orientations += first;
    if (chunk.strip)
        chunk.strip += first;
    if (chunk.extras)
        chunk.extras += first * extra_count_of(batch);
    return chunk;
}

size_t renderer_make_quads(mote_renderer *renderer, const struct draw_call *call, size_t first)
{
    mote_batch chunk = chunk_of(call->batch, first);
    /* Point sprites take their size from the first pass. */
    mote_pass pass = *call->pass;
    mote_material material = *chunk.material;
    material.passes = (const mote_pass *[]){&pass};
    material.pass_count = 1;
    if (call->has_surface) {
        material.ignores_sheet = pass.point.sprite = true;
        pass.flipbook = MOTE_FLIPBOOK_NONE;
    }
    if (call->has_surface || chunk.billboard->shape == MOTE_SHAPE_POINT_SPRITE)
        chunk.material = &material;
    return mote_batch_quads_with(&chunk, call->camera, call->viewport[1], renderer->vertices,
                                 &(mote_conventions){.handedness = MOTE_HANDEDNESS_RIGHT});
}

bool matrix_mirrors(const float matrix[16])
{
    const struct vec3 x = direction_of(vec3_at(matrix)), y = direction_of(vec3_at(matrix + 4));
    return vec3_dot(vec3_cross(x, y), vec3_at(matrix + 8)) < 0;
}

bool space_mirrors(const struct draw_call *call)
{
    return matrix_mirrors(call->camera->view) != matrix_mirrors(call->batch->model);
}

enum winding culled_winding(const struct draw_call *call)
{
    mote_shape shape = call->batch->billboard->shape;
    if (call->pass->cull == MOTE_CULL_NONE || is_ribbon(shape) ||
        shape == MOTE_SHAPE_POINT_SPRITE || call->mirroring == MIRRORS_SOME)
        return WINDING_NEITHER;
    const bool culls_back = call->pass->cull == MOTE_CULL_BACK;
    const bool mirrors = projection_mirrors(call->camera) != (call->mirroring == MIRRORS_ALL);
    return culls_back != mirrors ? WINDING_CLOCKWISE : WINDING_ANTICLOCKWISE;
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
