#include "runtime/simulation/records.h"

#include "base/bits.h"
#include "runtime/simulation/followers.h"
#include "runtime/simulation/messages.h"
#include "runtime/simulation/orders.h"

static void post_play(struct simulation *simulation, const struct record *record)
{
    const struct site_description *site = &simulation->description->sites[record->site];
    struct message *message = post_message(simulation->account, &simulation->plays, record->site,
                                           record->values, site->value_count);
    if (message && !site->has_parent)
        message->arguments[SITE_ELAPSED] = simulation->elapsed;
}

static void perform(struct simulation *simulation, const struct record *record)
{
    const struct site_description *site = &simulation->description->sites[record->site];
    if (site->kind == SITE_NOTIFY) {
        post_message(simulation->account, &simulation->notifications, record->site, record->values,
                     site->value_count);
    } else if (site->kind == SITE_SIGNAL) {
        post_message(simulation->account, &simulation->signals, site->address, record->values,
                     site->value_count);
    } else if (site->kind == SITE_SWITCH) {
        simulation->state[site->address] = record->values[0];
    } else if (site->kind == SITE_DEATH) {
        note_death(simulation, site, record->values);
    } else if (!site->has_parent && simulation->is_stopped) {
        return;
    } else if (site->kind == SITE_PLAY) {
        post_play(simulation, record);
    } else {
        for (uint32_t i = site->first_emitter; i < site->first_emitter + site->emitter_count; i++)
            if (is_target(simulation->description, site, i))
                place_order(simulation, site, i, record->values);
    }
}

static const struct record *next_record(const struct simulation *simulation,
                                        const struct record *record)
{
    const size_t size = record_size(simulation->description, record->site);
    return (const struct record *)((const char *)record + size);
}

/* Sorts and performs the records of one group of RECORD_SPAN particles, whose order among
 * themselves depends on the width of the vectors. Gives the first record of the next group. */
static const struct record *perform_group(struct simulation *simulation, const struct record *first,
                                          const struct record *limit)
{
    const uint32_t group = first->particle / RECORD_SPAN;
    const struct record *firsts[RECORD_SPAN], *lasts[RECORD_SPAN], *end = first;
    uint64_t lanes = 0;
    for (; end < limit && end->particle / RECORD_SPAN == group;
         end = next_record(simulation, end)) {
        const uint32_t lane = end->particle % RECORD_SPAN;
        if (!(lanes >> lane & 1))
            firsts[lane] = end;
        lasts[lane] = end;
        lanes |= UINT64_C(1) << lane;
    }
    for (; lanes; lanes &= lanes - 1) {
        const unsigned lane = lowest_bit(lanes);
        for (const struct record *at = firsts[lane]; at <= lasts[lane];
             at = next_record(simulation, at))
            if (at->particle == firsts[lane]->particle)
                perform(simulation, at);
    }
    return end;
}

void perform_records(struct simulation *simulation, const struct records *records)
{
    for (; records; records = records->next) {
        const char *start = records->packed.start;
        if (!start)
            continue;
        const struct record *limit = (const struct record *)(start + records->packed.size);
        for (const struct record *record = records->packed.start; record < limit;)
            record = perform_group(simulation, record, limit);
    }
}
