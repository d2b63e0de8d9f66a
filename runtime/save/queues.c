#include "runtime/save/queues.h"

#include "runtime/effect/copies.h"
#include "runtime/simulation/messages.h"
#include "runtime/simulation/orders.h"

/* ---- Orders -------------------------------------------------------------------------------- */

void transfer_timer(struct archive *archive, struct emitter_timer *timer)
{
    static const struct stored_member members[] = {
        STORED(struct emitter_timer, left, ANY_BITS),
        STORED(struct emitter_timer, owed, ANY_BITS),
        STORED(struct emitter_timer, phase, ANY_BITS),
        STORED(struct emitter_timer, random_count, ANY_BITS),
        {0}};
    transfer_members(archive, timer, members);
    expect(archive, timer->left >= 0 && timer->owed >= 0 && timer->owed < 1 &&
                        (unsigned)timer->phase <= PHASE_SPENT);
}

/* Each step sets the other members before it reads them. */
static void transfer_order(struct archive *archive, const struct description *description,
                           struct order *order)
{
    static const struct stored_member members[] = {STORED(struct order, emitter, ANY_BITS),
                                                   STORED(struct order, count, ANY_BITS),
                                                   STORED(struct order, leader_layer, ANY_BITS),
                                                   STORED(struct order, leader_id, ANY_BITS),
                                                   STORED(struct order, jumps, ANY_BITS),
                                                   STORED(struct order, from, ANY_BITS),
                                                   STORED(struct order, until, ANY_BITS),
                                                   STORED(struct order, last_position, ANY_BITS),
                                                   STORED(struct order, has_parent, FLAG),
                                                   STORED(struct order, may_have_jumped, FLAG),
                                                   {0}};
    transfer_timer(archive, &order->timer);
    transfer_members(archive, order, members);
    transfer_words(archive, order->parent, description->parent_size);
    expect(archive,
           order->emitter < description->emitter_count && order->count <= MAX_QUOTA &&
               (order->leader_layer == ABSENT || order->leader_layer < description->layer_count));
}

void transfer_orders(struct archive *archive, struct simulation *simulation, struct buffer *orders)
{
    const struct description *description = simulation->description;
    const size_t count = transfer_word(archive, (uint32_t)order_count(simulation, orders));
    if (is_reading(archive) && count &&
        expect_items(archive, count, description->parent_size * sizeof(scalar)))
        expect_memory(archive, buffer_begin(simulation->account, orders,
                                            (uint64_t)count * order_size(description)));
    for (size_t i = 0; is_sound(archive) && i < count; i++)
        transfer_order(archive, description, order_at(simulation, orders, i));
}

/* ---- Messages ------------------------------------------------------------------------------ */

/* In a list of messages each starts with a word, and a word of 0 follows the last. */

static void read_message(struct archive *archive, struct simulation *simulation,
                         struct buffer *queue, uint32_t subject, uint32_t count)
{
    struct message *message = buffer_append(simulation->account, queue,
                                            sizeof *message + count * sizeof(float), SIZE_MAX);
    expect_memory(archive, message);
    if (!message)
        return;
    *message = (struct message){subject, count};
    transfer_words(archive, message->arguments, count);
}

static void write_message(struct archive *archive, const struct message *message, uint32_t word)
{
    transfer_word(archive, word);
    transfer_words(archive, (void *)message->arguments, message->count);
}

/* Order matters only among the messages of one signal, so each signal has a list of its own. */
void transfer_signal(struct archive *archive, struct simulation *simulation,
                     const struct variable_description *signal)
{
    struct buffer *queue = &simulation->signals;
    if (is_reading(archive)) {
        for (uint32_t i = 0; transfer_word(archive, 0) && expect(archive, i < MAX_MESSAGES); i++)
            read_message(archive, simulation, queue, signal->address, signal->member.values);
        return;
    }
    size_t offset = 0;
    for (const struct message *sent; (sent = next_message(queue, &offset));)
        if (sent->subject == signal->address)
            write_message(archive, sent, 1);
    transfer_word(archive, 0);
}

void transfer_lateness(struct archive *archive, size_t *late, size_t size)
{
    if (!is_reading(archive) && *late)
        transfer_word(archive, 1);
    else if (is_reading(archive) && archive->at < archive->end &&
             expect(archive, transfer_word(archive, 0) == 1))
        *late = size;
}

void transfer_events(struct archive *archive, struct simulation *simulation, size_t offset)
{
    struct buffer *queue = &simulation->notifications;
    if (is_reading(archive)) {
        for (uint32_t word; (word = transfer_word(archive, 0));) {
            const struct site_description *site =
                notification_site(simulation->description, word - 1);
            expect(archive, site);
            if (site)
                read_message(archive, simulation, queue, word - 1, site->value_count);
        }
    } else {
        for (const struct message *event; (event = next_message(queue, &offset));)
            write_message(archive, event, event->subject + 1);
        transfer_word(archive, 0);
    }
    transfer_lateness(archive, &simulation->late_notifications, queue->size);
}
