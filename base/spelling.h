/* How far a misspelt name is from a known one. */
#pragma once

#include "base/characters.h"

enum { MAX_SPELLING = 255 };

static inline size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline bool same_letter(char a, char b)
{
    return lower_case(a) == lower_case(b);
}

/* The edit distance: letters added, dropped, changed or swapped with a neighbour, whatever their
 * case. Neither length may be above MAX_SPELLING. */
static inline size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][MAX_SPELLING + 1];
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            row[j] = smaller(smaller(above[j], row[j - 1]) + 1,
                             above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                row[j] = smaller(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}
