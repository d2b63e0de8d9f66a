#include "cli/ui/figures.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

void format_number(char text[static FIGURE_SIZE], float value, int digits)
{
    const bool is_long = fabsf(value) >= powf(10, (float)digits) - 0.5F && fabsf(value) < 1e9F;
    if (is_long)
        snprintf(text, FIGURE_SIZE, "%.0f", value);
    else
        snprintf(text, FIGURE_SIZE, "%.*g", digits, value + 0.0F); /* the sum turns -0 into 0 */
}

void format_count(char text[static FIGURE_SIZE], double count)
{
    char digits[FIGURE_SIZE * 3 / 4];
    snprintf(digits, sizeof digits, "%.0f", count);
    for (size_t i = 0, left = strlen(digits); left > 0; left--, i++) {
        if (i > 0 && left % 3 == 0)
            *text++ = ',';
        *text++ = digits[i];
    }
    *text = '\0';
}

void format_short_count(char text[static FIGURE_SIZE], double count)
{
    if (count < 1e4) {
        format_count(text, count);
        return;
    }
    const char *unit = "kMGTPE";
    for (count /= 1000; count >= 999.5 && unit[1]; unit++)
        count /= 1000;
    snprintf(text, FIGURE_SIZE, "%.*f%c", count < 99.95, count, *unit);
}

void format_duration(char text[static FIGURE_SIZE], double seconds)
{
    if (seconds < 0.9995e-3)
        snprintf(text, FIGURE_SIZE, "%.*f \xc2\xb5s", seconds < 1e-5, seconds * 1e6);
    else
        snprintf(text, FIGURE_SIZE, "%.*f ms", seconds < 1e-2, seconds * 1e3);
}
