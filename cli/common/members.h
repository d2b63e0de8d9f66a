/* What kind of control suits a member of an effect. */
#pragma once

#include <mote.h>

#define POINTER_PARAM "pointer" /* follows the mouse */

struct slider_range {
    float low, high;
    bool is_whole;
    bool is_unbounded; /* dragging past an end keeps changing the value */
};

/* The script's range, or else one that suits the member's default. */
struct slider_range member_range(const mote_member *member, const float initial[4]);

/* Judges by its name. */
bool member_is_colour(const mote_member *member);

bool member_follows_pointer(const mote_member *member);
