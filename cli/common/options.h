/* Options, and the kinds of value that they take. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Words of the command line. */
struct words {
    const char **items;
    size_t count, capacity;
};

void words_add(struct words *words, const char *word);

struct optional_number {
    bool is_given;
    double value;
};

struct optional_point {
    bool is_given;
    float at[3];
};

/* Each with the type of the field that it sets. */
enum value_kind {
    VALUE_FLAG,     /* bool; takes no value */
    VALUE_CHOICE,   /* int: an index into the option's placeholder, such as "obj|ir|asm" */
    VALUE_NUMBER,   /* double, from `low` to `high` */
    VALUE_OPTIONAL, /* struct optional_number, likewise */
    VALUE_COUNT,    /* unsigned, from `low` to `high` */
    VALUE_LIST,     /* struct words: the option may be repeated, and `accepts` checks each word */
    VALUE_CUSTOM    /* whatever `read` sets */
};

struct value_type {
    enum value_kind kind;
    const char *expected; /* completes "--time needs ..." */
    double low, high;
    bool (*accepts)(const char *text);
    bool (*read)(const char *text, void *field);
};

extern const struct value_type flag_value, choice_value, texts_value, seconds_value;
extern const struct value_type text_value;  /* const char *, not empty */
extern const struct value_type seed_value;  /* uint64_t */
extern const struct value_type point_value; /* struct optional_point */

struct command_option {
    const char *name;        /* "--time" */
    const char *placeholder; /* "T"; null for a flag */
    const struct value_type *type;
    size_t offset; /* of its field */
    const char *help;
    const char *default_value; /* read when the option is not given, and shown in the help */
    char letter;               /* 'o' allows -o */
    bool required;
};

/* Sets the option's field, or returns false. `text` is null if no value was given. */
bool option_read(const struct command_option *option, const char *text, void *field);

/* Reads a finite number, or a fraction such as 1/60. Returns its end, or null on failure. */
const char *scan_number(const char *text, double *number);

/* Reads all of "1,2,3", where true and false stand for 1 and 0, and stores the first `capacity`.
 * Returns how many there are, or -1 if the text is anything else. */
long scan_floats(const char *text, float *values, size_t capacity);
