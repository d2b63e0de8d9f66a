/* From the particles of a `renderer light` layer to the lights that a draw list gives its host. */
#pragma once

#include "runtime/draw/batches.h"

/* `drawn` holds the layer's instances, and the writer's headings hold their colours. False if
 * memory ran out. */
bool add_lights(struct batch_writer *writer, const mote_batch *drawn, const struct draw_item *item);
