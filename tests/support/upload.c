#include "tests/support/upload.h"

enum { JUNK_COUNT = 3 };

/* The items are followed by the first JUNK_COUNT of `junk`, or else by ones. */
static GLuint buffer_of(const void *items, size_t count, size_t item_size, const void *junk)
{
    float ones[JUNK_COUNT * MOTE_MAX_EXTRAS];
    for (size_t i = 0; i < COUNT_OF(ones); i++)
        ones[i] = 1;
    const GLsizeiptr size = (GLsizeiptr)(count * item_size),
                     junk_size = (GLsizeiptr)(JUNK_COUNT * item_size);
    GLuint name;
    GL(GenBuffers)(1, &name);
    GL(BindBuffer)(GL_ARRAY_BUFFER, name);
    GL(BufferData)(GL_ARRAY_BUFFER, size + junk_size, NULL, GL_DYNAMIC_DRAW);
    GL(BufferSubData)(GL_ARRAY_BUFFER, 0, size, items);
    GL(BufferSubData)(GL_ARRAY_BUFFER, size, junk_size, junk ? junk : ones);
    return name;
}

static mote_batch_buffers buffers_of(const mote_batch *batch)
{
    static const mote_instance junk[JUNK_COUNT] = {
        {{-20, 3, 1}, {255, 0, 255, 255}, {50, 50}, 9, 0},
        {{20, -3, 1}, {255, 0, 255, 255}, {50, 50}, 9, 0},
        {{0, 0, 1}, {255, 0, 255, 255}, {50, 50}, 9, 0}};
    const mote_shape shape = batch->billboard->shape;
    const size_t count = batch->count;
    const uint32_t command[5] = {shape == MOTE_SHAPE_MESH ? batch->mesh->index_count : 4, count};
    mote_batch_buffers buffers = {.instances =
                                      buffer_of(batch->instances, count, sizeof *junk, junk),
                                  .command = buffer_of(command, 1, sizeof command, NULL)};
    if (has_orientations(shape))
        buffers.headings = buffer_of(batch->orientations, count, sizeof(mote_orientation), NULL);
    if (has_headings(shape))
        buffers.headings = buffer_of(batch->headings, count, sizeof(mote_heading), NULL);
    if (shape == MOTE_SHAPE_STRIP)
        buffers.strip = buffer_of(batch->strip, count, sizeof(mote_strip_point), NULL);
    if (extra_count_of(batch) > 0)
        buffers.extras =
            buffer_of(batch->extras, count, extra_count_of(batch) * sizeof(float), NULL);
    return buffers;
}

void upload_start(struct upload *upload, const mote_batch *batch)
{
    *upload = (struct upload){*batch, buffers_of(batch)};
    upload->batch.buffers = &upload->buffers;
    upload->batch.count += JUNK_COUNT;
    upload->batch.instances = NULL;
    upload->batch.headings = NULL;
    upload->batch.orientations = NULL;
    upload->batch.strip = NULL;
    upload->batch.extras = NULL;
}

void upload_finish(struct upload *upload)
{
    const mote_batch_buffers *buffers = &upload->buffers;
    const GLuint names[] = {buffers->instances, buffers->headings, buffers->strip, buffers->extras,
                            buffers->command};
    GL(DeleteBuffers)(COUNT_OF(names), names);
}

static const struct renderer_ops *plain_ops;

static mote_status upload_and_draw(mote_renderer *renderer, const mote_batch *batch,
                                   const mote_camera *camera)
{
    struct upload upload;
    upload_start(&upload, batch);
    const mote_status status = plain_ops->draw(renderer, &upload.batch, camera);
    upload_finish(&upload);
    return status;
}

void upload_each_batch(mote_renderer *renderer)
{
    static struct renderer_ops ops;
    plain_ops = renderer->ops;
    ops = *plain_ops;
    ops.draw = upload_and_draw;
    renderer->ops = &ops;
}
