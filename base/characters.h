/* What <ctype.h> does, whatever the locale, and a little UTF-8. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

/* How much of the text's start is ASCII with no control character before the space. */
static inline size_t printable_length(const char *text)
{
    const char *end = text;
    while ((signed char)*end >= ' ')
        end++;
    return (size_t)(end - text);
}

static inline bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static inline char lower_case(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool is_name_character(char c)
{
    return c == '_' || is_digit(c) || (lower_case(c) >= 'a' && lower_case(c) <= 'z');
}

static inline bool equal_in_any_case(const char *a, const char *b)
{
    for (; *a && lower_case(*a) == lower_case(*b); a++)
        b++;
    return !*a && !*b;
}

enum { REPLACEMENT_CHARACTER = 0xfffd };

struct character {
    uint32_t code; /* REPLACEMENT_CHARACTER for a byte that is not UTF-8 */
    uint32_t size;
};

/* The first character of terminated text. */
static inline struct character character_at(const char *text)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const struct character invalid = {REPLACEMENT_CHARACTER, 1};
    const uint32_t lead = (unsigned char)*text;
    if (lead < 0x80)
        return (struct character){lead, 1};
    if (lead < 0xc0 || lead > 0xf4)
        return invalid;
    const uint32_t size = 2U + (lead >= 0xe0) + (lead >= 0xf0);
    uint32_t code = lead & 0x7fU >> size;
    for (uint32_t i = 1; i < size; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return invalid;
        code = code << 6 | (text[i] & 0x3f);
    }
    if (code < smallest[size] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
        return invalid;
    return (struct character){code, size};
}
