/* The game's world, in pixels, with y growing downwards. */
#ifndef STREET_H
#define STREET_H

#include <SDL.h>

enum { WIDTH = 800, HEIGHT = 600, GROUND = 550, NOZZLE_X = 100, NOZZLE_Y = 478 };
enum { HOUSES = 3, ROOMS_IN_A_HOUSE = 6, ROOMS = HOUSES * ROOMS_IN_A_HOUSE, BALLOONS = 3 };

struct room {
    SDL_FRect window;
    float heat; /* 0 when it is not on fire, and at most 1 */
};

/* The scripts take this as a vec4. */
struct balloon {
    float x, y, radius, drift;
};

struct street {
    SDL_FRect houses[HOUSES];
    struct room rooms[ROOMS];
    struct balloon balloons[BALLOONS];
    SDL_FPoint aim;
    float water; /* the share of the tank that is left */
};

void build_street(struct street *street);
void draw_houses(SDL_Renderer *screen, const struct street *street);
void draw_foreground(SDL_Renderer *screen, const struct street *street);

#endif
