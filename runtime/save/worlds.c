#include "base/float_mode.h"
#include "runtime/save/effects.h"
#include "runtime/save/queues.h"
#include "runtime/world/events.h"

/* No world gets this far, so its handles cannot wrap round. */
static const mote_handle LAST_HANDLE = UINT64_MAX / 2;

static void transfer_settings(struct archive *archive, mote_world *world)
{
    static const struct stored_member members[] = {
        STORED(mote_world, desc.seed, ANY_BITS),
        STORED(mote_world, play_count, ANY_BITS),
        STORED(mote_world, last_handle, ANY_BITS),
        STORED(mote_world, host.viewer, FINITE),
        STORED(mote_world, host.space.shifted, ANY_BITS),
        STORED(mote_world, host.space.level_shifted, ANY_BITS),
        {0}};
    transfer_members(archive, world, members);
    transfer_axes(archive, &world->host.space);
    expect(archive, world->last_handle <= LAST_HANDLE);
}

static void transfer_residence(struct archive *archive, mote_effect *effect)
{
    static const struct stored_member members[] = {
        STORED(mote_effect, handle, ANY_BITS),
        STORED(mote_effect, residence.priority, NOT_NEGATIVE),
        STORED(mote_effect, residence.demand, ANY_BITS),
        STORED(mote_effect, residence.is_kept, FLAG),
        {0}};
    transfer_members(archive, effect, members);
    uint64_t counts[] = {effect->residence.count, effect->account.births};
    transfer_bytes(archive, counts, sizeof counts);
    effect->residence.count = (size_t)counts[0];
    effect->account.births = (size_t)counts[1];
}

/* ---- Writing ------------------------------------------------------------------------------- */

/* Takes the events from a copy of the world, so that the host still finds them. */
static void write_events(struct archive *archive, mote_world world)
{
    mote_handle handle;
    for (const mote_event *event; (event = mote_world_next_event(&world, &handle));) {
        transfer_word(archive, 1);
        transfer_bytes(archive, &handle, sizeof handle);
        transfer_text(archive, event->name);
        transfer_word(archive, (uint32_t)event->count);
        transfer_words(archive, (void *)event->arguments, event->count);
    }
    transfer_word(archive, 0);
}

static void write_world(struct archive *archive, void *object)
{
    mote_world *world = object;
    archive->status = mote_world_wait(world);
    transfer_settings(archive, world);
    for (size_t i = 0; i < effect_count(world); i++) {
        mote_effect *effect = effects_of(world)[i];
        transfer_word(archive, 1);
        transfer_text(archive, effect->program->name);
        write_effect(archive, effect);
        transfer_residence(archive, effect);
    }
    transfer_word(archive, 0);
    write_events(archive, *world);
    transfer_lateness(archive, &world->late_events, world->events.size);
}

COLD mote_status mote_world_save(mote_world *world, void *bytes, size_t capacity, size_t *size)
{
    ENTER_FLOAT_MODE(mote_status, mote_world_save(world, bytes, capacity, size));
    return write_save(SUBJECT_WORLD, write_world, world, bytes, capacity, size);
}

/* ---- Reading ------------------------------------------------------------------------------- */

static mote_program *read_program(struct archive *archive, mote_program *const *programs,
                                  size_t count)
{
    const char *name = transfer_text(archive, NULL);
    if (!is_sound(archive))
        return NULL;
    for (size_t i = 0; i < count; i++)
        if (programs[i] && strcmp(programs[i]->name, name) == 0)
            return programs[i];
    archive->status = MOTE_ERROR_NOT_FOUND;
    return NULL;
}

static void read_effects(struct archive *archive, mote_world *world, mote_program *const *programs,
                         size_t count)
{
    for (mote_handle previous = 0; transfer_word(archive, 0);) {
        mote_program *program = read_program(archive, programs, count);
        mote_effect *effect = program && reserve_effects(world, effect_count(world) + 1)
                                  ? take_effect(world, program)
                                  : NULL;
        expect_memory(archive, effect);
        if (!effect)
            return;
        effects_of(world)[effect_count(world)] = effect;
        world->effects.size += sizeof(mote_effect *);
        mote_effect_set_level(effect, world->level);
        read_effect(archive, effect);
        transfer_residence(archive, effect);
        expect(archive, effect->handle > previous && effect->handle <= world->last_handle &&
                            effect->residence.priority > 0);
        previous = effect->handle;
    }
}

static void read_events(struct archive *archive, mote_world *world)
{
    while (transfer_word(archive, 0)) {
        mote_handle handle = 0;
        transfer_bytes(archive, &handle, sizeof handle);
        const char *name = transfer_text(archive, NULL);
        const uint32_t count = transfer_word(archive, 0);
        expect(archive, count <= MAX_ARGUMENTS);
        const uint8_t *arguments = archive->source + skip_bytes(archive, count * sizeof(float));
        if (is_sound(archive))
            expect_memory(archive, add_event(world, handle, name, arguments, count));
    }
}

COLD mote_status mote_world_restore(mote_world *world, const void *bytes, size_t size,
                                    mote_program *const *programs, size_t count)
{
    ENTER_FLOAT_MODE(mote_status, mote_world_restore(world, bytes, size, programs, count));
    if (!world || !bytes || (count && !programs))
        return MOTE_ERROR_ARGUMENT;
    struct archive archive = open_save(SUBJECT_WORLD, bytes, size);
    mote_world restored = {.account = {.allocator = world->account.allocator, .budget = SIZE_MAX},
                           .desc = world->desc,
                           .host = world->host,
                           .level = world->level};
    transfer_settings(&archive, &restored);
    read_effects(&archive, &restored, programs, count);
    read_events(&archive, &restored);
    transfer_lateness(&archive, &restored.late_events, restored.events.size);
    /* A handle that was given out since the save must not come to name another effect. */
    if (restored.last_handle < world->last_handle)
        restored.last_handle = world->last_handle;
    mote_world_clear(is_sound(&archive) ? world : &restored);
    if (is_sound(&archive))
        *world = restored;
    return archive.status;
}
