/* "Did you mean" for an unknown name: the closest known name, or else a list of them. */
#pragma once

#include <mote.h>

/* Initialise as {.wanted = ...}. A null `wanted` asks only for the list. */
struct name_hint {
    const char *wanted;
    char best[256]; /* empty while nothing is close */
    size_t distance;
    char list[256]; /* the first few names */
    size_t listed, offered;
};

/* The name is copied. */
void name_hint_offer(struct name_hint *hint, const char *name);
void name_hint_offer_members(struct name_hint *hint, const mote_effect *effect,
                             mote_member_kind kind);

/* `plural` says what the names are, such as "systems". */
void name_hint_print(const struct name_hint *hint, const char *plural);
