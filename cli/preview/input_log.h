/* What the user did to an effect, and at which step, so that it can be replayed exactly. */
#pragma once

#include "cli/common/scene.h"

enum input_kind { INPUT_PARAM, INPUT_SWITCH, INPUT_SIGNAL, INPUT_MOVE };

struct logged_input {
    uint64_t step; /* steps taken before it */
    enum input_kind kind;
    char *name; /* empty for a move */
    float *values;
    size_t count;
};

struct input_log {
    struct logged_input *inputs; /* in order */
    size_t count, capacity;
    size_t played; /* how many the effect has had */
};

/* Drops the inputs that have not been played, and appends this one, unplayed. */
void input_log_record(struct input_log *log, uint64_t step, enum input_kind kind, const char *name,
                      const float *values, size_t count);

/* Adds an input at step 0, marked as played. */
void input_log_prepend(struct input_log *log, enum input_kind kind, const char *name,
                       const float *values, size_t count);

/* Gives the scene the inputs that are due. */
void input_log_play(struct input_log *log, const struct scene *scene);

/* A new log that sets at step 0 the values that `log` has set so far. It has no signals. */
struct input_log input_log_summary(const struct input_log *log);

/* The latest matching input that has been played, or null. A null `name` means any. */
const struct logged_input *input_log_find(const struct input_log *log, enum input_kind kind,
                                          const char *name);

void input_log_erase(struct input_log *log, enum input_kind kind, const char *name);
void input_log_free(struct input_log *log);
