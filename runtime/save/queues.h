/* What waits between steps: orders, runners, signals and events. */
#pragma once

#include "runtime/save/archive.h"
#include "runtime/simulation/simulation.h"

COLD void transfer_timer(struct archive *archive, struct emitter_timer *timer);
COLD void transfer_orders(struct archive *archive, struct simulation *simulation,
                          struct buffer *orders);
COLD void transfer_signal(struct archive *archive, struct simulation *simulation,
                          const struct variable_description *signal);

/* Transfers the events from `offset` on. They name sites, so only the same layout can use them. */
COLD void transfer_events(struct archive *archive, struct simulation *simulation, size_t offset);

/* After a list of `size` bytes of events, at the end of a section or a save. If any were late, all
 * are restored as late, so that the next step does not discard them. */
void transfer_lateness(struct archive *archive, size_t *late, size_t size);
