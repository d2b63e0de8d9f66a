#include "runtime/gl/gl_renderer.h"

#include "runtime/draw/conventions.h"
#include "runtime/draw/sheet.h"
#include "runtime/gl/gl_program.h"
#include "runtime/gl/gl_shader.h"
#include "runtime/gl/gl_texture.h"

#include <math.h>

#define INSTANCE(member) \
    ARRAY_INSTANCES, BUFFER_INSTANCES, sizeof(mote_instance), offsetof(mote_instance, member)
#define HEADING(member) \
    ARRAY_INSTANCES, BUFFER_HEADINGS, sizeof(mote_heading), offsetof(mote_heading, member)
#define VERTEX(member) \
    ARRAY_QUADS, BUFFER_VERTICES, sizeof(mote_vertex), offsetof(mote_vertex, member)

static const struct vertex_input {
    GLuint location;
    GLint count;
    GLenum type;
    int array, buffer;
    GLsizei stride;
    uintptr_t offset;
} inputs[] = {
    {INPUT_POSITION, 3, GL_FLOAT, INSTANCE(position)},
    {INPUT_COLOUR, 4, GL_UNSIGNED_BYTE, INSTANCE(colour)},
    {INPUT_SIZE, 2, GL_FLOAT, INSTANCE(size)},
    {INPUT_ROTATION, 1, GL_FLOAT, INSTANCE(rotation)},
    {INPUT_FRAME, 1, GL_UNSIGNED_INT, INSTANCE(frame)},
    {INPUT_DIRECTION, 3, GL_FLOAT, HEADING(direction)},
    {INPUT_POSITION, 3, GL_FLOAT, VERTEX(position)},
    {INPUT_COLOUR, 4, GL_UNSIGNED_BYTE, VERTEX(colour)},
    {INPUT_SIZE, 2, GL_FLOAT, VERTEX(uv)},
};

static struct gl_renderer *as_gl(mote_renderer *renderer)
{
    return (struct gl_renderer *)renderer;
}

static bool is_current(const struct gl_renderer *self)
{
    return self->base.platform->current_gl_context() == self->context.handle;
}

/* ---- Drawing ------------------------------------------------------------------------------- */

static void infer(mote_renderer *renderer, mote_conventions *conventions)
{
    if (!is_current(as_gl(renderer)))
        return;
    const struct gl_depth depth = gl_read_depth(&as_gl(renderer)->context);
    fill_conventions(conventions, &depth.implied);
}

static mote_status begin(mote_renderer *renderer)
{
    struct gl_renderer *self = as_gl(renderer);
    if (!is_current(self)) {
        renderer->platform->set_error("the renderer's OpenGL context is not current");
        return MOTE_ERROR_GRAPHICS;
    }
    if (self->context.gl.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        renderer->platform->set_error("the bound framebuffer is not complete");
        return MOTE_ERROR_GRAPHICS;
    }
    self->depth = gl_read_depth(&self->context);
    self->context.gl.GetIntegerv(GL_VIEWPORT, self->viewport);
    gl_save_state(&self->context, &self->host);
    return MOTE_OK;
}

static void end(mote_renderer *renderer)
{
    gl_restore_state(&as_gl(renderer)->context, &as_gl(renderer)->host);
}

/* Orphaning the buffer's storage avoids waiting for draws that still read it. */
static void fill_buffer(const struct gl_renderer *self, int buffer, const void *items, size_t size)
{
    self->context.gl.BindBuffer(GL_ARRAY_BUFFER, self->buffers[buffer]);
    self->context.gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, items, GL_STREAM_DRAW);
}

static void load_instances(const struct gl_renderer *self, const mote_batch *batch)
{
    const struct gl_api *gl = &self->context.gl;
    fill_buffer(self, BUFFER_INSTANCES, batch->instances, batch->count * sizeof(mote_instance));
    if (batch->headings)
        fill_buffer(self, BUFFER_HEADINGS, batch->headings, batch->count * sizeof(mote_heading));
    (batch->headings ? gl->EnableVertexAttribArray : gl->DisableVertexAttribArray)(INPUT_DIRECTION);
}

static void draw_quads(struct gl_renderer *self, const struct draw_call *call)
{
    for (size_t first = 0; first < call->batch->count; first += QUADS_PER_CHUNK) {
        size_t quads = renderer_make_quads(&self->base, call, first);
        fill_buffer(self, BUFFER_VERTICES, self->base.vertices, quads * sizeof(mote_vertex[4]));
        self->context.gl.DrawElements(GL_TRIANGLES, (GLsizei)(6 * quads), GL_UNSIGNED_SHORT, NULL);
    }
}

static mote_texture_unit unit_to_bind(const struct draw_call *call, uint32_t index)
{
    mote_texture_unit unit = *call->pass->units[index];
    /* The shader decodes the finished colour, so its texels must not be decoded as well. */
    unit.srgb &= !call->is_linear;
    /* These would widen the filter past the margin that the shader keeps within a cell. */
    if (call->has_turned_cells) {
        unit.sampler.anisotropy = 1;
        unit.sampler.mip_bias = fminf(unit.sampler.mip_bias, 0);
    }
    return unit;
}

static mote_status prepare_pass(struct gl_renderer *self, const struct draw_call *call,
                                bool is_instanced)
{
    for (uint32_t i = 0; i < call->pass->unit_count; i++) {
        const mote_texture_unit unit = unit_to_bind(call, i);
        const mote_image *image = mote_texture_unit_at(&unit, call->batch->time, NULL);
        gl_activate_unit(&self->context, &self->host, i);
        mote_status status =
            gl_bind_texture(&self->context, &self->base, i, &unit, image_or_white(image));
        if (status != MOTE_OK)
            return status;
    }
    gl_set_pass_state(&self->context, &self->host, call, self->base.desc.transparent);
    return gl_use_program(&self->context.gl, &self->base, call, is_instanced);
}

static bool has_turned_cells(const mote_batch *batch)
{
    const mote_shape shape = batch->billboard->shape;
    if (shape == MOTE_SHAPE_RIBBON || shape == MOTE_SHAPE_POINT_SPRITE || !shows_cells(batch))
        return false;
    for (size_t i = 0; i < batch->count; i++)
        if (batch->instances[i].rotation != 0)
            return true;
    return false;
}

static mote_status draw_passes(struct gl_renderer *self, struct draw_call call, bool uses_depth)
{
    const mote_batch *batch = call.batch;
    /* Ready-made quads do not tell the shader which cell its filter must keep within. */
    bool is_instanced = (self->prefers_instancing || call.has_turned_cells) &&
                        batch->billboard->shape != MOTE_SHAPE_RIBBON;
    self->context.gl.BindVertexArray(self->arrays[is_instanced ? ARRAY_INSTANCES : ARRAY_QUADS]);
    if (is_instanced)
        load_instances(self, batch);

    for (uint32_t i = 0; i < batch->material->pass_count; i++) {
        mote_pass pass = *batch->material->passes[i];
        pass.depth_check &= uses_depth;
        call.pass = &pass;
        mote_status status = prepare_pass(self, &call, is_instanced);
        if (status != MOTE_OK)
            return status;
        if (is_instanced)
            self->context.gl.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch->count);
        else
            draw_quads(self, &call);
    }
    return MOTE_OK;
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
        .has_turned_cells = has_turned_cells(batch),
    };
    /* Either depth test might then hide every particle. */
    const bool is_in_doubt = !host.depth_order && call.is_depth_reversed && depth->looks_standard &&
                             checks_depth(batch->material) &&
                             gl_has_depth_buffer(&self->context.gl);
    const mote_status status = draw_passes(self, call, !is_in_doubt);
    if (status != MOTE_OK || !is_in_doubt)
        return status;
    renderer->platform->set_error(
        "the camera has reversed depth, but OpenGL's clear value and depth function are standard; "
        "state the depth_order in a mote_conventions");
    return MOTE_ERROR_GRAPHICS;
}

/* ---- Creating and destroying --------------------------------------------------------------- */

/* In another context our names would mean other objects, so nothing is deleted there. */
static void release(mote_renderer *renderer, const struct resource *resource)
{
    const struct gl_api *gl = &as_gl(renderer)->context.gl;
    if (!is_current(as_gl(renderer)))
        return;
    if (resource->kind == RESOURCE_PROGRAM)
        gl->DeleteProgram(resource->program.name);
    else if (resource->kind == RESOURCE_SAMPLER)
        gl->DeleteSamplers(1, &resource->name);
    else
        gl->DeleteTextures(1, &resource->name);
}

static void destroy(mote_renderer *renderer)
{
    const struct gl_renderer *self = as_gl(renderer);
    if (!is_current(self))
        return;
    self->context.gl.DeleteVertexArrays(ARRAY_COUNT, self->arrays);
    self->context.gl.DeleteBuffers(BUFFER_COUNT, self->buffers);
}

static void describe_input(const struct gl_renderer *self, const struct vertex_input *input)
{
    const struct gl_api *gl = &self->context.gl;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer. */
    const void *offset = (const void *)input->offset;
    gl->BindVertexArray(self->arrays[input->array]);
    gl->BindBuffer(GL_ARRAY_BUFFER, self->buffers[input->buffer]);
    if (input->type == GL_UNSIGNED_INT)
        gl->VertexAttribIPointer(input->location, input->count, input->type, input->stride, offset);
    else
        gl->VertexAttribPointer(input->location, input->count, input->type,
                                input->type == GL_UNSIGNED_BYTE, input->stride, offset);
    gl->VertexAttribDivisor(input->location, input->array == ARRAY_INSTANCES);
    gl->EnableVertexAttribArray(input->location);
}

static void load_indices(const struct gl_renderer *self)
{
    static const uint16_t corners[] = {0, 2, 1, 1, 2, 3};
    /* The vertex array is not in use yet, so it serves as scratch space. */
    uint16_t *indices = (uint16_t *)self->base.vertices;
    for (size_t i = 0; i < COUNT_OF(corners) * QUADS_PER_CHUNK; i++)
        indices[i] = (uint16_t)(i / COUNT_OF(corners) * 4 + corners[i % COUNT_OF(corners)]);
    self->context.gl.BindVertexArray(self->arrays[ARRAY_QUADS]);
    self->context.gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, self->buffers[BUFFER_INDICES]);
    self->context.gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof corners * QUADS_PER_CHUNK, indices,
                                GL_STATIC_DRAW);
}

mote_renderer *gl_renderer_create(const struct renderer_platform *platform,
                                  const mote_renderer_desc *desc, size_t desc_size)
{
    static const struct renderer_ops ops = {.infer = infer,
                                            .begin = begin,
                                            .end = end,
                                            .draw = draw,
                                            .release = release,
                                            .destroy = destroy};
    struct gl_context context;
    if (!gl_context_load(&context, platform))
        return NULL;
    struct gl_renderer *self =
        as_gl(renderer_create(&ops, platform, sizeof *self, desc, desc_size));
    if (!self)
        return NULL;
    self->context = context;
    /* Software rasterisers treat each instance as a draw call of its own. */
    self->prefers_instancing = !context.is_software;

    gl_save_state(&context, &self->host);
    context.gl.GenVertexArrays(ARRAY_COUNT, self->arrays);
    context.gl.GenBuffers(BUFFER_COUNT, self->buffers);
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        describe_input(self, &inputs[i]);
    load_indices(self);
    gl_restore_state(&context, &self->host);
    return &self->base;
}
