/* Diagnostics that are laid out, and wait for the host to take them. */
#pragma once

#include "base/table.h"
#include "grammar/diagnostics.h"

typedef ARRAY(mote_diagnostic) diagnostic_array;

/* Start one as {.arena.allocator = ..., .keeps_notes = ...}. Adding to it needs `arena.escape` to
 * be set. */
struct queue {
    struct arena arena;
    diagnostic_array list;
    struct table texts;
    uint32_t taken;
    uint32_t counts[MOTE_NOTE + 1]; /* of each severity */
    bool keeps_notes;
};

diagnostic_array lay_out_diagnostics(struct arena *arena, const struct diagnostics *diagnostics);
diagnostic_array copy_diagnostics(struct arena *arena, diagnostic_array diagnostics);

/* Copies the diagnostics, except for those that are waiting already, those past a limit, and notes
 * that it does not keep. */
void queue_add(struct queue *queue, diagnostic_array diagnostics);

/* Valid until the next call. */
const mote_diagnostic *queue_take(struct queue *queue);

void queue_clear(struct queue *queue);
