/* What the user did to an effect, and at which step, so that it can be done again exactly. */
#pragma once

#include "cli/common/scene.h"

enum input_kind { INPUT_PARAM, INPUT_SWITCH, INPUT_SIGNAL, INPUT_MOVE };

struct input {
    uint64_t step; /* steps taken before it */
    enum input_kind kind;
    char *name; /* empty for a move */
    float *values;
    size_t count;
};

struct tape {
    struct input *inputs; /* in order */
    size_t count, capacity;
    size_t played; /* how many the effect has had */
};

/* Adds a copy, not yet played, in place of all that were not yet played. */
void tape_record(struct tape *tape, uint64_t step, enum input_kind kind, const char *name,
                 const float *values, size_t count);

/* Adds a copy at step 0, as if it had been played. */
void tape_prepend(struct tape *tape, enum input_kind kind, const char *name, const float *values,
                  size_t count);

/* Gives the simulation the inputs that are due. */
void tape_play(struct tape *tape, const struct simulation *simulation);

/* A new tape that sets at step 0 what this one has set so far. It has no signals. */
struct tape tape_summary(const struct tape *tape);

/* The latest that has been played, or null. A null `name` means any. */
const struct input *tape_find(const struct tape *tape, enum input_kind kind, const char *name);

void tape_erase(struct tape *tape, enum input_kind kind, const char *name);
void tape_free(struct tape *tape);
