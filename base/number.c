#include "base/number.h"

#include "base/characters.h"
#include "base/os.h"

#include <math.h>

size_t number_read(const char *text, double *value)
{
    /* strtod would also take leading blanks, "inf" and "nan". */
    const char *digits = text + (*text == '+' || *text == '-');
    *value = 0;
    return is_digit(digits[*digits == '.']) ? os_read_double(text, value) : 0;
}

static char *write_digits(char *text, uint64_t digits, int places)
{
    char reversed[NUMBER_SIZE];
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

/* Adds decimal places until the digits, times `unit`, are the value. Nine digits always are. */
static char *write_shortest(char *text, float value, double unit)
{
    const float size = fabsf(value);
    if (signbit(value))
        *text++ = '-';
    double scale = 1;
    for (int places = 0;; places++) {
        const int64_t digits = (int64_t)(size / unit * scale + 0.5);
        /* The power of ten is exact wherever a tie can occur, so this rounds as strtod would. */
        const double read =
            unit > scale ? (double)digits * (unit / scale) : (double)digits / (scale / unit);
        if ((float)read == size)
            return write_digits(text, (uint64_t)digits, places);
        scale *= 10;
    }
}

char *number_write(char *text, float value)
{
    const bool is_ordinary = value == 0 || (fabsf(value) >= 1e-5F && fabsf(value) < 1e9F);
    return is_ordinary ? write_shortest(text, value, 1) : NULL;
}

const char *number_spell(struct arena *arena, float value)
{
    char text[NUMBER_SIZE];
    if (!isfinite(value))
        return isnan(value) ? "nan" : value < 0 ? "-inf" : "inf";
    const char *end = number_write(text, value);
    if (end)
        return arena_text(arena, text, (size_t)(end - text));
    /* The float nearest a power of ten may lie just below it. */
    const int exponent = (int)floor(log10(fabsf(value) * (1 + 0x1p-24)));
    end = write_shortest(text, value, pow(10, exponent));
    return arena_format(arena, "%.*se%d", (int)(end - text), text, exponent);
}
