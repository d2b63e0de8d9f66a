#include "runtime/gl/gl_renderer.h"

#include "base/float_mode.h"
#include "runtime/draw/conventions.h"
#include "runtime/gl/gl_batch.h"
#include "runtime/gl/gl_copy.h"

static struct gl_renderer *as_gl(mote_renderer *renderer)
{
    return (struct gl_renderer *)renderer;
}

static bool is_current(const struct gl_renderer *self)
{
    const mote_renderer_desc *desc = &self->base.desc;
    return !desc->get_current_context || desc->get_current_context() == self->context.handle;
}

/* ---- Drawing ------------------------------------------------------------------------------- */

static void infer(mote_renderer *renderer, mote_conventions *conventions)
{
    if ((conventions->depth_order && conventions->depth_range) || !is_current(as_gl(renderer)))
        return;
    const struct gl_depth depth = gl_read_depth(&as_gl(renderer)->context);
    fill_conventions(conventions, &depth.implied);
}

static void take_state(struct gl_renderer *self)
{
    if (self->base.desc.resets_gl_state)
        gl_assume_state(&self->context, &self->host, self->depth.function);
    else
        gl_save_state(&self->context, &self->host);
}

/* An sRGB target whose encoding cannot be turned off must be given linear light. */
static bool always_encodes(const struct gl_renderer *self)
{
    return !gl_has(&self->context, FEATURE_SRGB_CONTROL) && gl_is_target_srgb(&self->context);
}

static mote_status begin(mote_renderer *renderer)
{
    struct gl_renderer *self = as_gl(renderer);
    if (!is_current(self))
        return report_error(&renderer->desc, "the renderer's OpenGL context is not current");
    if (!renderer->resources.preparing &&
        self->context.gl.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return report_error(&renderer->desc, "the bound framebuffer is not complete");
    if (renderer->conventions.colours != MOTE_COLOURS_LINEAR && always_encodes(self))
        renderer->conventions.colours = MOTE_COLOURS_LINEAR;
    self->depth = gl_read_depth(&self->context);
    self->context.gl.GetIntegerv(GL_VIEWPORT, self->viewport);
    self->scene.depth_is_known = false;
    take_state(self);
    return MOTE_OK;
}

static void end(mote_renderer *renderer)
{
    gl_restore_state(&as_gl(renderer)->context, &as_gl(renderer)->host);
}

static bool checks_depth(const mote_material *material)
{
    for (uint32_t i = 0; i < material->pass_count; i++)
        if (material->passes[i]->depth_check)
            return true;
    return false;
}

static mote_status draw(mote_renderer *renderer, const mote_batch *batch, const mote_camera *camera)
{
    struct gl_renderer *self = as_gl(renderer);
    if (batch->buffers && !renderer->draws_gpu_batches)
        return report_error(&renderer->desc,
                            "OpenGL 4.3 is needed to draw an effect that runs on the GPU");
    const struct gl_depth *depth = &self->depth;
    mote_conventions host = renderer->conventions;
    fill_conventions(&host, &depth->implied);
    const mote_conventions own = conventions_of(camera, &host);
    const mote_conventions wanted = {.depth_order =
                                         host.depth_order ? host.depth_order : own.depth_order,
                                     .depth_range = depth->implied.depth_range};
    const mote_camera converted = converted_camera(camera, &own, &wanted);
    const struct draw_call call = {
        .batch = batch,
        .camera = &converted,
        .viewport = {(float)self->viewport[2], (float)self->viewport[3]},
        .is_depth_reversed =
            (wanted.depth_order == MOTE_DEPTH_ORDER_REVERSED) != depth->is_inverted,
        .is_linear = host.colours == MOTE_COLOURS_LINEAR,
    };
    /* The camera and OpenGL's state disagree on the depth order, and the wrong depth test would
     * hide every particle. */
    const bool is_in_doubt = !host.depth_order && call.is_depth_reversed && depth->looks_standard &&
                             checks_depth(batch->material) && gl_has_depth_buffer(&self->context);
    const mote_status status = gl_draw_batch(self, call, !is_in_doubt);
    if (status != MOTE_OK || !is_in_doubt)
        return status;
    return report_error(
        &renderer->desc,
        "the camera has reversed depth, but OpenGL's clear value and depth function are standard; "
        "state the depth_order in a mote_conventions");
}

static mote_status prepare(mote_renderer *renderer, const mote_batch *batch)
{
    const bool is_linear = renderer->conventions.colours == MOTE_COLOURS_LINEAR;
    return gl_prepare_batch(as_gl(renderer),
                            (struct draw_call){.batch = batch, .is_linear = is_linear});
}

/* ---- Creating and destroying --------------------------------------------------------------- */

static void delete_objects(const struct gl_api *gl, const struct resource *resource)
{
    switch (resource->kind) {
    case RESOURCE_TEXTURE:
        gl->DeleteTextures(1, &resource->name);
        break;
    case RESOURCE_SAMPLER:
        gl->DeleteSamplers(1, &resource->name);
        break;
    case RESOURCE_PROGRAM:
        gl->DeleteProgram(resource->program.name);
        break;
    case RESOURCE_MESH:
        gl->DeleteBuffers(2, (GLuint[]){resource->mesh.vertices, resource->mesh.indices});
        break;
    case RESOURCE_COPY:
        gl->DeleteFramebuffers(1, &resource->copy.framebuffer);
        gl->DeleteTextures(1, &resource->copy.texture);
        break;
    }
}

/* In another context our names would mean other objects, so nothing is deleted there. */
static void release(mote_renderer *renderer, const struct resource *resource)
{
    if (resource->kind == RESOURCE_PROGRAM)
        memory_free(&renderer->desc.allocator, resource->program.refusal);
    if (is_current(as_gl(renderer)))
        delete_objects(&as_gl(renderer)->context.gl, resource);
}

static void destroy(mote_renderer *renderer)
{
    const struct gl_renderer *self = as_gl(renderer);
    memory_free(&renderer->desc.allocator, self->geometry.details.start);
    if (!is_current(self))
        return;
    gl_delete_geometry(self);
    self->context.gl.DeleteTextures(1, &self->scene.lights);
}

mote_renderer *mote_gl_create_renderer_sized(const mote_renderer_desc *desc, size_t desc_size)
{
    ENTER_FLOAT_MODE(mote_renderer *, mote_gl_create_renderer_sized(desc, desc_size));
    static const struct renderer_ops ops = {.infer = infer,
                                            .begin = begin,
                                            .end = end,
                                            .draw = draw,
                                            .prepare = prepare,
                                            .release = release,
                                            .destroy = destroy};
    mote_renderer_desc ours;
    read_desc(&ours, sizeof ours, desc, desc_size);
    struct gl_context context;
    if (gl_context_load(&context, &ours) != MOTE_OK)
        return NULL;
    struct gl_renderer *self = as_gl(renderer_create(&ops, sizeof *self, &ours));
    if (!self)
        return NULL;
    self->context = context;
    self->base.draws_gpu_batches = gl_has(&context, FEATURE_GPU_BATCHES);
    /* Software rasterisers treat each instance as a draw call of its own. */
    self->prefers_instancing = !context.is_software;

    gl_save_state(&context, &self->host);
    gl_create_geometry(self);
    gl_restore_state(&context, &self->host);
    return &self->base;
}
