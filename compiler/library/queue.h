/* Diagnostics that are laid out, and wait for the host to take them. */
#pragma once

#include "base/table.h"
#include "grammar/diagnostics.h"

typedef ARRAY(mote_diagnostic) laid_out_array;

/* Start one as {.arena.allocator = ...}. Adding to it needs `arena.escape` to be set. */
struct queue {
    struct arena arena;
    laid_out_array list;
    struct table texts;
    uint32_t taken;
    uint32_t counts[2]; /* of each severity */
};

laid_out_array lay_out_all(struct arena *arena, const struct diagnostics *diagnostics);
laid_out_array copy_laid_out(struct arena *arena, laid_out_array diagnostics);

/* Copies the diagnostics, except for those that are waiting already, and those past a limit. */
void queue_add(struct queue *queue, laid_out_array diagnostics);

/* Valid until the next call. */
const mote_diagnostic *queue_take(struct queue *queue);

void queue_clear(struct queue *queue);
