#include "runtime/sdl/sdl_renderer_meshes.h"

#include "runtime/draw/sheet.h"
#include "runtime/quads/axes.h"

/* An instance or a triangle. */
struct depth_entry {
    float depth;
    uint32_t index;
};

struct mesh_drawer {
    struct sdl_renderer_triangles *triangles;
    const struct draw_call *call;
    const mote_batch *batch;
    float to_clip[16], to_view[16]; /* from the batch's space */
    bool is_mirrored;
    struct depth_entry *instances, *faces;
    struct clip_vertex *corners; /* of one instance */
    float *depths;               /* likewise */
};

/* SDL_qsort is not stable, so the index breaks ties. */
static int further_first(const void *left, const void *right)
{
    const struct depth_entry *a = left, *b = right;
    if (a->depth != b->depth)
        return a->depth > b->depth ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

/* Never NaN, which would sort nowhere. */
static float depth_of(const struct mesh_drawer *drawer, struct vec3 place)
{
    return clamp(-matrix_times_point(drawer->to_view, place).z, -1e30F, 1e30F);
}

static void shade_corners(const struct mesh_drawer *drawer, size_t index)
{
    const mote_batch *batch = drawer->batch;
    const mote_instance *instance = &batch->instances[index];
    const float *q = batch->orientations[index].quaternion;
    const struct quad_axes axes =
        turned_axes((struct vfields){vf_all(q[0]), vf_all(q[1]), vf_all(q[2]), vf_all(q[3])});
    const struct vec3 x = vec3_scale(vv_first(axes.x), instance->size[0]);
    const struct vec3 y = vec3_scale(vv_first(axes.y), instance->size[1]);
    const struct vec3 z = vec3_scale(vv_first(vv_cross(axes.x, axes.y)), instance->rotation);
    const struct sheet sheet = sheet_of(batch);
    const uint32_t column = instance->frame % sheet.columns;
    const uint32_t row = instance->frame / sheet.columns % sheet.rows;
    for (uint32_t i = 0; i < batch->mesh->vertex_count; i++) {
        const mote_mesh_vertex *own = &batch->mesh->vertices[i];
        const struct vec3 place =
            vec3_add(vec3_add(vec3_at(instance->position), vec3_scale(x, own->position[0])),
                     vec3_add(vec3_scale(y, own->position[1]), vec3_scale(z, own->position[2])));
        mote_vertex vertex = {.position = {place.x, place.y, place.z},
                              .uv = {((float)column + own->uv[0]) / (float)sheet.columns,
                                     ((float)row + own->uv[1]) / (float)sheet.rows}};
        memcpy(vertex.colour, instance->colour, sizeof vertex.colour);
        drawer->corners[i] = sdl_renderer_shade_vertex(
            drawer->triangles->sdl_pass, drawer->call->pass, drawer->to_clip, &vertex);
        drawer->depths[i] = depth_of(drawer, place);
    }
}

static void add_instance(const struct mesh_drawer *drawer, size_t index)
{
    const mote_mesh *mesh = drawer->batch->mesh;
    const mote_instance *instance = &drawer->batch->instances[index];
    const uint32_t face_count = mesh->index_count / 3;
    shade_corners(drawer, index);
    for (uint32_t i = 0; i < face_count; i++) {
        const uint32_t *face = &mesh->indices[3 * (size_t)i];
        drawer->faces[i] = (struct depth_entry){
            drawer->depths[face[0]] + drawer->depths[face[1]] + drawer->depths[face[2]], i};
    }
    SDL_qsort(drawer->faces, face_count, sizeof *drawer->faces, further_first);
    /* A mirror image has the same front, though it is wound the other way. */
    const bool is_reversed =
        drawer->is_mirrored != (instance->size[0] * instance->size[1] * instance->rotation < 0);
    for (uint32_t i = 0; i < face_count; i++) {
        const uint32_t *face = &mesh->indices[3 * (size_t)drawer->faces[i].index];
        sdl_renderer_add_triangle(drawer->triangles, &drawer->corners[face[0]],
                                  &drawer->corners[face[1 + is_reversed]],
                                  &drawer->corners[face[2 - is_reversed]]);
    }
}

/* Instances that write no depth stay in the list's order, as they would with a depth buffer. */
static void order_instances(const struct mesh_drawer *drawer)
{
    const mote_batch *batch = drawer->batch;
    for (uint32_t i = 0; i < batch->count; i++)
        drawer->instances[i] =
            (struct depth_entry){depth_of(drawer, vec3_at(batch->instances[i].position)), i};
    if (drawer->call->pass->depth_check && drawer->call->pass->depth_write)
        SDL_qsort(drawer->instances, batch->count, sizeof *drawer->instances, further_first);
}

bool sdl_renderer_add_meshes(struct sdl_renderer_triangles *triangles, const struct draw_call *call,
                             const mote_allocator *allocator)
{
    const mote_batch *batch = call->batch;
    const size_t face_count = batch->mesh->index_count / 3,
                 corner_count = batch->mesh->vertex_count;
    struct mesh_drawer drawer = {.triangles = triangles,
                                 .call = call,
                                 .batch = batch,
                                 .is_mirrored = viewpoint_of(batch, call->camera).handedness < 0};
    drawer.instances =
        memory_resize(allocator, NULL,
                      (batch->count + face_count) * sizeof(struct depth_entry) +
                          corner_count * (sizeof(struct clip_vertex) + sizeof(float)));
    if (!drawer.instances)
        return false;
    drawer.faces = drawer.instances + batch->count;
    drawer.corners = (struct clip_vertex *)(drawer.faces + face_count);
    drawer.depths = (float *)(drawer.corners + corner_count);
    matrix_product(drawer.to_view, call->camera->view, batch->model);
    matrix_product(drawer.to_clip, call->camera->projection, drawer.to_view);

    order_instances(&drawer);
    for (size_t i = 0; i < batch->count; i++)
        add_instance(&drawer, drawer.instances[i].index);
    memory_free(allocator, drawer.instances);
    return true;
}
