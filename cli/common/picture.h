/* Pixels in memory. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct picture {
    int width, height;
    uint8_t *pixels; /* RGBA, top row first */
};

struct picture picture_create(int width, int height);
void picture_free(struct picture *image);
size_t picture_bytes(const struct picture *image);

void picture_flip(struct picture *image);

/* Makes each pixel the mean of a square of those of `large`, whose size is a multiple of its own.
 */
void picture_shrink(struct picture *image, const struct picture *large);

/* Moves `image` that share of the way to `other`, which has the same size. */
void picture_fade(struct picture *image, const struct picture *other, float share);

void picture_paste(struct picture *image, const struct picture *part, int x, int y);

/* Turns what a renderer drew into what a file holds: opaque, or else with straight alpha. Fade and
 * shrink before this. */
void picture_develop(struct picture *image, bool transparent);

/* Replaces the file whole or not at all. Reports a failure. */
bool picture_save_png(const struct picture *image, const char *path);
