#include "runtime/save/effects.h"

#include "base/float_mode.h"
#include "runtime/effect/copies.h"
#include "runtime/effect/host_settings.h"
#include "runtime/effect/on_device.h"
#include "runtime/effect/pacing.h"
#include "runtime/effect/versions.h"
#include "runtime/save/outline.h"
#include "runtime/save/queues.h"
#include "runtime/save/simulations.h"
#include "runtime/simulation/level.h"

/* A reload may leave copies where no `play` would put them, so this is not MAX_PLAY_DEPTH. */
enum { MAX_DEPTH = 64 };

/* A save must not be able to make the next frame last for days. */
static const float MOST_SPEED = 1000;

static const struct stored_member pacing_members[] = {
    STORED(mote_effect, motion, ANY_BITS),
    STORED(mote_effect, pose, ANY_BITS),
    STORED(mote_effect, last_pose, ANY_BITS),
    STORED(mote_effect, leftover, FINITE_DOUBLE),
    STORED(mote_effect, before_jump, FINITE_DOUBLE),
    STORED(mote_effect, play_count, ANY_BITS),
    {0}};

static const struct stored_member attachment_members[] = {
    STORED(struct attachment, tie, ANY_BITS),
    STORED(struct attachment, layer, ANY_BITS),
    STORED(struct attachment, id, ANY_BITS),
    STORED(struct attachment, jumps, ANY_BITS),
    STORED(struct attachment, offset, ANY_BITS),
    STORED(struct attachment, direction, ANY_BITS),
    {0}};

/* ---- What only the host's own effect has ---------------------------------------------------- */

void transfer_axes(struct archive *archive, struct host_space *space)
{
    bool is_z_up = space->axes[1][1] != 1;
    bool is_left_handed = is_z_up == (space->axes[2][1] + space->axes[2][2] > 0);
    transfer_flag(archive, &is_z_up);
    transfer_flag(archive, &is_left_handed);
    choose_axes(space, is_z_up, is_left_handed);
}

static void transfer_settings(struct archive *archive, mote_effect *effect)
{
    static const struct stored_member members[] = {
        STORED(mote_effect, speed, NOT_NEGATIVE),
        STORED(mote_effect, host.placement, FINITE),
        STORED(mote_effect, host.viewer, FINITE),
        STORED(mote_effect, host.scale, NOT_NEGATIVE),
        STORED(mote_effect, host.density, NOT_NEGATIVE),
        STORED(mote_effect, host.tint, NOT_NEGATIVE),
        STORED(mote_effect, host.space.scale, NOT_NEGATIVE),
        STORED(mote_effect, host.space.offset, ANY_BITS),
        STORED(mote_effect, host.space.shifted, ANY_BITS),
        STORED(mote_effect, host.space.level_shifted, ANY_BITS),
        STORED(mote_effect, unseen, ANY_BITS),
        STORED(mote_effect, was_seen, FLAG),
        STORED(mote_effect, was_culled, FLAG),
        STORED(mote_effect, is_hidden, FLAG),
        {0}};
    transfer_members(archive, effect, members);
    expect(archive, effect->host.space.scale > 0 && effect->unseen >= 0);
    transfer_axes(archive, &effect->host.space);
    uint64_t counts[] = {atomic_load(&effect->account.dropped),
                         atomic_load(&effect->account.crowded)};
    transfer_bytes(archive, counts, sizeof counts);
    atomic_store(&effect->account.dropped, counts[0]);
    atomic_store(&effect->account.crowded, counts[1]);
}

/* ---- Writing -------------------------------------------------------------------------------- */

static void write_family(struct archive *archive, mote_effect *member)
{
    transfer_members(archive, member, pacing_members);
    write_outline(archive, member->simulation.description);
    /* Fetching a device's particles can fail, which `expose` cannot report, so fetch them here. */
    const struct simulation *simulation = &member->simulation;
    for (uint32_t i = 0; simulation->on_device && i < simulation->description->layer_count; i++) {
        struct executor *executor = simulation->layers[i].executor;
        if (!is_sound(archive) || !expect_memory(archive, executor->ops->keep_order(executor)))
            return;
    }
    transfer_simulation(archive, &member->simulation, true);
    for (mote_effect *copy = member->first_copy; copy; copy = copy->next_copy) {
        transfer_word(archive, 1);
        const struct section section = open_section(archive);
        transfer_text(archive, copy->simulation.description->name);
        transfer_members(archive, &copy->attachment, attachment_members);
        write_family(archive, copy);
        close_section(archive, section);
    }
    transfer_word(archive, 0);
}

void write_effect(struct archive *archive, mote_effect *effect)
{
    if (is_sound(archive))
        archive->status = mote_effect_wait(effect);
    transfer_bytes(archive, &effect->simulation.version->layout_key, sizeof(uint64_t));
    transfer_settings(archive, effect);
    write_family(archive, effect);
    const struct section section = open_section(archive);
    transfer_events(archive, &effect->simulation, effect->next_notification);
    close_section(archive, section);
}

/* ---- Reading -------------------------------------------------------------------------------- */

struct family_reader {
    struct archive *archive;
    bool is_exact;
    unsigned depth;
};

static void read_family(struct family_reader reader, mote_effect *member);

/* `saved` describes the owner as it was. Null if the system is no longer played, or on failure. */
static mote_effect *read_copy(struct family_reader reader, mote_effect *owner,
                              const struct description *saved)
{
    struct archive *archive = reader.archive;
    const uint32_t system =
        played_named(owner->simulation.version->description, transfer_text(archive, NULL));
    if (system == ABSENT || !expect(archive, ++reader.depth <= MAX_DEPTH))
        return NULL;
    mote_effect *copy = create_copy(owner, system);
    expect_memory(archive, copy);
    if (!copy)
        return NULL;
    struct attachment *attachment = &copy->attachment;
    simulation_inherit(&copy->simulation, &owner->simulation);
    transfer_members(archive, attachment, attachment_members);
    read_family(reader, copy);
    if (!expect(archive,
                (unsigned)attachment->tie < TIE_DYING && attachment->layer < saved->layer_count))
        return copy;
    const struct layer_description *layer = &saved->layers[attachment->layer];
    if (reader.is_exact)
        expect(archive, attachment->tie != TIE_PARTICLE || layer->lineage != ABSENT);
    else
        reattach(copy, owner->simulation.description, layer->name);
    return copy;
}

static void read_copies(struct family_reader reader, mote_effect *owner,
                        const struct description *saved)
{
    for (mote_effect **link = &owner->first_copy; transfer_word(reader.archive, 0);) {
        const struct section section = open_section(reader.archive);
        if ((*link = read_copy(reader, owner, saved)))
            link = &(*link)->next_copy;
        close_section(reader.archive, section);
    }
    owner->simulation.has_copies = owner->first_copy != NULL;
}

static void read_family(struct family_reader reader, mote_effect *member)
{
    struct archive *archive = reader.archive;
    struct simulation *simulation = &member->simulation;
    transfer_members(archive, member, pacing_members);
    expect(archive, (unsigned)member->motion <= MOTION_PENDING);
    const float most_leftover = LONGEST_STEP + simulation->description->interval;
    if (member->leftover > most_leftover)
        member->leftover = most_leftover;
    if (reader.is_exact) {
        close_section(archive, open_section(archive));
        transfer_simulation(archive, simulation, true);
        read_copies(reader, member, simulation->description);
        return;
    }
    struct version *outline = read_outline(archive, &simulation->account->allocator);
    if (!outline)
        return;
    adopt_simulation(archive, simulation, outline);
    read_copies(reader, member, outline->description);
    version_release(outline);
}

/* The form of the program's newest version that has the saved layout, or else its adopter. Null if
 * the archive fails. */
static struct version *pin_version(struct archive *archive, mote_program *program,
                                   uint64_t layout_key)
{
    if (!is_sound(archive))
        return NULL;
    struct version *version = program_pin_newest(program);
    if (version->layout_key == layout_key)
        return version;
    version_release(version);
    version = pin_adopter(program);
    if (!version)
        archive->status = MOTE_ERROR_SCRIPT;
    return version;
}

static void read_afresh(struct archive *archive, mote_effect *effect, bool is_exact)
{
    effect->first_copy = NULL;
    effect->next_notification = 0;
    effect->reloads += !is_exact;
    transfer_settings(archive, effect);
    if (effect->speed > MOST_SPEED)
        effect->speed = MOST_SPEED;
    publish_host_settings(effect);
    read_family((struct family_reader){archive, is_exact, 0}, effect);
    const struct section section = open_section(archive);
    if (is_exact)
        transfer_events(archive, &effect->simulation, 0);
    close_section(archive, section);
    /* The exact state has a space of its own, which is not to be trusted. */
    publish_host_settings(effect);
}

/* The effect is rebuilt in place, since its parts point at it. The old contents are kept aside. */
void read_effect(struct archive *archive, mote_effect *effect)
{
    uint64_t layout_key = 0;
    transfer_bytes(archive, &layout_key, sizeof layout_key);
    if (mote_effect_wait(effect) == MOTE_ERROR_GRAPHICS)
        archive->status = MOTE_ERROR_GRAPHICS;
    struct version *version = pin_version(archive, effect->program, layout_key);
    if (!version)
        return;
    mote_effect old = *effect;
    /* The budget has to cover only the restored effect, and not the old one too. */
    const size_t held = atomic_load(&effect->account.bytes) - sizeof *effect;
    const size_t budget = effect->account.budget;
    effect->account.budget = budget < SIZE_MAX - held ? budget + held : SIZE_MAX;
    if (expect_memory(archive, simulation_begin(&effect->simulation, version, version->description,
                                                &effect->account, &effect->jobs, 0))) {
        simulation_set_level(&effect->simulation, old.simulation.level);
        read_afresh(archive, effect, version->layout_key == layout_key);
        end_family(is_sound(archive) ? &old : effect);
    } else {
        version_release(version);
    }
    if (!is_sound(archive)) {
        *effect = old;
        return;
    }
    free_spare_copies(effect);
    effect->account.budget = budget;
    atomic_store(&effect->account.was_refused, false);
    effect->account.device_fault = MOTE_OK;
    attach_family(effect);
}

/* ---- The API -------------------------------------------------------------------------------- */

static void write_subject(struct archive *archive, void *effect)
{
    write_effect(archive, effect);
}

COLD mote_status mote_effect_save(mote_effect *effect, void *bytes, size_t capacity, size_t *size)
{
    ENTER_FLOAT_MODE(mote_status, mote_effect_save(effect, bytes, capacity, size));
    return write_save(SUBJECT_EFFECT, write_subject, effect, bytes, capacity, size);
}

COLD mote_status mote_effect_restore(mote_effect *effect, const void *bytes, size_t size)
{
    ENTER_FLOAT_MODE(mote_status, mote_effect_restore(effect, bytes, size));
    if (!effect || !bytes)
        return MOTE_ERROR_ARGUMENT;
    struct archive archive = open_save(SUBJECT_EFFECT, bytes, size);
    read_effect(&archive, effect);
    return archive.status;
}
