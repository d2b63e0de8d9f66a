#include "cli/common/decimal.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>

static char *write_digits(char *text, uint64_t digits, int places)
{
    char reversed[DECIMAL_SIZE];
    int count = 0;
    for (; digits > 0 || count <= places; digits /= 10)
        reversed[count++] = (char)('0' + digits % 10);
    while (count > 0) {
        if (count == places)
            *text++ = '.';
        *text++ = reversed[--count];
    }
    return text;
}

char *write_decimal(char *text, float value)
{
    float size = fabsf(value);
    if (size != 0 && !(size >= 1e-5F && size < 1e9F))
        return text + snprintf(text, DECIMAL_SIZE, "%.9g", value);
    if (signbit(value))
        *text++ = '-';

    /* Both sides of the division are exact, so it rounds as strtod would on these digits. The loop
     * ends by nine significant digits. */
    double scale = 1;
    for (int places = 0;; places++) {
        int64_t digits = (int64_t)(size * scale + 0.5);
        if ((float)((double)digits / scale) == size)
            return write_digits(text, (uint64_t)digits, places);
        scale *= 10;
    }
}
