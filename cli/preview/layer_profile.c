#include "cli/preview/layer_profile.h"

#include "base/os.h"
#include "cli/common/heap.h"

void layer_profile_reset(struct layer_profile *profile)
{
    layer_profile_free(profile);
    profile->figures = heap_allocate(profile->layers->count, sizeof *profile->figures);
    profile->at_checkpoint = heap_allocate(profile->layers->count, sizeof *profile->figures);
}

void layer_profile_free(struct layer_profile *profile)
{
    free(profile->figures);
    free(profile->at_checkpoint);
    profile->figures = profile->at_checkpoint = NULL;
}

static double time_when_idle(const struct layer_profile *profile)
{
    if (profile->gpu)
        profile->gpu->driver->finish(profile->gpu);
    return os_seconds();
}

static void take_sample(void *context, mote_profile_event event, const mote_layer *layer,
                        uint64_t count)
{
    struct layer_profile *profile = context;
    switch (event) {
    case MOTE_PROFILE_UPDATE:
    case MOTE_PROFILE_SPAWN:
        if (profile->is_timing) {
            profile->open = layers_find(profile->layers, layer);
            profile->opened_at = time_when_idle(profile);
        }
        break;
    case MOTE_PROFILE_END:
        if (profile->is_timing)
            profile->figures[profile->open].step_seconds +=
                time_when_idle(profile) - profile->opened_at;
        break;
    case MOTE_PROFILE_DROPPED_BIRTHS:
        profile->figures[layers_find(profile->layers, layer)].dropped_births += count;
        break;
    case MOTE_PROFILE_DROPPED_PLAY:
        profile->figures[layers_find(profile->layers, layer)].dropped_plays += count;
        break;
    }
}

static void copy_drops(struct layer_figures *to, const struct layer_figures *from)
{
    to->dropped_births = from->dropped_births;
    to->dropped_plays = from->dropped_plays;
}

static void follow_player(void *context, enum player_event event, const struct scene *scene)
{
    struct layer_profile *profile = context;
    if (event == PLAYER_STARTED)
        mote_effect_set_profiler(scene->effects[0], take_sample, profile);
    for (size_t i = 0; i < profile->layers->count; i++) {
        struct layer_figures *figures = &profile->figures[i];
        switch (event) {
        case PLAYER_STARTED:
            *figures = (struct layer_figures){0};
            break;
        case PLAYER_STEPPED:
            if (profile->is_timing)
                figures->seconds = smoothed(figures->seconds, figures->step_seconds);
            figures->step_seconds = 0;
            break;
        case PLAYER_TOOK_CHECKPOINT:
            copy_drops(&profile->at_checkpoint[i], figures);
            break;
        case PLAYER_RESTORED_CHECKPOINT:
            copy_drops(figures, &profile->at_checkpoint[i]);
            break;
        }
    }
}

struct player_observer layer_profile_observer(struct layer_profile *profile)
{
    return (struct player_observer){follow_player, profile};
}
