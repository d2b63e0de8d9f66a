/* Where the frames of a render go. Every failure here has been reported. */
#pragma once

#include "cli/render/gif.h"
#include "cli/render/view_options.h"

#include <mote_compiler.h>

enum frame_format {
    FRAMES_UNKNOWN,
    FRAMES_PNG,      /* one picture, of one or more cells */
    FRAMES_NUMBERED, /* a PNG for each frame */
    FRAMES_GIF
};

/* Initialise the first three members, and zero the rest. */
struct frame_writer {
    struct frames_desc desc;
    struct size cells;           /* of a FRAMES_PNG */
    const mote_library *library; /* whose files must not be overwritten */
    size_t frames;
    struct picture sheet;
    struct gif *gif;
};

/* By the extension, and by any %d or %03d in the file's name. */
enum frame_format frame_format_of(const char *path);

/* Whatever it returns, end with frame_writer_close. */
bool frame_writer_open(struct frame_writer *writer);

/* Takes a frame as a renderer drew it, and overwrites its pixels. */
bool frame_writer_add(struct frame_writer *writer, struct picture *frame);

bool frame_writer_commit(struct frame_writer *writer, struct progress *progress);
void frame_writer_close(struct frame_writer *writer);
