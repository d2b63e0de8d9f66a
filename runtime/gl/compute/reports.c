#include "runtime/gl/compute/reports.h"

#include "runtime/gl/compute/kernels.h"
#include "runtime/simulation/messages.h"
#include "runtime/simulation/profile.h"

bool gpu_begin_reports(struct gpu_system *system)
{
    struct gpu_driver *driver = &system->device->driver;
    const struct description *description = system->description;
    for (uint32_t i = 0; i < description->layer_count; i++) {
        system->layers[i].results_at = system->tallies_at;
        system->tallies_at += RESULT_FIXED_COUNT + description->layers[i].result_count;
    }
    uint64_t size = sizeof(struct step_report) +
                    word_bytes(system->tallies_at + 2 * (uint64_t)description->emitter_count);
    system->report_size = (uint32_t)size;
    for (uint32_t i = 0; i < description->layer_count; i++) {
        system->layers[i].control_at = (uint32_t)gpu_aligned(driver, size);
        size = system->layers[i].control_at + sizeof(struct layer_control);
    }
    if (!make_room(&system->account->allocator, &system->control_copy, (size_t)size, 1))
        return gpu_fail(driver, &out_of_memory);
    bool has_all = gpu_grow(driver, &system->control, size, BUFFER_TO_KEEP);
    for (size_t i = 0; has_all && i < MOST_LATE_STEPS; i++)
        has_all = gpu_grow(driver, &system->reports[i].buffer, size, BUFFER_TO_READ);
    return has_all;
}

void gpu_free_reports(struct gpu_system *system)
{
    gpu_free(&system->device->driver, &system->control);
    for (size_t i = 0; i < MOST_LATE_STEPS; i++)
        gpu_free(&system->device->driver, &system->reports[i].buffer);
    memory_free(&system->account->allocator, system->control_copy.start);
    memory_free(&system->account->allocator, system->events.start);
}

/* ---- Writing ------------------------------------------------------------------------------- */

static struct late_report *report_of_step(struct gpu_system *system, uint64_t serial)
{
    return &system->reports[serial % MOST_LATE_STEPS];
}

void gpu_open_report(struct gpu_system *system)
{
    struct step_report *report = memset(system->control_copy.start, 0, system->report_size);
    report->serial = (uint32_t)(system->serial + 1);
    gpu_write(&system->device->driver, part_of(view_of(system->control), 0, system->report_size),
              report);
    system->step = (struct gpu_step){0};
    memset(system->most_ordered, 0, word_bytes(system->description->emitter_count));
}

void gpu_close_report(struct gpu_system *system)
{
    struct gpu_driver *driver = &system->device->driver;
    struct late_report *report = report_of_step(system, ++system->serial);
    const uint64_t size = system->control.size, events = word_bytes(gpu_event_capacity(system));
    const struct gpu_view source = scratch_view(system->device, SCRATCH_EVENTS);
    report->turn = system->step.turn;
    report->has_events = events && events <= source.size &&
                         gpu_reserve(driver, &report->buffer, size + events, BUFFER_TO_READ);
    gpu_copy(driver, view_of(system->control), report->buffer, 0);
    if (report->has_events)
        gpu_copy(driver, part_of(source, 0, events), report->buffer, size);
    /* A driver that held the step back until it is read would leave the GPU idle meanwhile. */
    if (!is_in_lockstep(system))
        driver->gl.Flush();
    system->base.late_steps++;
}

/* ---- Reading ------------------------------------------------------------------------------- */

typedef void buffer_reader(struct gpu_driver *driver, struct gpu_view from, void *bytes);

/* If the GPU has not done the step, the context must be lost, and the report is all zeros. */
static const struct step_report *read_control(struct gpu_system *system, buffer_reader *read,
                                              struct gpu_buffer source, uint64_t serial)
{
    struct gpu_driver *driver = &system->device->driver;
    struct step_report *report = system->control_copy.start;
    report->serial = ~(uint32_t)serial;
    read(driver, part_of(view_of(source), 0, system->control.size), report);
    if (report->serial != (uint32_t)serial) {
        driver->is_lost = true;
        gpu_fail(driver, &lost_context);
        memset(report, 0, (size_t)system->control.size);
    }
    return report;
}

static const struct layer_control *control_in(const struct step_report *report,
                                              const struct gpu_layer *layer)
{
    return (const struct layer_control *)((const char *)report + layer->control_at);
}

static const struct records *read_events(struct gpu_system *system, buffer_reader *read,
                                         struct gpu_view events)
{
    struct gpu_driver *driver = &system->device->driver;
    if (!make_room(&system->account->allocator, &system->events, (size_t)events.size, 1)) {
        gpu_fail(driver, &out_of_memory);
        events.size = 0;
    }
    read(driver, events, system->events.start);
    system->records.packed =
        (struct buffer){system->events.start, driver->is_lost ? 0 : (size_t)events.size, 0};
    return &system->records;
}

static void take_counts(struct gpu_layer *layer, const struct layer_control *control)
{
    layer->base.count = control->count;
    layer->base.emitted = wide_number(control->emitted);
    layer->tail = control->tail;
    set_unreported(layer, layer->promised - control->promised);
}

static void take_drops(struct gpu_layer *layer, const struct layer_control *control)
{
    const uint64_t dropped = wide_number(control->dropped);
    if (dropped > layer->dropped)
        tell_profiler(layer->system->account, MOTE_PROFILE_DROPPED_BIRTHS,
                      layer_for_host(layer->system->description, layer->base.layer, control->count),
                      dropped - layer->dropped);
    layer->dropped = dropped;
}

/* See offer_peak in shaders/kernel.glsl. */
static void take_result(scalar *result, uint32_t word, enum reduction reduction, bool is_integer)
{
    const uint32_t key = reduction == REDUCE_LOWEST ? ~word : word;
    if (reduction == REDUCE_SUM)
        result->bits = word;
    else if (word)
        *result = reduction_combine(reduction, is_integer, *result,
                                    is_integer ? (scalar){key ^ 1U << 31} : value_of_key(key));
}

static void take_results(struct gpu_layer *layer, const uint32_t *words)
{
    const struct layer_description *description = layer->base.layer;
    clear_results(layer->results, description);
    for (uint32_t i = 0; i < RESULT_FIXED_COUNT; i++)
        take_result(&layer->results[i], words[i], i < RESULT_HIGH ? REDUCE_LOWEST : REDUCE_HIGHEST,
                    false);
    for (uint32_t i = 0, k = RESULT_FIXED_COUNT; i < description->result_count; i++, k++)
        take_result(&layer->results[k], words[k], description->results[i].reduction,
                    description->results[i].is_integer);
    if (description->snapshot != ABSENT)
        atomic_fetch_add(&layer->system->account->crowded,
                         words[RESULT_FIXED_COUNT + description->result_count - 1]);
}

/* Layers that may order each other's births would otherwise never be known to have none. */
static void settle_if_empty(struct gpu_system *system, uint64_t serial)
{
    bool is_empty = system->last_wanted <= serial;
    for (uint32_t i = 0; i < system->description->layer_count; i++)
        is_empty &= system->layers[i].base.count == 0;
    for (uint32_t i = 0; is_empty && i < system->description->layer_count; i++)
        set_unreported(&system->layers[i], 0);
}

/* Late records are all notifications, whose messages differ from them in one word. */
static const struct buffer *as_messages(struct gpu_system *system)
{
    _Static_assert(sizeof(struct message) == sizeof(struct record), "one becomes the other");
    const struct buffer *events = &system->records.packed;
    for (size_t at = 0; at < events->size;) {
        struct message *message = (struct message *)((char *)events->start + at);
        message->count = system->description->sites[message->subject].value_count;
        at += record_size(system->description, message->subject);
    }
    return events;
}

const struct buffer *gpu_take_report(struct gpu_system *system)
{
    const uint64_t serial = system->serial - --system->base.late_steps;
    const struct late_report *late = report_of_step(system, serial);
    const struct step_report *report =
        read_control(system, gpu_read_directly, late->buffer, serial);
    for (uint32_t i = 0; i < system->description->layer_count; i++) {
        struct gpu_layer *layer = &system->layers[i];
        take_counts(layer, control_in(report, layer));
        take_drops(layer, control_in(report, layer));
        take_results(layer, words_of(report) + layer->results_at);
    }
    settle_if_empty(system, serial);
    system->account->births += report->births;
    account_drop(system->account, report->dropped);
    const uint32_t words = late->has_events ? report->event_ends[late->turn] : 0;
    read_events(system, gpu_read_directly,
                part_of(view_of(late->buffer), system->control.size, word_bytes(words)));
    return as_messages(system);
}

const struct step_report *gpu_peek_at_report(struct gpu_system *system)
{
    return read_control(system, gpu_read, system->control, system->serial + 1);
}

const struct records *gpu_catch_up(struct gpu_system *system)
{
    const struct step_report *report = gpu_peek_at_report(system);
    for (uint32_t i = 0; i < system->description->layer_count; i++)
        take_counts(&system->layers[i], control_in(report, &system->layers[i]));
    const uint32_t words = report->event_ends[system->step.turn];
    system->step.most_events = 0;
    if (!words)
        return NULL;
    gpu_clear(&system->device->driver,
              part_of(view_of(system->control), offsetof(struct step_report, event_ends),
                      sizeof report->event_ends));
    return read_events(system, gpu_read,
                       part_of(scratch_view(system->device, SCRATCH_EVENTS), 0, word_bytes(words)));
}
