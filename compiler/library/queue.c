#include "compiler/library/queue.h"

#include "grammar/diagnostic_text.h"

static const struct {
    uint32_t count;
    struct diagnostic notice;
} bounds[] = {
    [MOTE_WARNING] = {1000, {WARNING_TOO_MANY, .message = "further warnings are left out"}},
    [MOTE_ERROR] = {200, {ERROR_TOO_MANY, .message = "further errors are left out"}},
    [MOTE_NOTE] = {1000, {NOTE_TOO_MANY, .message = "further notes are left out"}},
};

diagnostic_array lay_out_diagnostics(struct arena *arena, const struct diagnostics *diagnostics)
{
    diagnostic_array all = {0};
    for (uint32_t i = 0; i < diagnostics->list.count; i++)
        PUSH(arena, all, format_diagnostic(arena, &diagnostics->list.items[i]));
    return all;
}

static mote_diagnostic copy_of(struct arena *arena, mote_diagnostic diagnostic)
{
    const char **const texts[] = {&diagnostic.file, &diagnostic.message, &diagnostic.hint,
                                  &diagnostic.text};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = arena_string(arena, *texts[i]);
    return diagnostic;
}

diagnostic_array copy_diagnostics(struct arena *arena, diagnostic_array diagnostics)
{
    diagnostic_array copies = {0};
    for (uint32_t i = 0; i < diagnostics.count; i++)
        PUSH(arena, copies, copy_of(arena, diagnostics.items[i]));
    return copies;
}

static bool is_waiting(const struct queue *queue, const char *text)
{
    const uint32_t *index = table_get(&queue->texts, text);
    return index && *index >= queue->taken;
}

static void add(struct queue *queue, const mote_diagnostic *diagnostic)
{
    struct arena *arena = &queue->arena;
    const mote_severity severity = diagnostic->severity;
    if (queue->counts[severity] > bounds[severity].count || is_waiting(queue, diagnostic->text))
        return;
    const mote_diagnostic copy = queue->counts[severity] < bounds[severity].count
                                     ? copy_of(arena, *diagnostic)
                                     : format_diagnostic(arena, &bounds[severity].notice);
    const uint32_t *index = arena_copy(arena, &queue->list.count, 1, sizeof *index);
    PUSH(arena, queue->list, copy);
    queue->counts[severity]++;
    table_put(arena, &queue->texts, copy.text, index);
}

void queue_add(struct queue *queue, diagnostic_array diagnostics)
{
    if (queue->taken == queue->list.count)
        queue_clear(queue);
    for (uint32_t i = 0; i < diagnostics.count; i++)
        if (diagnostics.items[i].severity != MOTE_NOTE || queue->keeps_notes)
            add(queue, &diagnostics.items[i]);
}

const mote_diagnostic *queue_take(struct queue *queue)
{
    return queue->taken < queue->list.count ? &queue->list.items[queue->taken++] : NULL;
}

void queue_clear(struct queue *queue)
{
    arena_free(&queue->arena);
    *queue = (struct queue){.arena = queue->arena, .keeps_notes = queue->keeps_notes};
}
