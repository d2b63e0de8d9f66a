/* Where an effect is in the host's world, how large, and in which axes. */
#pragma once

#include "runtime/effect/effect.h"

struct host_settings default_host_settings(const struct pose *placement);

/* Hands the settings to the simulations of the effect and its copies. */
void publish_host_settings(mote_effect *effect);

/* For an effect that starts anew: puts its origin at the same numbers in both spaces. */
void anchor_effect(mote_effect *effect);

/* Whether the position and the viewer would stay finite. */
bool can_shift(const struct host_settings *host, const float offset[3]);

/* Moves the viewer, the level and the meshes that stand in the world. */
void shift_surroundings(struct host_settings *host, const float offset[3]);

/* mote_effect_shift in two parts, of which only the first can fail. */
mote_status prepare_shift(mote_effect *effect, const float offset[3]);
void shift_effect(mote_effect *effect, const float offset[3]);
