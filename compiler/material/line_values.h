/* Takes the values of one line of a material, from left to right.
 *
 * The first bad value is reported and sets `failed`. From then on each function gives zero, so that
 * a reader need not check as it goes. */
#pragma once

#include "grammar/diagnostics.h"

struct line_values {
    struct diagnostics *diagnostics;
    const struct item *line;
    uint32_t next;
    bool failed;
};

/* A list of these ends with a null name. */
struct keyword {
    const char *name;
    int value;
};

uint32_t values_left(const struct line_values *values);
bool values_number_is_next(const struct line_values *values);
bool values_switch_is_next(const struct line_values *values);

/* Takes the next value only if it is that word. */
bool values_accept(struct line_values *values, const char *text);

/* `what` names it in the warning, as in "a file name". */
struct word values_word(struct line_values *values, const char *what);
float values_number(struct line_values *values);
void values_numbers(struct line_values *values, float *numbers, size_t count);
uint32_t values_whole(struct line_values *values, uint32_t low, uint32_t high);
int values_keyword(struct line_values *values, const struct keyword *keywords);
bool values_switch(struct line_values *values);

/* Three numbers, and a fourth that defaults to 1. */
void values_colour(struct line_values *values, float colour[4]);

/* Refuses any values that are left. Returns whether the line was good. */
bool values_finish(struct line_values *values);
