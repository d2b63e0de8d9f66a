/* Words for people: errors, hints and colour. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))

enum style { STYLE_PLAIN, STYLE_BOLD, STYLE_ERROR, STYLE_WARNING, STYLE_HINT };

/* Does nothing unless the stream is a terminal that wants colour. */
void set_style(FILE *stream, enum style style);

/* A character of UTF-8, or else a stray byte, whose value is then the code. */
struct character {
    uint32_t code;
    size_t length;
    bool is_printable; /* neither a stray byte nor a control character */
};

struct character read_character(const char *text);

/* Writes a name from outside, with whatever could steer a terminal spelt as \xNN. */
void put_plain(FILE *stream, const char *text);

/* Each writes one line of plain text to stderr. print_error gives false, to be returned. */
PRINTF_LIKE(1) bool print_error(const char *format, ...);
PRINTF_LIKE(1) void print_warning(const char *format, ...);
PRINTF_LIKE(1) void print_hint(const char *format, ...);
