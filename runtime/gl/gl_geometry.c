#include "runtime/gl/gl_geometry.h"

#include "runtime/gl/gl_renderer.h"
#include "runtime/gl/quad_details.h"

/* ---- Vertex attributes ----------------------------------------------------------------------- */

struct vertex_input {
    GLuint location;
    GLint count;
    GLenum type;
    uintptr_t offset;
};

/* Each of these lists ends with a count of 0. */
static const struct vertex_input instance_inputs[] = {
    {INPUT_POSITION, 3, GL_FLOAT, offsetof(mote_instance, position)},
    {INPUT_COLOUR, 4, GL_UNSIGNED_BYTE, offsetof(mote_instance, colour)},
    {INPUT_SIZE, 3, GL_FLOAT, offsetof(mote_instance, size)},
    {INPUT_FRAME, 1, GL_UNSIGNED_INT, offsetof(mote_instance, frame)},
    {0},
};
static const struct vertex_input heading_inputs[] = {
    {INPUT_HEADING, 4, GL_FLOAT, offsetof(mote_heading, direction)},
    {0},
};
static const struct vertex_input strip_inputs[] = {
    {INPUT_STRIP, 4, GL_FLOAT, offsetof(mote_strip_point, normal)},
    {0},
};
static const struct vertex_input orientation_inputs[] = {
    {INPUT_ORIENTATION, 4, GL_FLOAT, offsetof(mote_orientation, quaternion)},
    {0},
};
static const struct vertex_input mesh_inputs[] = {
    {INPUT_MESH_POSITION, 3, GL_FLOAT, offsetof(mote_mesh_vertex, position)},
    {INPUT_NORMAL, 3, GL_FLOAT, offsetof(mote_mesh_vertex, normal)},
    {INPUT_UV, 2, GL_FLOAT, offsetof(mote_mesh_vertex, uv)},
    {0},
};
static const struct vertex_input quad_inputs[] = {
    {INPUT_POSITION, 3, GL_FLOAT, offsetof(mote_vertex, position)},
    {INPUT_COLOUR, 4, GL_UNSIGNED_BYTE, offsetof(mote_vertex, colour)},
    {INPUT_UV, 2, GL_FLOAT, offsetof(mote_vertex, uv)},
    {0},
};
static const struct vertex_input detail_inputs[] = {
    {INPUT_NORMAL, 3, GL_FLOAT, offsetof(struct quad_detail, normal)},
    {INPUT_FRAME, 1, GL_UNSIGNED_INT, offsetof(struct quad_detail, frame)},
    {0},
};

enum rate { EACH_VERTEX, EACH_INSTANCE };

/* Returns a bit for each input's location. */
static uint32_t point_inputs(const struct gl_api *gl, const struct vertex_input *inputs,
                             GLuint buffer, size_t stride, enum rate rate)
{
    uint32_t locations = 0;
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    for (const struct vertex_input *input = inputs; input->count; input++) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer. */
        const void *offset = (const void *)input->offset;
        if (input->type == GL_UNSIGNED_INT)
            gl->VertexAttribIPointer(input->location, input->count, input->type, (GLsizei)stride,
                                     offset);
        else
            gl->VertexAttribPointer(input->location, input->count, input->type,
                                    input->type == GL_UNSIGNED_BYTE, (GLsizei)stride, offset);
        gl->VertexAttribDivisor(input->location, rate);
        locations |= 1U << input->location;
    }
    return locations;
}

/* The extras follow `start` bytes of each item in their buffer. */
static uint32_t point_extras(const struct gl_api *gl, const mote_batch *batch, GLuint buffer,
                             size_t start, enum rate rate)
{
    struct vertex_input inputs[MOTE_MAX_EXTRAS / 4 + 1] = {0};
    const size_t count = extra_count_of(batch);
    for (GLuint i = 0; i < count / 4; i++)
        inputs[i] =
            (struct vertex_input){INPUT_FIRST_EXTRA + i, 4, GL_FLOAT, start + i * sizeof(float[4])};
    return point_inputs(gl, inputs, buffer, start + count * sizeof(float), rate);
}

static uint32_t point_at_quads(const struct gl_renderer *self, const struct draw_call *call)
{
    const struct gl_api *gl = &self->context.gl;
    const GLuint *buffers = self->geometry.buffers;
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[BUFFER_QUAD_INDICES]);
    uint32_t locations =
        point_inputs(gl, quad_inputs, buffers[BUFFER_PARTICLES], sizeof(mote_vertex), EACH_VERTEX);
    if (call->has_surface) {
        locations |= point_inputs(gl, detail_inputs, buffers[BUFFER_EXTRAS],
                                  quad_detail_size(call->batch), EACH_VERTEX);
        locations |= point_extras(gl, call->batch, buffers[BUFFER_EXTRAS],
                                  sizeof(struct quad_detail), EACH_VERTEX);
    }
    return locations;
}

/* The batch's own buffers, or else those that load_instances fills. */
static mote_batch_buffers buffers_of(const struct gl_renderer *self, const mote_batch *batch)
{
    if (batch->buffers)
        return *batch->buffers;
    const GLuint *ours = self->geometry.buffers;
    const bool has_axes = has_orientations(batch->billboard->shape) || batch->headings;
    return (mote_batch_buffers){.instances = ours[BUFFER_PARTICLES],
                                .headings = has_axes ? ours[BUFFER_AXES] : 0,
                                .extras = ours[BUFFER_EXTRAS]};
}

static uint32_t point_at_instances(const struct gl_renderer *self, const mote_batch *batch)
{
    const struct gl_api *gl = &self->context.gl;
    const mote_batch_buffers buffers = buffers_of(self, batch);
    const mote_shape shape = batch->billboard->shape;
    const enum rate rate = is_ribbon(shape) ? EACH_VERTEX : EACH_INSTANCE;
    uint32_t locations =
        point_inputs(gl, instance_inputs, buffers.instances, sizeof(mote_instance), rate);
    if (has_orientations(shape))
        locations |=
            point_inputs(gl, orientation_inputs, buffers.headings, sizeof(mote_orientation), rate);
    else if (buffers.headings)
        locations |= point_inputs(gl, heading_inputs, buffers.headings, sizeof(mote_heading), rate);
    if (shape == MOTE_SHAPE_STRIP)
        locations |= point_inputs(gl, strip_inputs, buffers.strip, sizeof(mote_strip_point), rate);
    return locations | point_extras(gl, batch, buffers.extras, 0, rate);
}

static void enable_inputs(struct gl_renderer *self, uint32_t locations)
{
    const struct gl_api *gl = &self->context.gl;
    for (GLuint i = 0; i < INPUT_COUNT; i++)
        if ((locations ^ self->geometry.enabled_inputs) >> i & 1)
            (locations >> i & 1 ? gl->EnableVertexAttribArray : gl->DisableVertexAttribArray)(i);
    self->geometry.enabled_inputs = locations;
}

/* Never 0. Two batches with no mesh or buffers of their own have the same vertex attributes if they
 * have the same layout. */
static uint32_t layout_of(const struct draw_call *call, enum geometry geometry)
{
    const mote_batch *batch = call->batch;
    return extra_count_of(batch) << 8 | geometry << 4 | call->has_surface << 3 |
           has_orientations(batch->billboard->shape) << 2 | (batch->headings != NULL) << 1 | 1;
}

/* ---- Buffers --------------------------------------------------------------------------------- */

/* Orphaning the buffer's storage avoids waiting for draws that still read it. */
static void fill_buffer(const struct gl_renderer *self, int buffer, const void *items, size_t size)
{
    self->context.gl.BindBuffer(GL_ARRAY_BUFFER, self->geometry.buffers[buffer]);
    self->context.gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, items, GL_STREAM_DRAW);
}

/* Our vertex array must be bound, as it holds the binding for indices. */
static void fill_lasting_buffer(const struct gl_api *gl, GLenum target, GLuint name,
                                const void *items, size_t size)
{
    gl->BindBuffer(target, name);
    gl->BufferData(target, (GLsizeiptr)size, items, GL_STATIC_DRAW);
}

mote_status gl_find_mesh(struct gl_renderer *self, const mote_mesh *mesh, struct gl_mesh *buffers)
{
    const struct gl_api *gl = &self->context.gl;
    struct resource *resource = renderer_resource(&self->base, RESOURCE_MESH, mesh->key);
    if (!resource)
        return MOTE_ERROR_MEMORY;
    if (!resource->mesh.vertices) {
        const size_t vertex_bytes = mesh->vertex_count * sizeof *mesh->vertices;
        const size_t index_bytes = mesh->index_count * sizeof *mesh->indices;
        resource->bytes = vertex_bytes + index_bytes;
        gl->GenBuffers(1, &resource->mesh.vertices);
        gl->GenBuffers(1, &resource->mesh.indices);
        gl->BindVertexArray(self->geometry.array);
        self->geometry.layout = 0;
        fill_lasting_buffer(gl, GL_ARRAY_BUFFER, resource->mesh.vertices, mesh->vertices,
                            vertex_bytes);
        fill_lasting_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, resource->mesh.indices, mesh->indices,
                            index_bytes);
    }
    *buffers = resource->mesh;
    return MOTE_OK;
}

static mote_status point_at_mesh(struct gl_renderer *self, const mote_batch *batch)
{
    const struct gl_api *gl = &self->context.gl;
    struct gl_mesh buffers;
    const mote_status status = gl_find_mesh(self, batch->mesh, &buffers);
    if (status != MOTE_OK)
        return status;
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers.indices);
    const uint32_t locations =
        point_inputs(gl, mesh_inputs, buffers.vertices, sizeof(mote_mesh_vertex), EACH_VERTEX);
    enable_inputs(self, locations | point_at_instances(self, batch));
    return MOTE_OK;
}

static void load_instances(const struct gl_renderer *self, const mote_batch *batch)
{
    const size_t count = batch->count;
    fill_buffer(self, BUFFER_PARTICLES, batch->instances, count * sizeof(mote_instance));
    if (has_orientations(batch->billboard->shape))
        fill_buffer(self, BUFFER_AXES, batch->orientations, count * sizeof(mote_orientation));
    else if (batch->headings)
        fill_buffer(self, BUFFER_AXES, batch->headings, count * sizeof(mote_heading));
    if (extra_count_of(batch) > 0)
        fill_buffer(self, BUFFER_EXTRAS, batch->extras,
                    count * extra_count_of(batch) * sizeof(float));
}

static bool make_room_for_details(struct gl_renderer *self, const mote_batch *batch)
{
    const size_t quads = batch->count < QUADS_PER_CHUNK ? batch->count : QUADS_PER_CHUNK;
    return make_room(&self->base.desc.allocator, &self->geometry.details, 4 * quads,
                     quad_detail_size(batch));
}

/* The batch's command counts instances, and a line needs that number as its count of vertices. */
static void load_line_command(struct gl_renderer *self, const mote_batch *batch)
{
    static const GLuint one_line[] = {0, 1, 0, 0};
    const struct gl_context *context = &self->context;
    gl_bind_command(context, &self->host, self->geometry.buffers[BUFFER_LINE_COMMAND]);
    context->gl.BufferData(GL_DRAW_INDIRECT_BUFFER, sizeof one_line, one_line, GL_STREAM_DRAW);
    context->gl.BindBuffer(GL_ARRAY_BUFFER, batch->buffers->command);
    context->MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    context->CopyBufferSubData(GL_ARRAY_BUFFER, GL_DRAW_INDIRECT_BUFFER, sizeof(GLuint), 0,
                               sizeof(GLuint));
}

mote_status gl_load_geometry(struct gl_renderer *self, const struct draw_call *call,
                             enum geometry geometry)
{
    const mote_batch *batch = call->batch;
    self->context.gl.BindVertexArray(self->geometry.array);
    if (geometry == GEOMETRY_SEGMENTS)
        load_line_command(self, batch);
    else if (batch->buffers)
        gl_bind_command(&self->context, &self->host, batch->buffers->command);
    else if (geometry != GEOMETRY_QUADS)
        load_instances(self, batch);
    else if (call->has_surface && !make_room_for_details(self, batch))
        return MOTE_ERROR_MEMORY;

    const uint32_t last_layout = self->geometry.layout;
    self->geometry.layout = layout_of(call, geometry);
    if (geometry == GEOMETRY_MESH)
        return point_at_mesh(self, batch);
    if (batch->buffers || self->geometry.layout != last_layout)
        enable_inputs(self, geometry == GEOMETRY_QUADS ? point_at_quads(self, call)
                                                       : point_at_instances(self, batch));
    return MOTE_OK;
}

void gl_detach_buffers(struct gl_renderer *self)
{
    for (GLuint i = 0; i < INPUT_COUNT; i++)
        if (self->geometry.enabled_inputs >> i & 1)
            self->context.BindVertexBuffer(i, 0, 0, 0);
    self->geometry.layout = 0;
}

/* ---- Drawing --------------------------------------------------------------------------------- */

static void draw_quads(struct gl_renderer *self, const struct draw_call *call)
{
    const mote_vertex *vertices = self->base.vertices;
    for (size_t first = 0; first < call->batch->count; first += QUADS_PER_CHUNK) {
        const size_t quads = renderer_make_quads(&self->base, call, first);
        if (quads == 0)
            continue;
        fill_buffer(self, BUFFER_PARTICLES, vertices, quads * sizeof(mote_vertex[4]));
        if (call->has_surface) {
            const mote_batch chunk = chunk_of(call->batch, first);
            write_quad_details(&chunk, vertices, self->geometry.details.start);
            fill_buffer(self, BUFFER_EXTRAS, self->geometry.details.start,
                        4 * quads * quad_detail_size(&chunk));
        }
        self->context.gl.DrawElements(GL_TRIANGLES, (GLsizei)(6 * quads), GL_UNSIGNED_SHORT, NULL);
    }
}

static void draw_indirectly(const struct gl_context *context, enum geometry geometry)
{
    if (geometry == GEOMETRY_MESH)
        context->DrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, NULL);
    else
        context->DrawArraysIndirect(
            geometry == GEOMETRY_SEGMENTS ? GL_LINE_STRIP : GL_TRIANGLE_STRIP, NULL);
}

void gl_draw_geometry(struct gl_renderer *self, const struct draw_call *call,
                      enum geometry geometry)
{
    const struct gl_api *gl = &self->context.gl;
    const mote_batch *batch = call->batch;
    if (batch->buffers)
        draw_indirectly(&self->context, geometry);
    else if (geometry == GEOMETRY_QUADS)
        draw_quads(self, call);
    else if (geometry == GEOMETRY_INSTANCES)
        gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch->count);
    else
        gl->DrawElementsInstanced(GL_TRIANGLES, (GLsizei)batch->mesh->index_count, GL_UNSIGNED_INT,
                                  NULL, (GLsizei)batch->count);
}

void gl_create_geometry(struct gl_renderer *self)
{
    static const uint16_t corners[] = {0, 2, 1, 1, 2, 3};
    const struct gl_api *gl = &self->context.gl;
    /* The renderer's vertices are not in use yet, so they serve as scratch space. */
    uint16_t *indices = (uint16_t *)self->base.vertices;
    for (size_t i = 0; i < COUNT_OF(corners) * QUADS_PER_CHUNK; i++)
        indices[i] = (uint16_t)(i / COUNT_OF(corners) * 4 + corners[i % COUNT_OF(corners)]);
    gl->GenVertexArrays(1, &self->geometry.array);
    gl->GenBuffers(BUFFER_COUNT, self->geometry.buffers);
    gl->BindVertexArray(self->geometry.array);
    fill_lasting_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, self->geometry.buffers[BUFFER_QUAD_INDICES],
                        indices, sizeof corners * QUADS_PER_CHUNK);
}

void gl_delete_geometry(const struct gl_renderer *self)
{
    self->context.gl.DeleteVertexArrays(1, &self->geometry.array);
    self->context.gl.DeleteBuffers(BUFFER_COUNT, self->geometry.buffers);
}
