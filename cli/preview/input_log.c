#include "cli/preview/input_log.h"

#include "cli/common/array.h"

static bool matches(const struct input *input, enum input_kind kind, const char *name)
{
    return input->kind == kind && (!name || strcmp(input->name, name) == 0);
}

static void free_input(const struct input *input)
{
    free(input->name);
    free(input->values);
}

static void truncate_to(struct tape *tape, size_t count)
{
    while (tape->count > count)
        free_input(&tape->inputs[--tape->count]);
}

static struct input create_input(uint64_t step, enum input_kind kind, const char *name,
                                 const float *values, size_t count)
{
    float *copy = heap_allocate(count, sizeof *values);
    memcpy(copy, values, count * sizeof *values);
    return (struct input){step, kind, heap_format("%s", name), copy, count};
}

void tape_record(struct tape *tape, uint64_t step, enum input_kind kind, const char *name,
                 const float *values, size_t count)
{
    truncate_to(tape, tape->played);
    ARRAY_RESERVE(tape->inputs, tape->capacity, tape->count + 1);
    tape->inputs[tape->count++] = create_input(step, kind, name, values, count);
}

void tape_prepend(struct tape *tape, enum input_kind kind, const char *name, const float *values,
                  size_t count)
{
    ARRAY_RESERVE(tape->inputs, tape->capacity, tape->count + 1);
    memmove(tape->inputs + 1, tape->inputs, tape->count++ * sizeof *tape->inputs);
    tape->inputs[0] = create_input(0, kind, name, values, count);
    tape->played++;
}

/* An input that a reloaded script no longer has is refused by the effect, which is as well. */
static void apply(const struct input *input, mote_effect *effect)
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

void tape_play(struct tape *tape, const struct simulation *simulation)
{
    for (; tape->played < tape->count; tape->played++) {
        const struct input *input = &tape->inputs[tape->played];
        if (input->step > simulation->steps)
            return;
        for (size_t i = 0; i < simulation->count; i++)
            apply(input, simulation->effects[i]);
    }
}

struct tape tape_summary(const struct tape *tape)
{
    struct tape summary = {0};
    for (size_t i = tape->played; i-- > 0;) {
        const struct input *input = &tape->inputs[i];
        if (input->kind == INPUT_SIGNAL || tape_find(&summary, input->kind, input->name))
            continue;
        tape_prepend(&summary, input->kind, input->name, input->values, input->count);
    }
    summary.played = 0;
    return summary;
}

const struct input *tape_find(const struct tape *tape, enum input_kind kind, const char *name)
{
    for (size_t i = tape->played; i-- > 0;)
        if (matches(&tape->inputs[i], kind, name))
            return &tape->inputs[i];
    return NULL;
}

void tape_erase(struct tape *tape, enum input_kind kind, const char *name)
{
    const struct tape old = *tape;
    tape->count = 0;
    for (size_t i = 0; i < old.count; i++) {
        if (!matches(&old.inputs[i], kind, name)) {
            tape->inputs[tape->count++] = old.inputs[i];
            continue;
        }
        free_input(&old.inputs[i]);
        tape->played -= i < old.played;
    }
}

void tape_free(struct tape *tape)
{
    truncate_to(tape, 0);
    free(tape->inputs);
    *tape = (struct tape){0};
}
