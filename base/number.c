/* libc does the rounding. It is never shown a decimal point, which is all that a locale changes. */
#include "base/number.h"

#include "base/characters.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

/* No double needs more digits than these to be rounded correctly. */
enum { MAX_DIGITS = 770, MAX_EXPONENT = 100000000 };

struct mantissa {
    char digits[MAX_DIGITS + 2];
    size_t count;
    long shift; /* the value is the digits, moved this many places to the left */
};

static bool is_digit_in(char c, bool is_hexadecimal)
{
    return is_digit(c) || (is_hexadecimal && lower_case(c) >= 'a' && lower_case(c) <= 'f');
}

static bool starts_mantissa(const char *text, bool is_hexadecimal)
{
    return is_digit_in(text[*text == '.'], is_hexadecimal);
}

static void add_digit(struct mantissa *mantissa, char digit)
{
    if (mantissa->count == 0 && digit == '0')
        return;
    /* One more digit stands for all that are dropped, so that a tie breaks the right way. */
    if (mantissa->count < MAX_DIGITS || (mantissa->count == MAX_DIGITS && digit != '0'))
        mantissa->digits[mantissa->count++] = digit;
    else
        mantissa->shift++;
}

static const char *read_mantissa(const char *text, bool is_hexadecimal, struct mantissa *mantissa)
{
    mantissa->count = 0;
    mantissa->shift = 0;
    for (; is_digit_in(*text, is_hexadecimal); text++)
        add_digit(mantissa, *text);
    if (*text == '.')
        for (text++; is_digit_in(*text, is_hexadecimal); text++, mantissa->shift--)
            add_digit(mantissa, *text);
    mantissa->digits[mantissa->count] = '\0';
    return text;
}

static const char *read_exponent(const char *text, char letter, long *exponent)
{
    *exponent = 0;
    if (lower_case(*text) != letter)
        return text;
    const char *digit = text + 1 + (text[1] == '+' || text[1] == '-');
    if (!is_digit(*digit))
        return text;
    for (; is_digit(*digit); digit++)
        if (*exponent < MAX_EXPONENT)
            *exponent = *exponent * 10 + (*digit - '0');
    if (text[1] == '-')
        *exponent = -*exponent;
    return digit;
}

size_t number_read(const char *text, double *value)
{
    const char *next = text + (*text == '+' || *text == '-');
    const bool is_hexadecimal =
        next[0] == '0' && lower_case(next[1]) == 'x' && starts_mantissa(next + 2, true);
    *value = 0;
    if (!starts_mantissa(next, false))
        return 0;

    struct mantissa mantissa;
    long exponent;
    next = read_mantissa(is_hexadecimal ? next + 2 : next, is_hexadecimal, &mantissa);
    next = read_exponent(next, is_hexadecimal ? 'p' : 'e', &exponent);

    char plain[MAX_DIGITS + 32];
    (void)snprintf(plain, sizeof plain, is_hexadecimal ? "0x0%sp%ld" : "0%se%ld", mantissa.digits,
                   exponent + mantissa.shift * (is_hexadecimal ? 4 : 1));
    *value = *text == '-' ? -strtod(plain, NULL) : strtod(plain, NULL);
    return (size_t)(next - text);
}

/* The value is D.DDD times ten to the exponent. */
struct decimal {
    char digits[FLT_DECIMAL_DIG + 1];
    int count, exponent;
};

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
