#include "runtime/effect/versions.h"

#include "runtime/effect/copies.h"
#include "runtime/effect/on_device.h"
#include "runtime/simulation/reload.h"

uint32_t played_named(const struct description *description, const char *name)
{
    for (uint32_t i = 0; i < description->played_count; i++)
        if (strcmp(description->played[i]->name, name) == 0)
            return i;
    return ABSENT;
}

void reattach(mote_effect *copy, const struct description *owners, const char *layer)
{
    struct attachment *attachment = &copy->attachment;
    attachment->layer = layer_named(owners, layer);
    if (attachment->layer != ABSENT &&
        (attachment->tie != TIE_PARTICLE || owners->layers[attachment->layer].lineage != ABSENT))
        return;
    copy->simulation.is_stopped |= attachment->tie != TIE_NONE;
    *attachment = (struct attachment){.tie = TIE_NONE};
}

static bool carry_family(mote_effect *effect, struct version *version,
                         const struct description *description);

/* A copy of a system that is no longer played, or for which there is no memory, ends at once. */
static void carry_copies(mote_effect *owner, const struct description *old)
{
    struct version *version = owner->simulation.version;
    for (mote_effect **link = &owner->first_copy, *copy; (copy = *link);) {
        copy->system = played_named(version->description, copy->simulation.description->name);
        reattach(copy, owner->simulation.description, old->layers[copy->attachment.layer].name);
        if (copy->system != ABSENT &&
            carry_family(copy, version, version->description->played[copy->system])) {
            link = &copy->next_copy;
            continue;
        }
        *link = copy->next_copy;
        destroy_copy(copy);
    }
    owner->simulation.has_copies = owner->first_copy != NULL;
}

static bool carry_family(mote_effect *effect, struct version *version,
                         const struct description *description)
{
    struct simulation old = effect->simulation, newer;
    if (!simulation_begin(&newer, version_retain(version), description, old.account,
                          &root_of(effect)->jobs, old.seed)) {
        version_release(version);
        return false;
    }
    if (!carry_over(&newer, &old)) {
        simulation_end(&newer);
        return false;
    }
    effect->simulation = newer;
    carry_copies(effect, old.description);
    simulation_end(&old);
    return true;
}

static void adopt(mote_effect *effect, struct version *version)
{
    const bool is_edited = version->key != effect->simulation.version->key;
    /* For a moment there are two of everything, which the budget need not cover. */
    const size_t budget = account_lift_budget(&effect->account);
    free_spare_copies(effect);
    if (carry_family(effect, version, version->description))
        effect->reloads += is_edited;
    else
        atomic_store(&effect->account.was_refused, true);
    effect->account.budget = budget;
    attach_family(effect);
}

void follow_edits(mote_effect *effect)
{
    struct version *version = program_pin_newest(effect->program);
    if (version->key != effect->simulation.version->key && is_ready_to_adopt(effect, version))
        adopt(effect, version);
    version_release(version);
}

void renew_version(mote_effect *effect)
{
    struct version *version = program_pin_newest(effect->program);
    if (version != effect->simulation.version)
        adopt(effect, version);
    version_release(version);
}
