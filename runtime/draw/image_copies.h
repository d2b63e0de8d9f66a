/* A draw list's copies of the images that hosts gave to params, since it may outlast the effects.
 */
#pragma once

#include "runtime/simulation/simulation.h"

struct image_copy;

/* One of the program's images, or else a copy of what the host has put in its place. A copy is made
 * only once for the same pixels. Null if memory ran out. */
const mote_image *present_image(struct image_copy **copies, struct account *account,
                                const struct simulation *simulation, uint32_t index);

/* Frees the copies that have not been asked for since the last call. */
void age_image_copies(struct image_copy **copies, struct account *account);
