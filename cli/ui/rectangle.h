/* Layout is by cutting strips off rectangles. */
#pragma once

#include <SDL.h>

#include <stdbool.h>

static inline SDL_FRect cut_top(SDL_FRect *area, float height)
{
    area->y += height;
    area->h -= height;
    return (SDL_FRect){area->x, area->y - height, area->w, height};
}

static inline SDL_FRect cut_bottom(SDL_FRect *area, float height)
{
    area->h -= height;
    return (SDL_FRect){area->x, area->y + area->h, area->w, height};
}

static inline SDL_FRect cut_left(SDL_FRect *area, float width)
{
    area->x += width;
    area->w -= width;
    return (SDL_FRect){area->x - width, area->y, width, area->h};
}

static inline SDL_FRect cut_right(SDL_FRect *area, float width)
{
    area->w -= width;
    return (SDL_FRect){area->x + area->w, area->y, width, area->h};
}

static inline SDL_FRect inset(SDL_FRect area, float x, float y)
{
    return (SDL_FRect){area.x + x, area.y + y, area.w - 2 * x, area.h - 2 * y};
}

static inline SDL_FRect centred(SDL_FRect area, float width, float height)
{
    return inset(area, (area.w - width) / 2, (area.h - height) / 2);
}

static inline SDL_FRect around(SDL_FPoint centre, float radius)
{
    return (SDL_FRect){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius};
}

static inline SDL_FPoint centre_of(SDL_FRect area)
{
    return (SDL_FPoint){area.x + area.w / 2, area.y + area.h / 2};
}

static inline bool contains(SDL_FRect area, SDL_FPoint point)
{
    return point.x >= area.x && point.x < area.x + area.w && point.y >= area.y &&
           point.y < area.y + area.h;
}
