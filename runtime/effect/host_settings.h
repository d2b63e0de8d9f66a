/* Where an effect is in the host's world, how large, and in which axes. */
#pragma once

#include "runtime/effect/effect.h"

struct host_settings default_host_settings(const struct pose *placement);

/* Hands the settings to the simulations of the effect and its copies. */
void publish_host_settings(mote_effect *effect);

/* For an effect that starts anew: puts its origin at the same numbers in both spaces. */
void anchor_effect(mote_effect *effect);
