/* Moves batches to the GPU, as an effect that ran there would leave them. */
#pragma once

#include "tests/support/canvas.h"

struct upload {
    mote_batch batch; /* its count is too large, and its buffers end in particles that would show */
    mote_batch_buffers buffers;
};

/* Both change the array buffer's binding. */
void upload_start(struct upload *upload, const mote_batch *batch);
void upload_finish(struct upload *upload);

/* Makes an OpenGL renderer do so with each batch that it is given. */
void upload_each_batch(mote_renderer *renderer);
