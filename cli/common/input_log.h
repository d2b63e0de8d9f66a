/* What is done to an effect, and at which step, so that it can be replayed exactly. */
#pragma once

#include <mote.h>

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

/* Adds an unplayed input after the others of its step, which must not have been passed. */
void input_log_insert(struct input_log *log, uint64_t step, enum input_kind kind, const char *name,
                      const float *values, size_t count);

/* The same, at the present step. Of the inputs after it, only those of other params and switches
 * stay, so that no tuned value is lost. */
void input_log_record(struct input_log *log, uint64_t step, enum input_kind kind, const char *name,
                      const float *values, size_t count);

/* Adds an input at step 0, marked as played. */
void input_log_prepend(struct input_log *log, enum input_kind kind, const char *name,
                       const float *values, size_t count);

/* Gives the input to each effect. */
void input_apply(const struct logged_input *input, mote_effect *const *effects, size_t count);

/* Gives the effects the inputs that are due after that many steps. */
void input_log_play(struct input_log *log, uint64_t steps, mote_effect *const *effects,
                    size_t count);

/* A new log that sets at step 0 the last value of each thing that `log` sets, whether or not that
 * has been played. It has no signals. */
struct input_log input_log_summary(const struct input_log *log);

/* The last matching input, played or not; or null. */
const struct logged_input *input_log_last(const struct input_log *log, enum input_kind kind,
                                          const char *name);

/* The latest matching input that has been played, or null. A null `name` means any. */
const struct logged_input *input_log_find(const struct input_log *log, enum input_kind kind,
                                          const char *name);

void input_log_erase(struct input_log *log, enum input_kind kind, const char *name);
void input_log_free(struct input_log *log);
