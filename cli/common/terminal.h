/* Writing to the terminal: colour, escaped text, errors and hints, and a progress bar. */
#pragma once

#include "base/characters.h"

#include "base/hints.h"

#include <stdio.h>

enum style { STYLE_PLAIN, STYLE_BOLD, STYLE_ERROR, STYLE_WARNING, STYLE_NOTE, STYLE_HINT };

/* Does nothing unless the stream is a terminal that wants colour. */
void set_style(FILE *stream, enum style style);

static inline bool is_stray_byte(struct character character)
{
    return character.size == 1 && character.code == REPLACEMENT_CHARACTER;
}

/* Neither a stray byte nor a control character. */
bool is_printable(struct character character);

/* Writes untrusted text, with each byte that could control a terminal spelt as \xNN. */
void print_escaped(FILE *stream, const char *text);

/* Prints a JSON string that is valid UTF-8 and holds no control character. A byte that is not
 * part of a character is taken for Latin-1. */
void print_json_string(const char *text);

/* Writes one escaped line to stderr. Returns false, for a caller that has failed to return. */
PRINTF_LIKE(3, 4) bool print_message(enum style style, const char *label, const char *format, ...);

#define print_error(...) print_message(STYLE_ERROR, "error", __VA_ARGS__)
#define print_warning(...) print_message(STYLE_WARNING, "warning", __VA_ARGS__)
#define print_hint(...) print_message(STYLE_HINT, "hint", __VA_ARGS__)

/* A progress bar, which shows only on a terminal and only once the work proves long. */
struct progress {
    bool is_wanted, is_shown;
    double next_update;
};

struct progress progress_start(void);
void progress_update(struct progress *progress, const char *task, double done, double total);

/* Erases the bar. */
void progress_finish(struct progress *progress);
