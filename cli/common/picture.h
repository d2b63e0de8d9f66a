/* Pixels in memory. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct picture {
    int width, height;
    uint8_t *pixels; /* RGBA, top row first */
};

struct background {
    uint8_t colour[3];
    bool is_transparent;
};

struct picture picture_create(int width, int height);
void picture_free(struct picture *image);
size_t picture_bytes(const struct picture *image);

void picture_flip(struct picture *image);

/* Fills `image` with a box filter from `large`, whose size is a whole multiple of the image's. */
void picture_downscale(struct picture *image, const struct picture *large);

/* Blends `share` of `other`, which has the same size, into `image`. */
void picture_fade(struct picture *image, const struct picture *other, float share);

void picture_paste(struct picture *image, const struct picture *part, int x, int y);

/* Turns what a renderer drew into what a file holds: opaque, or else with straight alpha. Fade and
 * downscale before this. */
void picture_finish(struct picture *image, bool transparent);

/* Reports a failure. Whatever it returns, end with picture_free. */
bool picture_load(struct picture *image, const char *path);

/* Replaces the file whole or not at all. Reports a failure. */
bool picture_save_png(const struct picture *image, const char *path);
