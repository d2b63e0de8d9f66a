/* Draws on an SDL_Renderer. That has two dimensions and no shaders, so vertices are shaded here. */
#include "base/float_mode.h"
#include "runtime/draw/conventions.h"
#include "runtime/draw/viewpoint.h"
#include "runtime/sdl/platform.h"
#include "runtime/sdl/sdl_renderer_meshes.h"

struct sdl_renderer {
    mote_renderer base;
    struct sdl_renderer_triangles triangles;
    bool skips_code, has_failed; /* in the list that is being drawn */
    bool has_told_of_code;
};

static void add_quads(struct sdl_renderer *self, const struct draw_call *call, size_t quads)
{
    float to_clip[16];
    matrix_product(to_clip, call->camera->projection, call->camera->view);
    for (const mote_vertex *quad = self->base.vertices; quads > 0; quads--, quad += 4) {
        struct clip_vertex corners[4];
        for (size_t i = 0; i < 4; i++)
            corners[i] =
                sdl_renderer_shade_vertex(self->triangles.sdl_pass, call->pass, to_clip, &quad[i]);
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
    if (call->batch->billboard->shape != MOTE_SHAPE_MESH)
        for (size_t first = 0; first < call->batch->count; first += QUADS_PER_CHUNK)
            add_quads(self, call, renderer_make_quads(&self->base, call, first));
    else if (!sdl_renderer_add_meshes(triangles, call, &self->base.desc.allocator))
        status = MOTE_ERROR_MEMORY;
    sdl_renderer_flush(triangles);
    triangles->sdl_pass = NULL;
    return triangles->failed ? MOTE_ERROR_GRAPHICS : status;
}

static mote_status draw(mote_renderer *renderer, const mote_batch *batch, const mote_camera *camera)
{
    struct sdl_renderer *self = (struct sdl_renderer *)renderer;
    if (batch->buffers) {
        self->has_failed = true;
        return report_error(&renderer->desc,
                            "An SDL_Renderer cannot draw an effect that runs on the GPU");
    }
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
    if (status != MOTE_OK) {
        self->has_failed = true;
        return status == MOTE_ERROR_GRAPHICS ? report_error(&renderer->desc, "%s", SDL_GetError())
                                             : status;
    }
    if (!batch->shader || self->has_told_of_code)
        return MOTE_OK;
    self->skips_code = true;
    return MOTE_ERROR_GRAPHICS;
}

/* The notice comes last, as drawing may set SDL's error. It waits for a list with no failure. */
static void end(mote_renderer *renderer)
{
    struct sdl_renderer *self = (struct sdl_renderer *)renderer;
    if (self->skips_code && !self->has_failed) {
        report_error(
            &renderer->desc,
            "An SDL_Renderer cannot run 'on pixel' or 'on vertex' code, which stock looks and "
            "frame_blend use too, and draws without it");
        self->has_told_of_code = true;
    }
    self->skips_code = self->has_failed = false;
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
    static const struct renderer_ops ops = {.draw = draw, .end = end, .release = release};
    const mote_renderer_desc ours = sdl_desc_of(desc, desc_size);
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(target, &info) != 0) {
        report_error(&ours, "%s", SDL_GetError());
        return NULL;
    }
    struct sdl_renderer *self = (struct sdl_renderer *)renderer_create(&ops, sizeof *self, &ours);
    if (!self)
        return NULL;
    self->triangles.is_software = info.flags & SDL_RENDERER_SOFTWARE;
    self->triangles.target = target;
    return &self->base;
}
