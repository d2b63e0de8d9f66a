#include "cli/preview/tunings.h"

#include "cli/common/heap.h"

void tunings_keep(struct tunings *tunings, const struct player *player, struct controls *controls,
                  struct layers *layers)
{
    if (layers->count == 0)
        return;
    HEAP_RESERVE(tunings->items, tunings->capacity, tunings->count + 1);
    tunings->items[tunings->count++] =
        (struct tuning){*controls, *layers, input_log_summary(&player->input_log), player->loop,
                        player->wants_loop};
    *controls = (struct controls){0};
    *layers = (struct layers){0};
}

bool tunings_restore(struct tunings *tunings, const char *system, struct player *player,
                     struct controls *controls, struct layers *layers)
{
    for (size_t i = 0; i < tunings->count; i++) {
        const struct tuning kept = tunings->items[i];
        if (strcmp(kept.layers.items[0].name, system) != 0)
            continue;
        tunings->items[i] = tunings->items[--tunings->count];
        layers_free(layers);
        *layers = kept.layers;
        *controls = kept.controls;
        input_log_free(&player->input_log);
        player->input_log = kept.inputs;
        player->loop = kept.loop;
        player->wants_loop = kept.wants_loop;
        return true;
    }
    return false;
}

void tunings_free(struct tunings *tunings)
{
    for (size_t i = 0; i < tunings->count; i++) {
        controls_free(&tunings->items[i].controls);
        layers_free(&tunings->items[i].layers);
        input_log_free(&tunings->items[i].inputs);
    }
    free(tunings->items);
    *tunings = (struct tunings){0};
}
