/* Helps with a name that is not known: by the closest known one, or else by listing some. */
#pragma once

#include <mote.h>

/* Start one as {.wanted = ...}. A null `wanted` asks only for the list. */
struct guess {
    const char *wanted;
    char best[256]; /* empty while nothing is close */
    size_t distance;
    char list[256]; /* the first few names */
    size_t listed, offered;
};

/* The name is copied. */
void guess_offer(struct guess *guess, const char *name);
void guess_offer_members(struct guess *guess, const mote_effect *effect, mote_member_kind kind);

/* `plural` says what the names are, such as "systems". */
void guess_print(const struct guess *guess, const char *plural);
