#include "cli/common/input_log.h"

#include "cli/common/heap.h"

static bool matches(const struct logged_input *input, enum input_kind kind, const char *name)
{
    return input->kind == kind && (!name || strcmp(input->name, name) == 0);
}

static void free_input(const struct logged_input *input)
{
    free(input->name);
    free(input->values);
}

static struct logged_input create_input(uint64_t step, enum input_kind kind, const char *name,
                                        const float *values, size_t count)
{
    float *copy = heap_allocate(count, sizeof *values);
    memcpy(copy, values, count * sizeof *values);
    return (struct logged_input){step, kind, heap_format("%s", name), copy, count};
}

static void insert_at(struct input_log *log, size_t index, struct logged_input input)
{
    HEAP_RESERVE(log->inputs, log->capacity, log->count + 1);
    memmove(log->inputs + index + 1, log->inputs + index, (log->count++ - index) * sizeof input);
    log->inputs[index] = input;
}

void input_log_insert(struct input_log *log, uint64_t step, enum input_kind kind, const char *name,
                      const float *values, size_t count)
{
    size_t index = log->count;
    while (index > log->played && log->inputs[index - 1].step > step)
        index--;
    insert_at(log, index, create_input(step, kind, name, values, count));
}

void input_log_record(struct input_log *log, uint64_t step, enum input_kind kind, const char *name,
                      const float *values, size_t count)
{
    size_t kept = log->played;
    for (size_t i = kept; i < log->count; i++) {
        const struct logged_input *later = &log->inputs[i];
        if ((later->kind == INPUT_PARAM || later->kind == INPUT_SWITCH) &&
            !matches(later, kind, name))
            log->inputs[kept++] = *later;
        else
            free_input(later);
    }
    log->count = kept;
    input_log_insert(log, step, kind, name, values, count);
}

void input_log_prepend(struct input_log *log, enum input_kind kind, const char *name,
                       const float *values, size_t count)
{
    insert_at(log, 0, create_input(0, kind, name, values, count));
    log->played++;
}

/* Failures are ignored: a reloaded script may have lost the name that an input uses. */
static void apply(const struct logged_input *input, mote_effect *effect)
{
    mote_transform transform = {0};
    switch (input->kind) {
    case INPUT_PARAM:
        mote_effect_set(effect, input->name, input->values, input->count);
        break;
    case INPUT_SWITCH:
        mote_effect_enable(effect, input->name, input->values[0] != 0);
        break;
    case INPUT_SIGNAL:
        mote_effect_signal(effect, input->name, input->values, input->count);
        break;
    case INPUT_MOVE:
        memcpy(transform.position, input->values, sizeof transform.position);
        (input->step == 0 ? mote_effect_teleport : mote_effect_move)(effect, &transform);
        break;
    }
}

void input_apply(const struct logged_input *input, mote_effect *const *effects, size_t count)
{
    for (size_t i = 0; i < count; i++)
        apply(input, effects[i]);
}

void input_log_play(struct input_log *log, uint64_t steps, mote_effect *const *effects,
                    size_t count)
{
    while (log->played < log->count && log->inputs[log->played].step <= steps)
        input_apply(&log->inputs[log->played++], effects, count);
}

const struct logged_input *input_log_last(const struct input_log *log, enum input_kind kind,
                                          const char *name)
{
    for (size_t i = log->count; i-- > 0;)
        if (matches(&log->inputs[i], kind, name))
            return &log->inputs[i];
    return NULL;
}

struct input_log input_log_summary(const struct input_log *log)
{
    struct input_log summary = {0};
    for (size_t i = log->count; i-- > 0;) {
        const struct logged_input *input = &log->inputs[i];
        if (input->kind == INPUT_SIGNAL || input_log_last(&summary, input->kind, input->name))
            continue;
        input_log_prepend(&summary, input->kind, input->name, input->values, input->count);
    }
    summary.played = 0;
    return summary;
}

const struct logged_input *input_log_find(const struct input_log *log, enum input_kind kind,
                                          const char *name)
{
    for (size_t i = log->played; i-- > 0;)
        if (matches(&log->inputs[i], kind, name))
            return &log->inputs[i];
    return NULL;
}

void input_log_erase(struct input_log *log, enum input_kind kind, const char *name)
{
    const struct input_log old = *log;
    log->count = 0;
    for (size_t i = 0; i < old.count; i++) {
        if (!matches(&old.inputs[i], kind, name)) {
            log->inputs[log->count++] = old.inputs[i];
            continue;
        }
        free_input(&old.inputs[i]);
        log->played -= i < old.played;
    }
}

void input_log_free(struct input_log *log)
{
    for (size_t i = 0; i < log->count; i++)
        free_input(&log->inputs[i]);
    free(log->inputs);
    *log = (struct input_log){0};
}
