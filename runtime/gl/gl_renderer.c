#include "runtime/gl/gl_renderer.h"

#include "runtime/gl/gl_program.h"
#include "runtime/gl/gl_shader.h"
#include "runtime/gl/gl_texture.h"

#define INSTANCE(member) \
    ARRAY_INSTANCES, BUFFER_INSTANCES, sizeof(mote_instance), offsetof(mote_instance, member)
#define HEADING(member) \
    ARRAY_INSTANCES, BUFFER_HEADINGS, sizeof(mote_heading), offsetof(mote_heading, member)
#define VERTEX(member) \
    ARRAY_QUADS, BUFFER_VERTICES, sizeof(mote_vertex), offsetof(mote_vertex, member)

static const struct input {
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
    return SDL_GL_GetCurrentContext() == self->context;
}

/* ---- Drawing ------------------------------------------------------------------------------- */

static mote_status begin(mote_renderer *renderer)
{
    struct gl_renderer *self = as_gl(renderer);
    if (!is_current(self)) {
        SDL_SetError("the renderer's OpenGL context is not current");
        return MOTE_ERROR_GRAPHICS;
    }
    self->gl.GetIntegerv(GL_VIEWPORT, self->viewport);
    gl_borrow_state(&self->gl, &self->host);
    return MOTE_OK;
}

static void end(mote_renderer *renderer)
{
    gl_return_state(&as_gl(renderer)->gl, &as_gl(renderer)->host);
}

/* Giving a buffer new storage each time spares waiting for draws that still use the old. */
static void fill_buffer(const struct gl_renderer *self, int buffer, const void *items, size_t size)
{
    self->gl.BindBuffer(GL_ARRAY_BUFFER, self->buffers[buffer]);
    self->gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, items, GL_STREAM_DRAW);
}

static void load_instances(const struct gl_renderer *self, const mote_batch *batch)
{
    const struct gl_api *gl = &self->gl;
    fill_buffer(self, BUFFER_INSTANCES, batch->instances, batch->count * sizeof(mote_instance));
    if (batch->headings)
        fill_buffer(self, BUFFER_HEADINGS, batch->headings, batch->count * sizeof(mote_heading));
    (batch->headings ? gl->EnableVertexAttribArray : gl->DisableVertexAttribArray)(INPUT_DIRECTION);
}

static void draw_quads(struct gl_renderer *self, const struct pass_job *job)
{
    for (size_t first = 0; first < job->batch->count; first += QUADS_IN_A_RUN) {
        size_t quads = renderer_make_quads(&self->shared, job, first);
        fill_buffer(self, BUFFER_VERTICES, self->shared.vertices, quads * sizeof(mote_vertex[4]));
        self->gl.DrawElements(GL_TRIANGLES, (GLsizei)(6 * quads), GL_UNSIGNED_SHORT, NULL);
    }
}

static mote_status prepare_pass(struct gl_renderer *self, const struct pass_job *job,
                                bool is_instanced)
{
    for (uint32_t i = 0; i < job->pass->unit_count; i++) {
        const mote_texture_unit *unit = job->pass->units[i];
        const mote_image *image = mote_texture_unit_at(unit, job->batch->time, NULL);
        gl_borrow_unit(&self->gl, &self->host, i);
        mote_status status =
            gl_bind_texture(&self->gl, &self->shared, i, unit, image_or_white(image));
        if (status != MOTE_OK)
            return status;
    }
    gl_set_pass_state(&self->gl, job, self->shared.desc.transparent);
    return gl_use_program(&self->gl, &self->shared, job, is_instanced);
}

static mote_status draw(mote_renderer *renderer, const mote_batch *batch, const mote_camera *camera)
{
    struct gl_renderer *self = as_gl(renderer);
    bool is_instanced = self->prefers_instancing && batch->billboard->shape != MOTE_SHAPE_RIBBON;
    self->gl.BindVertexArray(self->arrays[is_instanced ? ARRAY_INSTANCES : ARRAY_QUADS]);
    if (is_instanced)
        load_instances(self, batch);

    struct pass_job job = {.batch = batch,
                           .camera = camera,
                           .viewport = {(float)self->viewport[2], (float)self->viewport[3]}};
    for (uint32_t i = 0; i < batch->material->pass_count; i++) {
        job.pass = batch->material->passes[i];
        mote_status status = prepare_pass(self, &job, is_instanced);
        if (status != MOTE_OK)
            return status;
        if (is_instanced)
            self->gl.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch->count);
        else
            draw_quads(self, &job);
    }
    return MOTE_OK;
}

/* ---- Creating and destroying --------------------------------------------------------------- */

/* In another context, the names would be someone else's. Ours go when their context does. */
static void release(mote_renderer *renderer, const struct resource *resource)
{
    const struct gl_api *gl = &as_gl(renderer)->gl;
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
    self->gl.DeleteVertexArrays(ARRAY_COUNT, self->arrays);
    self->gl.DeleteBuffers(BUFFER_COUNT, self->buffers);
}

static void describe_input(const struct gl_renderer *self, const struct input *input)
{
    const struct gl_api *gl = &self->gl;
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
    /* The room for vertices is not yet in use. */
    uint16_t *indices = (uint16_t *)self->shared.vertices;
    for (size_t i = 0; i < COUNT_OF(corners) * QUADS_IN_A_RUN; i++)
        indices[i] = (uint16_t)(i / COUNT_OF(corners) * 4 + corners[i % COUNT_OF(corners)]);
    self->gl.BindVertexArray(self->arrays[ARRAY_QUADS]);
    self->gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, self->buffers[BUFFER_INDICES]);
    self->gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof corners * QUADS_IN_A_RUN, indices,
                        GL_STATIC_DRAW);
}

mote_renderer *mote_renderer_create_gl_sized(const mote_renderer_desc *desc, size_t desc_size)
{
    static const struct back_end back_end = {
        .begin = begin, .end = end, .draw = draw, .release = release, .destroy = destroy};
    struct gl_api gl;
    if (!gl_api_load(&gl))
        return NULL;
    struct gl_renderer *self = as_gl(renderer_create(&back_end, sizeof *self, desc, desc_size));
    if (!self)
        return NULL;
    self->gl = gl;
    self->context = SDL_GL_GetCurrentContext();
    /* Software rasterisers treat each instance as a draw call of its own. */
    self->prefers_instancing = !gl.is_software;

    gl_borrow_state(&gl, &self->host);
    gl.GenVertexArrays(ARRAY_COUNT, self->arrays);
    gl.GenBuffers(BUFFER_COUNT, self->buffers);
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        describe_input(self, &inputs[i]);
    load_indices(self);
    gl_return_state(&gl, &self->host);
    return &self->shared;
}
