/* The protocol's envelope: headers, a blank line, and as many bytes as Content-Length says. */
#pragma once

#include "base/arena.h"

#include <jansson.h>
#include <stdio.h>

enum { MAX_MESSAGE_MIB = 64 };

/* Start one as {0}, and release its arena. */
struct frame_reader {
    struct arena arena;
    struct text pending; /* of the header's line, or of the content */
    enum { IN_HEADER, IN_CONTENT, SKIPPING_CONTENT } state;
    bool has_length, has_lines;
    uint64_t length;
};

struct lsp_frame {
    const char *content; /* null while the frame is not whole; valid until the next read */
    size_t size;
    const char *fault; /* why a frame is refused, or null */
};

/* Takes bytes from the front of the input until it has a frame, a fault, or no more. */
struct lsp_frame read_frame(struct frame_reader *reader, const char **bytes, size_t *size);

/* Takes the reference. A failure shows in ferror. */
void write_frame(FILE *stream, json_t *message);
