#include "runtime/simulation/messages.h"

struct message *post_message(struct account *account, struct buffer *queue, uint32_t subject,
                             const void *arguments, uint32_t count)
{
    const size_t size = sizeof(struct message) + count * sizeof(float);
    struct message *message = buffer_append(account, queue, size, MAX_MESSAGES * size);
    if (!message)
        return NULL;
    *message = (struct message){subject, count};
    if (count)
        memcpy(message->arguments, arguments, count * sizeof(float));
    return message;
}

const struct message *next_message(const struct buffer *queue, size_t *offset)
{
    if (*offset >= queue->size)
        return NULL;
    const struct message *message = (const struct message *)((const char *)queue->start + *offset);
    *offset += sizeof *message + message->count * sizeof(float);
    return message;
}

/* Without a limit, particles that both send and handle a signal would take quadratic time. */
static size_t most_deliveries(const struct simulation *simulation,
                              const struct variable_description *signal)
{
    enum { MOST_HANDLER_RUNS = 1 << 22 };
    const size_t share = signal->reaches_particles
                             ? MOST_HANDLER_RUNS / (simulation_count(simulation) + 1)
                             : SIZE_MAX;
    return share > FEWEST_DELIVERIES ? share : FEWEST_DELIVERIES;
}

/* Adds one signal's arguments to the table from `first` on, and gives the number of floats. */
static uint32_t deliver(struct simulation *simulation, const struct variable_description *signal,
                        float *table, uint32_t first)
{
    const size_t most = most_deliveries(simulation, signal);
    uint32_t count = 0;
    size_t offset = 0;
    for (const struct message *sent;
         table && (sent = next_message(&simulation->signals, &offset));) {
        if (sent->subject == signal->address && count == most)
            account_drop(simulation->account, 1);
        else if (sent->subject == signal->address)
            memcpy(table + first + (size_t)sent->count * count++, sent->arguments,
                   sent->count * sizeof(float));
    }
    simulation->state[signal->address + SIGNAL_FIRST].bits = first;
    simulation->state[signal->address + SIGNAL_COUNT].bits = count;
    return count * signal->member.values;
}

void deliver_signals(struct simulation *simulation)
{
    const struct description *description = simulation->description;
    float *table = buffer_reserve(simulation->account, &simulation->signal_arguments,
                                  simulation->signals.size);
    uint32_t used = 0;
    for (uint32_t i = 0; i < description->member_count; i++)
        if (description->variables[i].member.kind == MOTE_MEMBER_SIGNAL)
            used += deliver(simulation, &description->variables[i], table, used);
    if (!table && simulation->signals.size)
        account_drop(simulation->account, 1);
    simulation->tables[TABLE_SIGNALS] = table ? (const scalar *)table : simulation->state;
    simulation->had_signals = simulation->signals.size > 0;
    simulation->signals.size = 0;
}
