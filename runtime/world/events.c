#include "runtime/world/events.h"

#include "runtime/effect/copies.h"
#include "runtime/simulation/messages.h"

/* The name follows the arguments. It is copied, as the effect may be reused with a newer version
 * while the host is still taking events. */
struct world_event {
    mote_handle handle;
    uint32_t size, count;
    float arguments[];
};

bool add_event(mote_world *world, mote_handle handle, const char *name, const void *arguments,
               uint32_t count)
{
    const size_t arguments_size = count * sizeof(float), name_size = strlen(name) + 1;
    const size_t size = (sizeof(struct world_event) + arguments_size + name_size + 7) / 8 * 8;
    struct world_event *event = buffer_append(&world->account, &world->events, size, SIZE_MAX);
    if (!event)
        return false;
    *event = (struct world_event){handle, (uint32_t)size, count};
    memcpy(event->arguments, arguments, arguments_size);
    memcpy(&event->arguments[event->count], name, name_size);
    return true;
}

static bool add_events_of(mote_world *world, const mote_effect *effect, size_t offset)
{
    bool has_all = true;
    for (const struct message *message;
         (message = next_message(&effect->simulation.notifications, &offset));) {
        const struct site_description *site =
            notification_site(effect->simulation.description, message->subject);
        has_all &= add_event(world, effect->handle, site->name, message->arguments, message->count);
    }
    return has_all;
}

bool gather_events(mote_world *world)
{
    bool has_all = true;
    buffer_keep_late(&world->events, &world->next_event, world->late_events);
    world->late_events = 0;
    for (size_t i = 0; i < effect_count(world); i++)
        if (effects_of(world)[i]->simulation.notifications.size)
            has_all &= add_events_of(world, effects_of(world)[i], 0);
    return has_all;
}

mote_status gather_late_events(mote_world *world, mote_effect *effect)
{
    const mote_status status = mote_effect_wait(effect);
    struct simulation *simulation = &effect->simulation;
    const size_t size = world->events.size;
    const bool has_all = add_events_of(
        world, effect, simulation->notifications.size - simulation->late_notifications);
    simulation->late_notifications = 0;
    world->late_events += world->events.size - size;
    return has_all ? status : MOTE_ERROR_MEMORY;
}

mote_status mote_world_wait(mote_world *world)
{
    mote_status status = world ? MOTE_OK : MOTE_ERROR_ARGUMENT;
    for (size_t i = 0; world && i < effect_count(world); i++) {
        const mote_status own = gather_late_events(world, effects_of(world)[i]);
        status = status == MOTE_OK ? own : status;
    }
    return status;
}

const mote_event *mote_world_next_event(mote_world *world, mote_handle *handle)
{
    if (!world || world->next_event >= world->events.size)
        return NULL;
    const struct world_event *event =
        (const struct world_event *)((const char *)world->events.start + world->next_event);
    world->next_event += event->size;
    if (handle)
        *handle = event->handle;
    world->event =
        (mote_event){(const char *)&event->arguments[event->count], event->arguments, event->count};
    return &world->event;
}
