/* When in a step each birth falls. It is kept only for emitters whose code reads `time`. */
#pragma once

#include "runtime/program/buffer.h"

/* Births that come at even gaps, or all at once. A lag is the time until the interval's end. */
struct spell {
    uint32_t count;
    float first_lag, gap;
};

/* The spells of one timer in one step, as indices into a buffer of them. */
struct schedule {
    uint32_t first, end;
};

static inline uint32_t spell_count(const struct buffer *spells)
{
    return (uint32_t)(spells->size / sizeof(struct spell));
}

/* `births` fall due evenly in the `seconds` from `lag` on, after a part of a birth was `owed`. */
void add_spell(struct account *account, struct buffer *spells, double owed, double births,
               double lag, double seconds);

struct schedule_reader {
    const struct spell *spells;
    struct schedule rest;
    uint32_t passed; /* births in the spells before the rest */
    uint32_t wanted, granted;
};

/* Where the quota grants fewer births than were wanted, the granted ones are picked evenly. The
 * index must rise from call to call. An empty schedule gives 0. */
float lag_of_birth(struct schedule_reader *reader, uint32_t index);
