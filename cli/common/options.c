#include "cli/common/options.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdint.h>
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

static bool read_number(const char *text, void *field)
{
    const char *end = scan_number(text, field);
    return end && !*end;
}

static bool read_seconds(const char *text, void *field)
{
    return read_number(text, field) && *(double *)field >= 0;
}

static bool read_step(const char *text, void *field)
{
    return read_number(text, field) && *(double *)field >= FLT_MIN;
}

static bool read_seed(const char *text, void *field)
{
    char *end = NULL;
    errno = 0;
    *(uint64_t *)field = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && errno == 0;
}

static bool read_count(const char *text, void *field)
{
    uint64_t count = 0;
    if (!read_seed(text, &count) || count < 1 || count > 1000000000)
        return false;
    *(unsigned *)field = (unsigned)count;
    return true;
}

const struct value_type flag_value = {.expected = "no value"};
const struct value_type choice_value = {.expected = "one of its choices"};
const struct value_type text_value = {"a value", .read = read_text};
const struct value_type texts_value = {"a value", .accepts = is_not_empty};
const struct value_type number_value = {"a number", .read = read_number};
const struct value_type seconds_value = {"a time in seconds, 0 or more", .read = read_seconds};
const struct value_type step_value = {"a time above 0, such as 0.01 or 1/60", .read = read_step};
const struct value_type count_value = {"a whole number from 1 to a billion", .read = read_count};
const struct value_type seed_value = {"a whole number from 0 to 2^64 - 1", .read = read_seed};
