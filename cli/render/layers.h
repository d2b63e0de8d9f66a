/* An effect's layers as a tree, and which of them are drawn. */
#pragma once

#include "cli/render/view_options.h"

#include <mote.h>

/* The particles of a system or a child. Those of a played system are in all its copies. */
struct layer {
    char *name;           /* the system's, and then any path to the child: "Fire/Sparks" */
    size_t system_length; /* of the first part of that */
    size_t label_start;   /* of its last part */
    unsigned depth;       /* 0 for the effect's own system */
    /* Its particles' positions, by each of the paths through which the effect plays it. */
    char **positions;
    size_t position_count, position_capacity;
    bool is_played; /* it is the system that is played, and not one of its children */
    bool is_muted, is_soloed, is_folded;
};

/* Each layer is followed by those within it. Empty when zeroed. */
struct layers {
    struct layer *items;
    size_t count, capacity;
    size_t last_found; /* the library mostly asks for layers in order */
};

/* Lists the program's layers. Those that were listed before keep their settings. */
void layers_update(struct layers *layers, mote_program *program);
void layers_free(struct layers *layers);

/* Applies --mute and --solo. Reports a name that is no layer's. */
bool layers_apply_options(struct layers *layers, const struct view_settings *settings);

/* The index of the layer that the library means. Emitted emitters count as their system. */
size_t layers_find(struct layers *layers, const mote_layer *layer);

/* The index after the last layer that is within this one. */
size_t layers_end_of(const struct layers *layers, size_t index);

/* Live particles. */
size_t layer_count(const struct layer *layer, mote_effect *effect);

bool layers_have_solo(const struct layers *layers);

/* While any layer is soloed only those are drawn, even if they are muted too. */
static inline bool layer_is_drawn(const struct layer *layer, bool has_solo)
{
    return has_solo ? layer->is_soloed : !layer->is_muted;
}

/* Has the list's later builds leave out what is not drawn. `layers` must outlast those. */
void layers_filter(struct layers *layers, mote_draw_list *list);
