/* Where the frames of a render go. Every failure here has been reported. */
#pragma once

#include "cli/render/gif.h"
#include "cli/render/view_options.h"

#include <mote_compiler.h>

enum reel_kind {
    REEL_UNKNOWN,
    REEL_PNG,      /* one picture, of one or more cells */
    REEL_NUMBERED, /* a PNG for each frame */
    REEL_GIF
};

/* Start one with its first three members. */
struct reel {
    struct gif_desc desc;
    struct size cells;           /* of a REEL_PNG */
    const mote_library *library; /* whose files must not be overwritten */
    size_t frames;
    struct picture sheet;
    struct gif *gif;
};

/* By the extension, and by any %d or %03d in the file's name. */
enum reel_kind reel_kind_of(const char *path);

/* Whatever it returns, end with reel_close. */
bool reel_open(struct reel *reel);

/* `frame` is as a renderer drew it. It is changed. */
bool reel_add(struct reel *reel, struct picture *frame);

bool reel_commit(struct reel *reel, struct progress *progress);
void reel_close(struct reel *reel);
