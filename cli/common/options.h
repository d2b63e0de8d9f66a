/* Options, and the kinds of value that they take. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Words of the command line. */
struct words {
    const char **items;
    size_t count;
};

struct value_type {
    const char *expected; /* completes "--time needs ..." */
    /* Sets the option's field, or returns false. */
    bool (*read)(const char *text, void *field);
    /* In place of `read`, for an option that may be repeated: its field is a struct words. */
    bool (*accepts)(const char *text);
};

/* With the type of the field that each sets. */
extern const struct value_type flag_value;    /* bool; takes no value */
extern const struct value_type choice_value;  /* int: a place in the placeholder, "obj|ir|asm" */
extern const struct value_type text_value;    /* const char *, not empty */
extern const struct value_type texts_value;   /* struct words */
extern const struct value_type number_value;  /* double */
extern const struct value_type seconds_value; /* double, at least 0 */
extern const struct value_type step_value;    /* double, above 0 */
extern const struct value_type count_value;   /* unsigned, at least 1 */
extern const struct value_type seed_value;    /* uint64_t */

struct command_option {
    const char *name;        /* "--time" */
    const char *placeholder; /* "T"; null for a flag */
    const struct value_type *type;
    size_t offset; /* of its field */
    const char *help;
    const char *fallback; /* read when the option is not given, and shown in the help */
    char letter;          /* 'o' allows -o */
    bool required;
};

/* Reads a finite number, or a fraction such as 1/60, and gives where it ended, or else null. */
const char *scan_number(const char *text, double *number);

/* Reads all of "1,2,3", where true and false stand for 1 and 0, and stores the first `capacity`.
 * Returns how many there are, or -1 if the text is anything else. */
long scan_floats(const char *text, float *values, size_t capacity);
