/* A heat map of how many times each pixel is drawn. */
#pragma once

#include "cli/common/picture.h"

/* The map has a colour for each power of two below this one, and blends those between. */
enum { HEAT_STOPS = 8 };

/* A pixel's count stops here. */
enum { MOST_OVERDRAW = 255 };

struct overdraw {
    double mean; /* over the whole picture */
    unsigned peak;
};

/* As 0xRRGGBB. */
uint32_t heat_colour(unsigned count);

/* Turns what a renderer that `counts_overdraw` drew on black into the map. */
struct overdraw map_overdraw(struct picture *image);
