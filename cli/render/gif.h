/* Looping GIFs. All the frames share one palette, so that colours do not flicker. Every failure
 * here has been reported. */
#pragma once

#include "cli/common/picture.h"
#include "cli/common/terminal.h"

/* Delays are whole hundredths of a second, and browsers slow down any below two. */
enum { GIF_MAX_RATE = 50 };

/* The frames of a render. Only a GIF needs `interval` and `colours`. */
struct frames_desc {
    const char *path;
    int width, height;
    double interval; /* seconds from one frame to the next */
    int colours;
    struct background background; /* kept exact in the palette */
};

struct gif *gif_open(const struct frames_desc *desc);

/* Takes a frame after picture_finish, and may overwrite its pixels. */
bool gif_add(struct gif *gif, struct picture *frame);

/* Chooses the palette, and writes the file. */
bool gif_commit(struct gif *gif, struct progress *progress);

/* Without a commit, leaves no file. */
void gif_close(struct gif *gif);
