/* Numbers as the interface shows them. */
#pragma once

enum { FIGURE_SIZE = 32 };

/* Writes about `digits` significant digits, with no exponent for everyday sizes. */
void format_number(char text[static FIGURE_SIZE], float value, int digits);

/* With commas between the thousands. */
void format_count(char text[static FIGURE_SIZE], double count);

/* In at most five characters, as in 9,999 or 12.3k. */
void format_short_count(char text[static FIGURE_SIZE], double count);

/* In microseconds or milliseconds. */
void format_duration(char text[static FIGURE_SIZE], double seconds);
