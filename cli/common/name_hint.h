/* "Did you mean" for an unknown name: the closest known name, or else a list of them. */
#pragma once

#include <mote.h>

/* Initialise as {.wanted = ...}. A null `wanted` asks only for the list. */
struct suggestion {
    const char *wanted;
    char best[256]; /* empty while nothing is close */
    size_t distance;
    char list[256]; /* the first few names */
    size_t listed, offered;
};

/* The name is copied. */
void suggestion_offer(struct suggestion *suggestion, const char *name);
void suggestion_offer_members(struct suggestion *suggestion, const mote_effect *effect,
                              mote_member_kind kind);

/* `plural` says what the names are, such as "systems". */
void suggestion_print(const struct suggestion *suggestion, const char *plural);
