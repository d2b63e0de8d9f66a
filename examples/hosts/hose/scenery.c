/* All that is not particles: plain SDL. */
#include "street.h"

void build_street(struct street *street)
{
    static const float heights[HOUSES] = {310, 400, 345};
    *street = (struct street){
        .balloons = {{150, 170, 34, 45}, {520, 90, 40, -35}, {700, 250, 30, -55}},
        .aim = {WIDTH / 2.0F, HEIGHT / 2.0F},
        .water = 1,
    };
    for (int i = 0; i < HOUSES; i++)
        street->houses[i] = (SDL_FRect){250 + 180 * i, GROUND - heights[i], 165, heights[i]};
    for (int i = 0; i < ROOMS; i++) {
        const SDL_FRect house = street->houses[i / ROOMS_IN_A_HOUSE];
        const int column = i % 2, storey = i % ROOMS_IN_A_HOUSE / 2;
        street->rooms[i].window = (SDL_FRect){house.x + 25 + 71 * column,
                                              house.y + 35 + (house.h - 70) / 3 * storey, 44, 54};
    }
}

static void use_colour(SDL_Renderer *screen, Uint32 rgb)
{
    SDL_SetRenderDrawColor(screen, rgb >> 16, rgb >> 8 & 255, rgb & 255, 255);
}

static void box(SDL_Renderer *screen, Uint32 rgb, float x, float y, float width, float height)
{
    use_colour(screen, rgb);
    SDL_RenderFillRectF(screen, &(SDL_FRect){x, y, width, height});
}

static void disc(SDL_Renderer *screen, Uint32 rgb, float x, float y, int radius)
{
    for (int row = -radius; row < radius; row++) {
        const float half = SDL_sqrtf(radius * radius - (row + 0.5F) * (row + 0.5F));
        box(screen, rgb, x - half, y + row, 2 * half, 1);
    }
}

static void draw_sky(SDL_Renderer *screen)
{
    for (int band = 0; band < 50; band++)
        box(screen, (8 + band) << 16 | (10 + band / 2) << 8 | (34 + band), 0, band * 11, WIDTH, 11);
    for (int i = 1; i < 90; i++)
        box(screen, i % 4 ? 0x58608c : 0xc0c8e8, i * i * 73 % 797, i * i * i * 31 % 379, 2, 2);
    disc(screen, 0xece8d0, 110, 80, 30);
    for (int i = 0; i < 14; i++)
        box(screen, 0x171630, 60 * i, 380 + i * i * 37 % 97, 56, 200);
}

void draw_houses(SDL_Renderer *screen, const struct street *street)
{
    static const Uint32 walls[HOUSES] = {0x43272c, 0x2d3148, 0x40342e};
    draw_sky(screen);
    for (int i = 0; i < HOUSES; i++) {
        const SDL_FRect house = street->houses[i];
        box(screen, walls[i], house.x, house.y, house.w, house.h);
        box(screen, walls[i], house.x + 25 + 50 * i, house.y - 34, 22, 34);
        box(screen, 0x15121e, house.x - 6, house.y - 10, house.w + 12, 12);
        box(screen, 0x15121e, house.x + 64, GROUND - 46, 37, 46);
    }
    for (int i = 0; i < ROOMS; i++) {
        const SDL_FRect pane = street->rooms[i].window;
        const Uint32 glass = street->rooms[i].heat > 0 ? 0x802808 : 0x41597c;
        box(screen, glass, pane.x, pane.y, pane.w, pane.h);
        box(screen, 0x15121e, pane.x + pane.w / 2 - 1, pane.y, 3, pane.h);
        box(screen, 0x15121e, pane.x, pane.y + 20, pane.w, 3);
        box(screen, 0x77707c, pane.x - 4, pane.y + pane.h, pane.w + 8, 4);
    }
    box(screen, 0x1d1c26, 0, GROUND, WIDTH, HEIGHT - GROUND);
    box(screen, 0x3b3a48, 0, GROUND, WIDTH, 4);
}

static void draw_engine(SDL_Renderer *screen, float water)
{
    box(screen, 0x9aa0b0, NOZZLE_X - 4, NOZZLE_Y, 8, 32);
    disc(screen, 0xd8b040, NOZZLE_X, NOZZLE_Y, 9);
    box(screen, 0xc02828, 30, 508, 190, 52);
    box(screen, 0xc02828, 165, 490, 55, 20);
    box(screen, 0x9cc4e4, 185, 497, 30, 22);
    box(screen, SDL_GetTicks64() / 300 % 2 ? 0x50a0ff : 0x203860, 184, 482, 14, 8);
    box(screen, 0x15121e, 42, 518, 112, 16);
    box(screen, 0x50b4f0, 44, 520, 108 * water, 12);
    for (int x = 70; x < 200; x += 112) {
        disc(screen, 0x0c0c10, x, 562, 17);
        disc(screen, 0x9aa0b0, x, 562, 7);
    }
}

void draw_foreground(SDL_Renderer *screen, const struct street *street)
{
    static const Uint32 skins[BALLOONS] = {0xd04880, 0x30b098, 0xe0b030};
    for (int i = 0; i < BALLOONS; i++) {
        const struct balloon ball = street->balloons[i];
        use_colour(screen, 0x9aa0b0);
        SDL_RenderDrawLineF(screen, ball.x, ball.y + ball.radius, ball.x - ball.drift / 4,
                            ball.y + ball.radius + 45);
        disc(screen, skins[i], ball.x, ball.y, (int)ball.radius);
        disc(screen, 0xf4ece8, ball.x - ball.radius * 0.4F, ball.y - ball.radius * 0.45F, 5);
    }
    draw_engine(screen, street->water);
    box(screen, 0xffffff, street->aim.x - 9, street->aim.y - 1, 18, 2);
    box(screen, 0xffffff, street->aim.x - 1, street->aim.y - 9, 2, 18);
}
