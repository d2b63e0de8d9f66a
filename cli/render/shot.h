/* How a system is shown: what its `preview` block says, with the options laid over that. */
#pragma once

#include "cli/render/orbit.h"
#include "cli/render/view_options.h"
#include "cli/ui/tone.h"

#include <mote_compiler.h>
#include <mote_gl.h>

struct shot {
    struct vec3 eye, target;
    float fov, floor;
    enum projection projection;
    float height; /* of what a flat view sees */
    struct tone tone;
    struct background background;
    /* The floor and the scene have these lights. The effect has them only if the block gives any,
     * and otherwise the daylight that it has in a host that sets none. */
    mote_scene lighting;
    bool has_lighting;
    bool has_eye, has_floor, has_background;
    bool shows_overdraw;
};

struct shot shot_of(const struct view_settings *settings, const mote_preview *block);

enum projection projection_of(const struct view_settings *settings);

/* Whether the scene is the block's to give. */
bool takes_scene_from_block(const struct view_settings *settings);

/* The same shot, from where the orbit is. */
struct shot shot_from_orbit(struct shot shot, const struct orbit *view);

mote_camera shot_camera(const struct shot *shot, float aspect);

/* Reports an --eye or a --target that leaves no camera, and warns of options that do nothing. */
bool check_shot(const struct shot *shot, const struct view_settings *settings);

/* Whether the two ask for the same camera. */
bool shots_share_camera(const struct shot *a, const struct shot *b);
