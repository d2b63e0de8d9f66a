/* Draws an effect on the canvas, as `mote render` would. Every failure here has been reported. */
#pragma once

#include "cli/render/painter.h"
#include "cli/render/rig.h"
#include "cli/ui/effect_target.h"

/* Empty when zeroed. */
struct stage {
    struct gl_api gl;
    bool has_float_targets;
    mote_renderer *renderer;
    mote_draw_list *list;
    struct effect_target target;
    struct painter painter;
    uint64_t scene_key; /* of the painter's mesh */
    struct shot shot;
    struct rig rig;
    int width, height; /* of the canvas, in pixels */
};

/* For the current WebGL context. Without float targets, HDR is left out. */
bool stage_open(struct stage *stage, bool has_float_targets);

/* The camera stays where the user put it, unless the block changes it too. */
void stage_follow_block(struct stage *stage, const mote_preview *block);

/* Goes back to the block's camera, or to framing the effect. */
void stage_reset_camera(struct stage *stage);

void stage_resize(struct stage *stage, int width, int height);
void stage_draw(struct stage *stage, mote_effect *const *effects, size_t count);
