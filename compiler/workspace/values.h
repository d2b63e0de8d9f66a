/* The words of a property as numbers, read as Ogre reads them, but never misread in silence. */
#pragma once

#include "grammar/diagnostics.h"

/* Each takes a property that has at least one word. */
float read_real(struct diagnostics *diagnostics, const struct item *property);
int32_t read_integer(struct diagnostics *diagnostics, const struct item *property);
uint32_t read_count(struct diagnostics *diagnostics, const struct item *property);
bool read_bool(struct diagnostics *diagnostics, const struct item *property);
void read_vector(struct diagnostics *diagnostics, const struct item *property, float *values,
                 uint32_t count);
void read_colour(struct diagnostics *diagnostics, const struct item *property, float colour[4]);

/* Gives the first word, and warns of any after it. */
struct word read_name(struct diagnostics *diagnostics, const struct item *property);
/* Warns of any words after the object's name, which it may lack. */
void check_heading(struct diagnostics *diagnostics, const struct item *object);

/* The index of the property's word among `choices`, or -1 after a warning. */
int read_choice(struct diagnostics *diagnostics, const struct item *property,
                const char *const *choices, size_t count);
/* Hints at the choice that is closest to the wanted word, or else lists them all. */
void hint_choices(struct diagnostics *diagnostics, struct suggestion suggestion,
                  const char *const *choices, size_t count);

/* For a property that has no words. */
void warn_of_no_value(struct diagnostics *diagnostics, const struct item *property);

/* From the first word to the last. */
struct location where_values_are(const struct item *property);
