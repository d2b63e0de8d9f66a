#include "tests/fuzz/twins.h"

#include "base/hash.h"
#include "tests/support/gpu.h"
#include "tests/support/random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_VALUES = 64 };

struct run {
    struct twins *twins;
    mote_effect *effects[2];
    mote_draw_list *lists[2];
    uint64_t event_hashes[2]; /* of those that are not compared one by one */
    uint64_t random;
    unsigned step;
};

static bool differ(struct run *run, const char *what, size_t index, double a, double b)
{
    snprintf(run->twins->difference, sizeof run->twins->difference,
             "after step %u, %s[%zu] is %.9g in one and %.9g in the other", run->step, what, index,
             a, b);
    return false;
}

static bool same_number(struct run *run, const char *what, double a, double b)
{
    return a == b || differ(run, what, 0, a, b);
}

static bool is_close(float a, float b, float tolerance)
{
    if (isnan(a) || isnan(b))
        return isnan(a) && isnan(b);
    if (tolerance == 0)
        return a == b && !signbit(a) == !signbit(b);
    return a == b || (isfinite(a) && fabsf(a - b) <= tolerance * fmaxf(1, fabsf(a)));
}

static bool same_floats(struct run *run, const char *what, const float *a, const float *b,
                        size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!is_close(a[i], b[i], run->twins->tolerance))
            return differ(run, what, i, a[i], b[i]);
    return true;
}

/* ---- What the host sees -------------------------------------------------------------------- */

static bool same_attribute(struct run *run, const mote_member *member)
{
    const size_t capacity = mote_effect_count(run->effects[0]) * member->values;
    float *values = calloc(2 * capacity + 1, sizeof *values);
    size_t counts[2] = {0};
    bool is_same = same_number(run, "having memory", values != NULL, true);
    for (size_t i = 0; is_same && i < 2; i++) {
        const mote_status status = mote_effect_read(run->effects[i], member->name,
                                                    values + i * capacity, capacity, &counts[i]);
        is_same = same_number(run, "a read's status", status, MOTE_OK);
    }
    is_same = is_same && same_number(run, "a count", (double)counts[0], (double)counts[1]) &&
              same_floats(run, member->name, values, values + capacity, counts[0] * member->values);
    free(values);
    return is_same;
}

static bool same_member(struct run *run, const mote_member *member)
{
    if (member->kind == MOTE_MEMBER_ATTRIBUTE)
        return (run->twins->reads_only_at_end && run->step < run->twins->steps) ||
               same_attribute(run, member);
    if (member->kind != MOTE_MEMBER_SYSTEM_ATTRIBUTE && member->kind != MOTE_MEMBER_SWITCH)
        return true;
    const size_t count = member->kind == MOTE_MEMBER_SWITCH ? 1 : member->values;
    float values[2][4] = {0};
    for (size_t i = 0; i < 2; i++)
        if (!same_number(run, "a get's status",
                         mote_effect_get(run->effects[i], member->name, values[i], count), MOTE_OK))
            return false;
    return same_floats(run, member->name, values[0], values[1], count);
}

static bool same_members(struct run *run)
{
    const mote_member *member;
    for (size_t i = 0; (member = mote_effect_member(run->effects[0], i)); i++)
        if (!same_member(run, member))
            return false;
    return true;
}

static bool same_events(struct run *run)
{
    for (;;) {
        const mote_event *a = mote_effect_next_event(run->effects[0]);
        const mote_event *b = mote_effect_next_event(run->effects[1]);
        if (!a || !b)
            return same_number(run, "having an event", a != NULL, b != NULL);
        if (!same_number(run, "an event's name", strcmp(a->name, b->name) == 0, true) ||
            !same_number(run, "an event's size", (double)a->count, (double)b->count) ||
            !same_floats(run, a->name, a->arguments, b->arguments, a->count))
            return false;
    }
}

static void hash_events(struct run *run)
{
    for (size_t i = 0; i < 2; i++) {
        for (const mote_event *event; (event = mote_effect_next_event(run->effects[i]));) {
            uint64_t hash = hash_text(run->event_hashes[i], event->name);
            for (const float *value = event->arguments; value < event->arguments + event->count;
                 value++)
                hash =
                    isnan(*value) ? hash_number(hash, 1) : hash_bytes(hash, value, sizeof *value);
            run->event_hashes[i] = hash;
        }
    }
}

static bool same_bounds(struct run *run)
{
    mote_box a = {0};
    mote_box b = {0};
    return same_number(run, "having bounds", mote_effect_bounds(run->effects[0], &a),
                       mote_effect_bounds(run->effects[1], &b)) &&
           same_floats(run, "bounds.min", a.min, b.min, 3) &&
           same_floats(run, "bounds.max", a.max, b.max, 3);
}

static bool same_instance(struct run *run, const mote_instance *a, const mote_instance *b)
{
    return same_floats(run, "a drawn position", a->position, b->position, 3) &&
           same_floats(run, "a drawn size", a->size, b->size, 2) &&
           same_floats(run, "a drawn rotation", &a->rotation, &b->rotation, 1) &&
           same_number(run, "a drawn frame", a->frame, b->frame) &&
           same_number(run, "a drawn colour", memcmp(a->colour, b->colour, sizeof a->colour) == 0,
                       true);
}

static bool same_heading(struct run *run, const mote_heading *a, const mote_heading *b)
{
    return same_floats(run, "a heading", a->direction, b->direction, 3) &&
           same_floats(run, "along", &a->along, &b->along, 1);
}

static bool same_shader_data(struct run *run, const mote_batch *a, const mote_batch *b)
{
    const mote_shader *shader = a->shader;
    return same_number(run, "having a shader", shader != NULL, b->shader != NULL) &&
           (!shader ||
            (same_floats(run, "a uniform", a->uniforms, b->uniforms, shader->uniform_count) &&
             same_floats(run, "an extra", a->extras, b->extras, a->count * shader->extra_count)));
}

static bool same_batch(struct run *run, const mote_batch *a, const mote_batch *b)
{
    bool is_same = same_number(run, "a batch's count", (double)a->count, (double)b->count);
    for (size_t i = 0; is_same && i < a->count; i++)
        is_same =
            same_instance(run, &a->instances[i], &b->instances[i]) &&
            (!a->headings || same_heading(run, &a->headings[i], &b->headings[i])) &&
            (!a->orientations || same_floats(run, "an orientation", a->orientations[i].quaternion,
                                             b->orientations[i].quaternion, 4)) &&
            (!a->strip ||
             (same_floats(run, "a strip's u", &a->strip[i].u, &b->strip[i].u, 1) &&
              same_floats(run, "a strip's normal", a->strip[i].normal, b->strip[i].normal, 3)));
    return is_same && same_shader_data(run, a, b);
}

/* Takes that many instances off the front. */
static mote_batch cut_off(mote_batch *batch, size_t count)
{
    mote_batch front = *batch;
    front.count = count;
    batch->count -= count;
    batch->instances += count;
    batch->headings = batch->headings ? batch->headings + count : NULL;
    batch->orientations = batch->orientations ? batch->orientations + count : NULL;
    batch->strip = batch->strip ? batch->strip + count : NULL;
    batch->extras = batch->extras ? batch->extras + count * batch->shader->extra_count : NULL;
    return front;
}

/* A device's batches are never joined, and a layer may take several. */
static bool same_instances_in_any_batches(struct run *run)
{
    struct fetched_batch rests[2] = {0};
    size_t taken[2] = {0};
    bool is_same = true;
    while (is_same) {
        for (size_t i = 0; i < 2; i++) {
            for (const mote_batch *next;
                 !rests[i].batch.count && (next = mote_draw_list_batch(run->lists[i], taken[i]));
                 taken[i]++) {
                free_fetched(&rests[i]);
                rests[i] = fetch_batch(next);
            }
        }
        const size_t counts[] = {rests[0].batch.count, rests[1].batch.count};
        const size_t count = counts[0] < counts[1] ? counts[0] : counts[1];
        if (!count) {
            is_same = same_number(run, "instances left over", (double)counts[0], (double)counts[1]);
            break;
        }
        const mote_batch a = cut_off(&rests[0].batch, count), b = cut_off(&rests[1].batch, count);
        is_same =
            same_floats(run, "a model matrix", a.model, b.model, 16) && same_batch(run, &a, &b);
    }
    free_fetched(&rests[0]);
    free_fetched(&rests[1]);
    return is_same;
}

static bool same_lights(struct run *run)
{
    size_t counts[2];
    const mote_light *a = mote_draw_list_lights(run->lists[0], &counts[0]);
    const mote_light *b = mote_draw_list_lights(run->lists[1], &counts[1]);
    return same_number(run, "the lights", (double)counts[0], (double)counts[1]) &&
           same_floats(run, "a light", (const float *)a, (const float *)b,
                       counts[0] * sizeof *a / sizeof(float));
}

static bool same_drawing(struct run *run)
{
    const mote_camera camera = mote_camera_look_at((float[]){3, 4, 30}, (float[]){0, 0, 0}, 60, 1);
    for (size_t i = 0; i < 2; i++)
        if (!same_number(run, "a draw list's status",
                         mote_draw_list_build(run->lists[i], &run->effects[i], 1, &camera),
                         MOTE_OK))
            return false;
    if (run->twins->device)
        return same_lights(run) && same_instances_in_any_batches(run);
    for (size_t i = 0;; i++) {
        const mote_batch *a = mote_draw_list_batch(run->lists[0], i);
        const mote_batch *b = mote_draw_list_batch(run->lists[1], i);
        if (!a || !b)
            return same_number(run, "having a batch", a != NULL, b != NULL);
        if (!same_batch(run, a, b))
            return false;
    }
}

static bool look_alike(struct run *run)
{
    mote_effect *a = run->effects[0];
    mote_effect *b = run->effects[1];
    const bool looks = !run->twins->looks_only_at_end || run->step == run->twins->steps;
    if (looks && !same_number(run, "a wait's status", mote_effect_wait(b), MOTE_OK))
        return false;
    if (run->twins->looks_only_at_end)
        hash_events(run);
    if (!looks)
        return true;
    if (!same_number(run, "having had the same events",
                     run->event_hashes[0] == run->event_hashes[1], true) ||
        !same_number(run, "count", (double)mote_effect_count(a), (double)mote_effect_count(b)) ||
        !same_number(run, "finished", mote_effect_finished(a), mote_effect_finished(b)) ||
        !same_members(run) || !same_events(run))
        return false;
    /* Rounding may change the order of drawing, and bounds are only an estimate. */
    return run->twins->tolerance > 0 || (same_bounds(run) && same_drawing(run));
}

/* ---- What the host does -------------------------------------------------------------------- */

static float random_value(struct run *run)
{
    return (float)random_below(&run->random, 33) / 8 - 2;
}

static void steer(struct run *run, const mote_member *member)
{
    float values[MOST_VALUES];
    size_t count = member->values;
    if (member->capacity)
        count *= random_below(&run->random, member->capacity + 1);
    for (size_t i = 0; i < MOST_VALUES; i++)
        values[i] = random_value(run);
    for (size_t i = 0; i < 2 && count <= MOST_VALUES; i++) {
        if (member->kind == MOTE_MEMBER_PARAM)
            mote_effect_set(run->effects[i], member->name, values, count);
        else if (member->kind == MOTE_MEMBER_SIGNAL)
            mote_effect_signal(run->effects[i], member->name, values, count);
        else if (member->kind == MOTE_MEMBER_SWITCH)
            mote_effect_enable(run->effects[i], member->name, values[0] > -1.5F);
    }
}

static bool take_step(struct run *run)
{
    static const float steps[] = {1.0F / 60, 1.0F / 60, 1.0F / 60, 1.0F / 30, 0.004F, 0.11F};
    const mote_member *member;
    for (size_t i = 0; (member = mote_effect_member(run->effects[0], i)); i++)
        if (member->kind != MOTE_MEMBER_ATTRIBUTE && random_below(&run->random, 5) == 0)
            steer(run, member);
    const float time = (float)run->step / 16;
    const mote_transform transform = {{time, 0, time * time}, {0, time, 0, 1}, {1, 1 + time, 1}};
    const float dt = steps[random_below(&run->random, sizeof steps / sizeof *steps)];
    mote_status statuses[2];
    for (size_t i = 0; i < 2; i++) {
        mote_effect_set_viewer(run->effects[i], (float[]){1, -time, time});
        if (run->twins->seed % 3 == 2)
            mote_effect_set_density(run->effects[i], 0.75F + time);
        if (run->twins->device && run->twins->seed % 4 == 3) {
            mote_effect_set_scale(run->effects[i], 1.5F);
            mote_effect_set_tint(run->effects[i], (float[]){0.5F, 1, 3, 0.7F});
        }
        if (run->twins->seed % 2)
            mote_effect_move(run->effects[i], &transform);
        statuses[i] = mote_effect_step(run->effects[i], dt);
    }
    if (mote_effect_count(run->effects[0]) > run->twins->most_particles)
        run->twins->most_particles = mote_effect_count(run->effects[0]);
    return same_number(run, "the step's status", statuses[0], statuses[1]);
}

bool twins_agree(struct twins *twins)
{
    struct run run = {.twins = twins, .random = twins->seed};
    bool agree = true;
    for (size_t i = 0; i < 2; i++) {
        const mote_effect_desc desc = {.seed = twins->seed,
                                       .memory_budget = twins->memory_budget,
                                       .jobs = twins->jobs[i],
                                       .device = i ? twins->device : NULL};
        run.effects[i] = mote_effect_create(twins->programs[i], &desc);
        run.lists[i] = mote_draw_list_create(NULL);
        agree = agree && same_number(&run, "existing", run.effects[i] && run.lists[i], true);
    }
    for (run.step = 1; agree && run.step <= twins->steps; run.step++)
        agree = take_step(&run) && look_alike(&run);
    twins->cpu_reason = mote_effect_cpu_reason(run.effects[1]);
    for (size_t i = 0; i < 2; i++) {
        mote_effect_destroy(run.effects[i]);
        mote_draw_list_destroy(run.lists[i]);
    }
    return agree;
}
