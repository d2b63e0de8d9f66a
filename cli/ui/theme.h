/* The window's colours and measures. Lengths are in points. */
#pragma once

#include <SDL.h>

#define COLOUR(rgb) ((SDL_Color){(rgb) >> 16, (rgb) >> 8 & 255, (rgb) & 255, 255})

#define COLOUR_PANEL COLOUR(0x1c1e24)
#define COLOUR_WELL COLOUR(0x14161a)
#define COLOUR_CONTROL COLOUR(0x2b2e37)
#define COLOUR_HOVERED COLOUR(0x383c48)
#define COLOUR_SELECTED COLOUR(0x32507c)
#define COLOUR_ACCENT COLOUR(0x6aa8ff)
#define COLOUR_TEXT COLOUR(0xe2e5ea)
#define COLOUR_QUIET COLOUR(0x969caa)
#define COLOUR_ERROR COLOUR(0xff6e66)
#define COLOUR_WARNING COLOUR(0xf0c25a)
#define COLOUR_NOTE COLOUR(0x62d0e0)
#define COLOUR_HINT COLOUR(0x86d69a)
#define COLOUR_PLAYED COLOUR(0xc4a8ff)
#define COLOUR_LOOP COLOUR(0x58c88c)
#define COLOUR_WHITE COLOUR(0xffffff)
#define COLOUR_BLACK COLOUR(0x000000)

enum { ROW_HEIGHT = 26, LINE_HEIGHT = 19, MARGIN = 14, GAP = 6, ROUNDING = 5 };

/* The colour with `opacity`, from 0 to 1. */
static inline SDL_Color faded(SDL_Color colour, float opacity)
{
    colour.a = (Uint8)((float)colour.a * opacity);
    return colour;
}
