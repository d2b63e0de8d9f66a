#include "cli/preview/input_log.h"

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

static void truncate_to(struct input_log *log, size_t count)
{
    while (log->count > count)
        free_input(&log->inputs[--log->count]);
}

static struct logged_input create_input(uint64_t step, enum input_kind kind, const char *name,
                                        const float *values, size_t count)
{
    float *copy = heap_allocate(count, sizeof *values);
    memcpy(copy, values, count * sizeof *values);
    return (struct logged_input){step, kind, heap_format("%s", name), copy, count};
}

void input_log_record(struct input_log *log, uint64_t step, enum input_kind kind, const char *name,
                      const float *values, size_t count)
{
    truncate_to(log, log->played);
    HEAP_RESERVE(log->inputs, log->capacity, log->count + 1);
    log->inputs[log->count++] = create_input(step, kind, name, values, count);
}

void input_log_prepend(struct input_log *log, enum input_kind kind, const char *name,
                       const float *values, size_t count)
{
    HEAP_RESERVE(log->inputs, log->capacity, log->count + 1);
    memmove(log->inputs + 1, log->inputs, log->count++ * sizeof *log->inputs);
    log->inputs[0] = create_input(0, kind, name, values, count);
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

void input_log_play(struct input_log *log, const struct scene *scene)
{
    for (; log->played < log->count; log->played++) {
        const struct logged_input *input = &log->inputs[log->played];
        if (input->step > scene->steps)
            return;
        for (size_t i = 0; i < scene->count; i++)
            apply(input, scene->effects[i]);
    }
}

struct input_log input_log_summary(const struct input_log *log)
{
    struct input_log summary = {0};
    for (size_t i = log->played; i-- > 0;) {
        const struct logged_input *input = &log->inputs[i];
        if (input->kind == INPUT_SIGNAL || input_log_find(&summary, input->kind, input->name))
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
    truncate_to(log, 0);
    free(log->inputs);
    *log = (struct input_log){0};
}
