/* Draws on an SDL_Renderer. That has two dimensions and no shaders, so vertices are shaded here. */
#include "base/float_mode.h"
#include "runtime/draw/conventions.h"
#include "runtime/draw/viewpoint.h"
#include "runtime/sdl/platform.h"
#include "runtime/sdl/sdl_renderer_triangles.h"

struct sdl_renderer {
    mote_renderer base;
    struct sdl_renderer_triangles triangles;
};

static void pick_flipbook_tile(const mote_pass *pass, const uint8_t colour[4], float uv[2])
{
    bool by_alpha = pass->flipbook == MOTE_FLIPBOOK_BY_ALPHA;
    uint32_t columns = pass->flipbook_columns, tiles = columns * pass->flipbook_rows;
    uint32_t tile = SDL_min(colour[by_alpha ? 3 : 0] * tiles / 255, tiles - 1);
    uint32_t row = tile / columns;
    float u = (uv[0] + (float)(tile % columns)) / (float)columns;
    uv[0] = by_alpha ? 1 - u : u;
    uv[1] = (uv[1] + (float)row) / (float)pass->flipbook_rows;
}

static struct clip_vertex shade_vertex(const mote_vertex *vertex, const mote_pass *pass,
                                       const struct sdl_renderer_pass *sdl_pass,
                                       const float to_clip[16])
{
    struct clip_vertex shaded;
    for (size_t i = 0; i < 4; i++)
        shaded.values[CLIP_X + i] =
            vec3_dot(matrix_row(to_clip, i), vec3_at(vertex->position)) + to_clip[12 + i];
    float uv[] = {vertex->uv[0], vertex->uv[1], 1};
    if (pass->flipbook != MOTE_FLIPBOOK_NONE)
        pick_flipbook_tile(pass, vertex->colour, uv);
    for (size_t i = 0; i < 2; i++)
        shaded.values[CLIP_U + i] = vec3_dot(vec3_at(sdl_pass->uv_matrix[i]), vec3_at(uv));
    sdl_renderer_pass_colour(sdl_pass, vertex->colour, &shaded.values[CLIP_COLOUR]);
    return shaded;
}

static void add_quads(struct sdl_renderer *self, const struct draw_call *call, size_t quads)
{
    float to_clip[16];
    matrix_product(to_clip, call->camera->projection, call->camera->view);
    for (const mote_vertex *quad = self->base.vertices; quads > 0; quads--, quad += 4) {
        struct clip_vertex corners[4];
        for (size_t i = 0; i < 4; i++)
            corners[i] = shade_vertex(&quad[i], call->pass, self->triangles.sdl_pass, to_clip);
        sdl_renderer_add_triangle(&self->triangles, &corners[0], &corners[2], &corners[1]);
        sdl_renderer_add_triangle(&self->triangles, &corners[1], &corners[2], &corners[3]);
    }
}

static mote_status draw_pass(struct sdl_renderer *self, const struct draw_call *call)
{
    const bool *writes = call->pass->colour_write;
    if (!writes[0] && !writes[1] && !writes[2])
        return MOTE_OK;
    struct sdl_renderer_triangles *triangles = &self->triangles;
    struct sdl_renderer_pass sdl_pass;
    mote_status status = sdl_renderer_pass_prepare(&self->base, triangles->target, call, &sdl_pass);
    if (status != MOTE_OK)
        return status;

    triangles->sdl_pass = &sdl_pass;
    triangles->culled = culled_winding(call);
    memcpy(triangles->viewport, call->viewport, sizeof call->viewport);
    SDL_RenderGetScale(triangles->target, &triangles->scale[0], &triangles->scale[1]);
    triangles->failed = false;
    for (size_t first = 0; first < call->batch->count; first += QUADS_PER_CHUNK)
        add_quads(self, call, renderer_make_quads(&self->base, call, first));
    sdl_renderer_flush(triangles);
    triangles->sdl_pass = NULL;
    return triangles->failed ? MOTE_ERROR_GRAPHICS : MOTE_OK;
}

static mote_status draw(mote_renderer *renderer, const mote_batch *batch, const mote_camera *camera)
{
    struct sdl_renderer *self = (struct sdl_renderer *)renderer;
    SDL_Rect viewport = {0};
    SDL_RenderGetViewport(self->triangles.target, &viewport);
    const mote_camera standard = standard_camera(camera, &renderer->conventions);
    struct draw_call call = {
        .batch = batch, .camera = &standard, .viewport = {(float)viewport.w, (float)viewport.h}};
    mote_status status = MOTE_OK;
    for (uint32_t i = 0; status == MOTE_OK && i < batch->material->pass_count; i++) {
        call.pass = batch->material->passes[i];
        status = draw_pass(self, &call);
    }
    return status;
}

static void release(mote_renderer *renderer, const struct resource *resource)
{
    (void)renderer;
    if (resource->texture)
        SDL_DestroyTexture(resource->texture);
}

mote_renderer *mote_renderer_create_sdl_sized(SDL_Renderer *target, const mote_renderer_desc *desc,
                                              size_t desc_size)
{
    ENTER_FLOAT_MODE(mote_renderer *, mote_renderer_create_sdl_sized(target, desc, desc_size));
    static const struct renderer_ops ops = {.draw = draw, .release = release};
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(target, &info) != 0)
        return NULL;
    struct sdl_renderer *self =
        (struct sdl_renderer *)renderer_create(&ops, &sdl_platform, sizeof *self, desc, desc_size);
    if (!self)
        return NULL;
    self->triangles.is_software = info.flags & SDL_RENDERER_SOFTWARE;
    self->triangles.target = target;
    return &self->base;
}
