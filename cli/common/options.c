#include "cli/common/options.h"

#include "cli/common/heap.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *scan_number(const char *text, double *number)
{
    char *end = NULL;
    *number = strtod(text, &end);
    if (end != text && *end == '/') {
        text = end + 1;
        *number /= strtod(text, &end);
    }
    /* The library takes floats. */
    return end != text && fabs(*number) <= FLT_MAX ? end : NULL;
}

static const char *scan_number_or_truth(const char *text, double *number)
{
    static const char *const truths[] = {"false", "true"};
    for (int i = 0; i < 2; i++) {
        if (strncmp(text, truths[i], strlen(truths[i])) == 0) {
            *number = i;
            return text + strlen(truths[i]);
        }
    }
    return scan_number(text, number);
}

long scan_floats(const char *text, float *values, size_t capacity)
{
    if (!*text)
        return 0;
    for (size_t count = 0;; text++) {
        double number = 0;
        text = scan_number_or_truth(text, &number);
        if (!text || (*text && *text != ','))
            return -1;
        if (count < capacity)
            values[count] = (float)number;
        count++;
        if (!*text)
            return (long)count;
    }
}

static bool is_not_empty(const char *text)
{
    return *text != '\0';
}

static bool read_text(const char *text, void *field)
{
    *(const char **)field = text;
    return is_not_empty(text);
}

static bool read_seed(const char *text, void *field)
{
    char *end = NULL;
    errno = 0;
    *(uint64_t *)field = strtoull(text, &end, 10);
    return is_digit(*text) && !*end && errno == 0;
}

static bool read_point(const char *text, void *field)
{
    struct optional_point *point = field;
    point->is_given = true;
    return scan_floats(text, point->at, 3) == 3;
}

const struct value_type flag_value = {VALUE_FLAG, .expected = "no value"};
const struct value_type choice_value = {.kind = VALUE_CHOICE};
const struct value_type text_value = {VALUE_CUSTOM, "a value", .read = read_text};
const struct value_type texts_value = {VALUE_LIST, "a value", .accepts = is_not_empty};
const struct value_type seconds_value = {VALUE_NUMBER, "a time in seconds, 0 or more",
                                         .high = FLT_MAX};
const struct value_type seed_value = {VALUE_CUSTOM, "a whole number from 0 to 2^64 - 1",
                                      .read = read_seed};
const struct value_type point_value = {VALUE_CUSTOM, "three numbers, such as 0,1.5,10",
                                       .read = read_point};

static bool read_choice(const char *choices, const char *text, int *field)
{
    for (*field = 0; *choices; ++*field) {
        size_t length = strcspn(choices, "|");
        if (length == strlen(text) && strncmp(choices, text, length) == 0)
            return true;
        choices += length + (choices[length] == '|');
    }
    return false;
}

static bool read_number(const struct value_type *type, const char *text, double *field)
{
    const char *end = scan_number(text, field);
    return end && !*end && *field >= type->low && *field <= type->high;
}

static bool read_optional(const struct value_type *type, const char *text,
                          struct optional_number *field)
{
    field->is_given = true;
    return read_number(type, text, &field->value);
}

static bool read_count(const struct value_type *type, const char *text, unsigned *field)
{
    uint64_t count = 0;
    const bool is_whole = read_seed(text, &count);
    *field = (unsigned)count;
    return is_whole && (double)count >= type->low && (double)count <= type->high;
}

void words_add(struct words *words, const char *word)
{
    HEAP_RESERVE(words->items, words->capacity, words->count + 1);
    words->items[words->count++] = word;
}

bool option_read(const struct command_option *option, const char *text, void *field)
{
    const struct value_type *type = option->type;
    if (!text && type->kind != VALUE_FLAG)
        return false;
    switch (type->kind) {
    case VALUE_FLAG:
        *(bool *)field = true;
        return !text;
    case VALUE_CHOICE:
        return read_choice(option->placeholder, text, field);
    case VALUE_NUMBER:
        return read_number(type, text, field);
    case VALUE_OPTIONAL:
        return read_optional(type, text, field);
    case VALUE_COUNT:
        return read_count(type, text, field);
    case VALUE_LIST:
        words_add(field, text);
        return type->accepts(text);
    case VALUE_CUSTOM:
        return type->read(text, field);
    }
    return false;
}
