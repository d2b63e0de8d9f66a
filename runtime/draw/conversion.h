/* Takes what an effect has drawn in its script's space to the host's world, in the host's tint.
 * All but matrix_to_world are only for an effect that `is_converted`. */
#pragma once

#include "runtime/draw/batches.h"

/* From the space in which the item's particles are stored. */
void matrix_to_world(const struct draw_item *item, float matrix[16]);

/* Moves the scale, the offset and the tint out of the batch and into its instances, as far as they
 * can take them, so that effects which differ only in those can be joined. What is left of the
 * tint goes in `tint`. */
void leave_to_instances(const struct draw_item *item, mote_batch *batch, float tint[4]);
struct instance_conversion conversion_of(const struct draw_item *item);
void convert_instances(const struct draw_item *item, mote_instance *instances);

/* A material gives point sprites their size, so those that shrink with distance need a copy of it
 * for each scale. Gives the bytes that the copy takes, or 0 if none is needed. */
size_t size_of_scaled_material(const struct draw_item *item);
const mote_material *scale_material(const struct draw_item *item, mote_material *copy);
