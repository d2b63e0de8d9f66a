/* What kernels ask of the runtime: emit, start, notify, signal, enable and disable. */
#include "runtime/simulation/simulation.h"

enum { MAX_JOURNAL_BYTES = 1 << 26 };

struct entry {
    uint32_t site, particle;
    scalar values[];
};

static size_t entry_size(const struct simulation *simulation, uint32_t site)
{
    return sizeof(struct entry) + simulation->description->sites[site].value_count * sizeof(scalar);
}

void record_occurrence(struct kernel_call *call, const struct occurrence *occurrence)
{
    struct journal *journal = call->journal;
    const struct simulation *simulation = journal->simulation;
    const size_t value_count = simulation->description->sites[occurrence->site].value_count;
    for (uint32_t lanes = occurrence->lanes; lanes; lanes &= lanes - 1) {
        const uint32_t lane = (uint32_t)__builtin_ctz(lanes);
        struct entry *entry =
            buffer_append(simulation->account, &journal->entries,
                          entry_size(simulation, occurrence->site), MAX_JOURNAL_BYTES);
        if (!entry)
            continue;
        *entry = (struct entry){occurrence->site, journal->first + occurrence->first + lane};
        for (size_t i = 0; i < value_count; i++)
            entry->values[i] = occurrence->values[i * occurrence->width + lane];
    }
}

/* ---- One entry ----------------------------------------------------------------------------- */

/* The limit on the number of messages is kept as one on their bytes. */
static bool post(struct account *account, struct buffer *messages, size_t limit, uint32_t subject,
                 const void *arguments, uint32_t count)
{
    const size_t size = sizeof(struct message) + count * sizeof(float);
    struct message *message = buffer_append(account, messages, size, limit * size);
    if (!message)
        return false;
    *message = (struct message){subject, count};
    if (count)
        memcpy(message->arguments, arguments, count * sizeof(float));
    return true;
}

bool send_signal(struct simulation *simulation, uint32_t address, const void *arguments,
                 uint32_t count)
{
    return post(simulation->account, &simulation->signals, MAX_SIGNALS, address, arguments, count);
}

static void place_order(struct simulation *simulation, const struct site_description *site,
                        uint32_t emitter, const scalar *values)
{
    const bool is_runner = site->kind == SITE_START;
    const size_t size = order_size(simulation->description);
    /* What is ordered during the births waits a step, so that a cycle of them ends. */
    struct buffer *orders = is_runner                 ? &simulation->runners
                            : simulation->is_spawning ? &simulation->late_orders
                                                      : &simulation->orders;
    struct order *order = buffer_append(simulation->account, orders, size,
                                        size * (is_runner ? MAX_RUNNERS : MAX_ORDERS));
    if (!order)
        return;
    *order = (struct order){.emitter = emitter,
                            .count = values[0].bits < MAX_QUOTA ? values[0].bits : MAX_QUOTA,
                            .leader_layer = site->is_attached ? site->layer : ABSENT,
                            .leader_id = values[0].bits,
                            .has_parent = site->has_parent};
    set_parent(simulation, order, site->layer, site->has_parent ? values + 1 : NULL, 1);
    memcpy(order->last_position, &order->parent[PARENT_POSITION], sizeof order->last_position);
}

static void perform(struct simulation *simulation, const struct entry *entry)
{
    const struct site_description *site = &simulation->description->sites[entry->site];
    if (site->kind == SITE_NOTIFY) {
        post(simulation->account, &simulation->notifications, MAX_NOTIFICATIONS, entry->site,
             entry->values, site->value_count);
    } else if (site->kind == SITE_SIGNAL) {
        send_signal(simulation, site->address, entry->values, site->value_count);
    } else if (site->kind == SITE_SWITCH) {
        simulation->state[site->address] = entry->values[0];
    } else if (site->has_parent || !simulation->is_stopped) {
        for (uint32_t i = site->first_emitter; i < site->first_emitter + site->emitter_count; i++)
            if (site->emitter_count == 1 || !simulation->description->emitters[i].is_template)
                place_order(simulation, site, i, entry->values);
    }
}

/* ---- All of them --------------------------------------------------------------------------- */

static const struct entry *entry_at(const struct journal *journal, size_t offset)
{
    return (const struct entry *)((const char *)journal->entries.start + offset);
}

/* A vector's entries are in the order of the statements, which would differ with its width. Each
 * vector lies within one group of MAX_LANES particles, so only those need sorting. */
static size_t perform_group(struct journal *journal, size_t start)
{
    struct simulation *simulation = journal->simulation;
    const uint32_t group = entry_at(journal, start)->particle / MAX_LANES;
    uint32_t lanes = 0;
    size_t end = start;
    for (; end < journal->entries.size && entry_at(journal, end)->particle / MAX_LANES == group;
         end += entry_size(simulation, entry_at(journal, end)->site))
        lanes |= 1U << entry_at(journal, end)->particle % MAX_LANES;
    for (; lanes; lanes &= lanes - 1) {
        const uint32_t particle = group * MAX_LANES + (uint32_t)__builtin_ctz(lanes);
        for (size_t offset = start; offset < end;
             offset += entry_size(simulation, entry_at(journal, offset)->site))
            if (entry_at(journal, offset)->particle == particle)
                perform(simulation, entry_at(journal, offset));
    }
    return end;
}

void perform_journal(struct journal *journal)
{
    for (size_t offset = 0; offset < journal->entries.size;)
        offset = perform_group(journal, offset);
    journal->entries.size = 0;
}
