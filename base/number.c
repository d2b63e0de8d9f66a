#include "base/number.h"

#include "base/characters.h"
#include "base/os.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

size_t number_read(const char *text, double *value)
{
    /* strtod would also take leading blanks, "inf" and "nan". */
    const char *digits = text + (*text == '+' || *text == '-');
    *value = 0;
    return is_digit(digits[*digits == '.']) ? os_read_double(text, value) : 0;
}

/* The value is D.DDD times ten to the exponent. */
struct decimal {
    char digits[FLT_DECIMAL_DIG + 1];
    int count, exponent;
};

/* Only the digits are taken from printf, whose decimal point depends on the locale. */
static struct decimal round_to(float magnitude, int count)
{
    char printed[64];
    (void)snprintf(printed, sizeof printed, "%.*e", count - 1, (double)magnitude);
    struct decimal decimal = {.exponent = (int)strtol(strrchr(printed, 'e') + 1, NULL, 10)};
    for (const char *c = printed; decimal.count < count; c++)
        if (is_digit(*c))
            decimal.digits[decimal.count++] = *c;
    return decimal;
}

static struct decimal shortest_decimal(float magnitude)
{
    for (int count = 1;; count++) {
        const struct decimal decimal = round_to(magnitude, count);
        char plain[32];
        (void)snprintf(plain, sizeof plain, "%se%d", decimal.digits, decimal.exponent - count + 1);
        if (count == FLT_DECIMAL_DIG || (float)strtod(plain, NULL) == magnitude)
            return decimal;
    }
}

const char *number_spell(struct arena *arena, float value)
{
    static const char zeros[] = "000000000";
    if (isnan(value))
        return "nan";
    if (isinf(value))
        return value < 0 ? "-inf" : "inf";

    const char *sign = signbit(value) ? "-" : "";
    const struct decimal decimal = shortest_decimal(fabsf(value));
    const char *digits = decimal.digits;
    const int whole = decimal.exponent + 1;
    if (whole < -4 || whole > 9)
        return arena_format(arena, "%s%c%s%se%d", sign, *digits, digits[1] ? "." : "", digits + 1,
                            decimal.exponent);
    if (whole <= 0)
        return arena_format(arena, "%s0.%.*s%s", sign, -whole, zeros, digits);
    if (whole >= decimal.count)
        return arena_format(arena, "%s%s%.*s", sign, digits, whole - decimal.count, zeros);
    return arena_format(arena, "%s%.*s.%s", sign, whole, digits, digits + whole);
}
