/* What waits between steps: orders, runners, signals and events. */
#pragma once

#include "runtime/save/archive.h"
#include "runtime/simulation/simulation.h"

RARE void transfer_timer(struct archive *archive, struct emitter_timer *timer);
RARE void transfer_orders(struct archive *archive, struct simulation *simulation,
                          struct buffer *orders);
RARE void transfer_sendings(struct archive *archive, struct simulation *simulation,
                            const struct variable_description *signal);

/* Those from `offset` on. They name sites, so only the same layout can use them. */
RARE void transfer_events(struct archive *archive, struct simulation *simulation, size_t offset);
