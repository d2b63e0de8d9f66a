#include "cli/preview/checkpoint.h"

#include "cli/common/heap.h"

struct saved_effect {
    uint8_t *bytes;
    size_t size;
};

static bool save(mote_effect *effect, struct saved_effect *saved)
{
    if (mote_effect_save(effect, NULL, 0, &saved->size) != MOTE_OK)
        return false;
    saved->bytes = heap_allocate(saved->size, 1);
    return mote_effect_save(effect, saved->bytes, saved->size, &saved->size) == MOTE_OK;
}

bool checkpoint_take(struct checkpoint *checkpoint, const struct scene *scene,
                     const struct input_log *inputs)
{
    checkpoint_free(checkpoint);
    *checkpoint =
        (struct checkpoint){heap_allocate(scene->count, sizeof *checkpoint->effects), scene->count,
                            scene->steps, inputs->played, scene->schedule.played};
    for (size_t i = 0; i < scene->count; i++) {
        if (!save(scene->effects[i], &checkpoint->effects[i])) {
            checkpoint_free(checkpoint);
            return false;
        }
    }
    return true;
}

bool checkpoint_restore(const struct checkpoint *checkpoint, struct scene *scene,
                        struct input_log *inputs)
{
    if (checkpoint->count == 0)
        return false;
    for (size_t i = 0; i < checkpoint->count; i++) {
        const struct saved_effect *saved = &checkpoint->effects[i];
        if (mote_effect_restore(scene->effects[i], saved->bytes, saved->size) != MOTE_OK)
            return false;
    }
    scene->steps = checkpoint->steps;
    scene->schedule.played = checkpoint->schedule_played;
    inputs->played = checkpoint->inputs_played;
    return true;
}

void checkpoint_free(struct checkpoint *checkpoint)
{
    for (size_t i = 0; i < checkpoint->count; i++)
        free(checkpoint->effects[i].bytes);
    free(checkpoint->effects);
    *checkpoint = (struct checkpoint){0};
}
