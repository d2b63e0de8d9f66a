/* For tests that look at what the program draws: plain scripts, and ways to measure a picture. */
#pragma once

#include "tests/support/support.h"

/* Colours are 0xRRGGBB. */
enum { BLACK = 0, RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, WHITE = 0xffffff };

#define MATERIAL(name, pass) \
    "material " name "\n{\n technique\n {\n  pass\n  {\n   lighting off\n" pass "\n  }\n }\n}\n"
#define SOLID MATERIAL("Solid", "")

/* One still, red square of side 2, born in the first step. The arguments add or override lines. */
#define SQUARE(name, in_emitter, in_system)                                           \
    "particle_system " name "\n{\n material Solid\n quota 1\n"                        \
    " particle_width 2\n particle_height 2\n"                                         \
    " emitter Point\n {\n  emission_rate 1000\n  time_to_live 100000\n  velocity 0\n" \
    "  colour 1 0 0\n" in_emitter "\n }\n" in_system "\n}\n"

/* Like the scratch strings, its pixels last until the test ends. */
struct bitmap {
    int width, height;
    uint8_t *pixels; /* RGBA */
};

struct region {
    int x, y, width, height;
};

/* Where a colour is: the box that holds it, and how many pixels have it. */
struct patch {
    int x, y, width, height, area;
};

struct bitmap bitmap_create(int width, int height);
struct bitmap bitmap_load(const char *path);
const uint8_t *bitmap_pixel(struct bitmap bitmap, int x, int y);
int bitmap_colour(struct bitmap bitmap, int x, int y);
bool bitmaps_match(struct bitmap a, struct bitmap b, struct region region);

/* Each channel may differ by 3. The patch's x and y are measured from the region's corner. */
struct patch find_colour_in(struct bitmap bitmap, struct region region, int colour);
struct patch find_colour(struct bitmap bitmap, int colour);
