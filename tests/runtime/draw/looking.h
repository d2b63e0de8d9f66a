/* One draw list for a group of tests, and a camera that looks at the origin from 100 along +Z. */
#pragma once

#include "tests/support/host.h"

int start_looking(void **state);
int stop_looking(void **state);
mote_draw_list *looking_list(void);
mote_camera looking_camera(void);

/* Builds the list, and counts its batches. */
size_t look_at(mote_effect *const *effects, size_t count);
const mote_batch *batch_number(size_t index);
const mote_batch *only_batch(mote_effect *effect);
size_t quads_of(const mote_batch *batch, mote_vertex *vertices);

/* host_start, and one step of 0.1 s. */
mote_effect *start_stepped(const char *body);

/* The effect switches to that script without any time passing. */
void reload(mote_effect *effect, const char *body);
