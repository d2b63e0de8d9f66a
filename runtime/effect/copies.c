#include "runtime/effect/copies.h"

#include "runtime/effect/attachment.h"
#include "runtime/effect/on_device.h"
#include "runtime/effect/pacing.h"
#include "runtime/program/random.h"
#include "runtime/simulation/child_switches.h"
#include "runtime/simulation/level.h"
#include "runtime/simulation/messages.h"
#include "runtime/simulation/profile.h"

#include <float.h>

/* ---- Memory -------------------------------------------------------------------------------- */

/* The list of a system's finished copies; null if there is no memory for the lists. */
static mote_effect **spares_of(mote_effect *root, uint32_t system)
{
    const size_t size = root->simulation.description->played_count * sizeof(mote_effect *);
    if (!root->spares.size) {
        if (!buffer_reserve(&root->account, &root->spares, size))
            return NULL;
        memset(root->spares.start, 0, root->spares.size = size);
    }
    return (mote_effect **)root->spares.start + system;
}

mote_effect *create_copy(mote_effect *owner, uint32_t system)
{
    struct account *account = owner->simulation.account;
    struct version *version = owner->simulation.version;
    mote_effect *copy = account_resize(account, NULL, 0, sizeof *copy);
    if (!copy)
        return NULL;
    *copy = (mote_effect){.owner = owner, .system = system};
    if (simulation_begin(&copy->simulation, version, version->description->played[system], account,
                         &root_of(owner)->jobs, 0)) {
        version_retain(version);
        return copy;
    }
    atomic_store(&account->was_refused, true);
    account_free(account, copy, sizeof *copy);
    return NULL;
}

static void destroy_list(mote_effect *copy)
{
    for (mote_effect *next; copy; copy = next) {
        next = copy->next_copy;
        destroy_copy(copy);
    }
}

void end_family(mote_effect *effect)
{
    destroy_list(effect->first_copy);
    simulation_end(&effect->simulation);
}

void destroy_copy(mote_effect *copy)
{
    struct account *account = copy->simulation.account;
    end_family(copy);
    account_free(account, copy, sizeof *copy);
}

void free_spare_copies(mote_effect *root)
{
    mote_effect **lists = root->spares.start;
    for (size_t i = 0; i < root->spares.size / sizeof(mote_effect *); i++)
        destroy_list(lists[i]);
    buffer_free(&root->account, &root->spares);
}

static mote_effect *take_copy(mote_effect *owner, uint32_t system)
{
    mote_effect **spares = spares_of(root_of(owner), system);
    mote_effect *copy = spares ? *spares : NULL;
    if (!copy)
        return create_copy(owner, system);
    *spares = copy->next_copy;
    copy->next_copy = NULL;
    copy->owner = owner;
    return copy;
}

/* Takes the copy that the link points to out of its owner's list. */
static void retire(mote_effect **link)
{
    mote_effect *copy = *link, *root = root_of(copy);
    *link = copy->next_copy;
    retire_copies(copy);
    simulation_set_level(&copy->simulation, NULL);
    if (!root->spares.size) {
        destroy_copy(copy);
        return;
    }
    mote_effect **spares = spares_of(root, copy->system);
    copy->next_copy = *spares;
    *spares = copy;
}

void retire_copies(mote_effect *owner)
{
    while (owner->first_copy)
        retire(&owner->first_copy);
    owner->simulation.has_copies = false;
}

/* ---- Stepping ------------------------------------------------------------------------------ */

/* A notification's subject is its site. One that came from a copy also has, above these bits, the
 * index of the played system plus one. */
enum { SITE_BITS = 24 };

const struct site_description *notification_site(const struct description *description,
                                                 uint32_t subject)
{
    const uint32_t system = subject >> SITE_BITS, site = subject & ((1U << SITE_BITS) - 1);
    if (system > description->played_count)
        return NULL;
    if (system)
        description = description->played[system - 1];
    return site < description->site_count && description->sites[site].kind == SITE_NOTIFY
               ? &description->sites[site]
               : NULL;
}

static void hand_on_notifications(mote_effect *copy)
{
    struct simulation *from = &copy->simulation;
    size_t offset = 0;
    for (const struct message *message; (message = next_message(&from->notifications, &offset));) {
        const uint32_t mark = message->subject >> SITE_BITS ? 0 : (copy->system + 1) << SITE_BITS;
        post_message(from->account, &copy->owner->simulation.notifications, message->subject | mark,
                     message->arguments, message->count);
    }
    from->notifications.size = 0;
}

/* The owner's list of copies, while they are stepped from first to last. */
struct copy_walk {
    mote_effect *owner;
    mote_effect **link; /* to the next copy to step */
    uint32_t live[MAX_PLAYED];
};

/* The copy reaches the place of its particle's death at that moment, and emits no more. */
static void advance_past_death(mote_effect *copy, float dt)
{
    const float before = copy->attachment.lived < dt ? copy->attachment.lived : dt;
    if (before > 0)
        advance_effect(copy, before);
    copy->attachment.tie = TIE_NONE;
    copy->simulation.is_stopped = true;
    if (before < dt)
        advance_effect(copy, before > 0 ? dt - before : dt);
}

static void advance_next(struct copy_walk *walk, float dt)
{
    mote_effect *copy = *walk->link;
    struct simulation *simulation = &copy->simulation;
    /* As with a runner, what would never end must stop with its owner. Its timing is known only
     * once it has taken a step. */
    const bool is_held_back = walk->owner->simulation.is_stopped && simulation->steps &&
                              copy->attachment.tie < TIE_PARTICLE && is_family_endless(copy);
    simulation->is_stopped |= is_held_back;
    if (copy->attachment.tie == TIE_DYING)
        advance_past_death(copy, dt);
    else
        advance_effect(copy, dt);
    hand_on_notifications(copy);
    if (simulation_is_finished(simulation)) {
        retire(walk->link);
        return;
    }
    walk->live[copy->system]++;
    walk->link = &copy->next_copy;
}

static void set_params(struct simulation *simulation, const struct play_description *play,
                       const float *values)
{
    for (uint32_t i = 0; i < play->param_count; i++) {
        const struct variable_description *param =
            &simulation->description->variables[play->params[i]];
        memcpy(&simulation->state[param->address], values, param->member.values * sizeof *values);
        simulation_keep_value(simulation, param, param->member.values);
        values += param->member.values;
    }
}

static void start_copy(struct copy_walk *walk, const struct message *request, float dt)
{
    /* Even a copy that starts at the step's very end has time for a burst. */
    static const float LEAST_SHARE = 0x1p-12F;
    mote_effect *owner = walk->owner;
    const struct site_description *site = &owner->simulation.description->sites[request->subject];
    const struct play_description *play = site->play;
    if (!is_layer_on(&owner->simulation, site->layer))
        return;
    mote_effect *copy =
        walk->live[play->system] < play->quota ? take_copy(owner, play->system) : NULL;
    if (!copy) {
        const struct description *played =
            owner->simulation.version->description->played[play->system];
        account_drop(owner->simulation.account, 1);
        tell_profiler(owner->simulation.account, MOTE_PROFILE_DROPPED_PLAY,
                      layer_for_host(played, played->layers, 0), 1);
        return;
    }
    const struct pose pose = attach(copy, site, request->arguments);
    reset_effect(copy, random_bits(~owner->simulation.seed, owner->play_count++), &pose);
    simulation_inherit(&copy->simulation, &owner->simulation);
    set_params(&copy->simulation, play, &request->arguments[PLAY_PARAMS]);
    attach_family(copy);
    *walk->link = copy;
    const float rest = dt - request->arguments[SITE_ELAPSED];
    advance_next(walk, fminf(fmaxf(rest, fmaxf(dt * LEAST_SHARE, FLT_MIN)), dt));
}

static void start_copies(struct copy_walk *walk, float dt)
{
    struct simulation *simulation = &walk->owner->simulation;
    size_t offset = 0;
    for (const struct message *request; (request = next_message(&simulation->plays, &offset));)
        start_copy(walk, request, dt);
    simulation->plays.size = 0;
    simulation->has_copies = walk->owner->first_copy != NULL;
}

void step_copies(mote_effect *owner, float dt)
{
    struct copy_walk walk = {owner, &owner->first_copy, {0}};
    follow_attachments(owner);
    while (*walk.link)
        advance_next(&walk, dt);
    start_copies(&walk, dt);
    if (owner->first_copy)
        return;
    run_finish_handlers(&owner->simulation);
    start_copies(&walk, dt);
}
