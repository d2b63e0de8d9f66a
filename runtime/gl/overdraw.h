/* Drawing a batch so that it only counts how often each pixel is covered. */
#pragma once

#include "runtime/gl/renderer.h"

mote_status draw_overdraw(mote_renderer *renderer, const mote_batch *batch,
                          const mote_camera *camera);
