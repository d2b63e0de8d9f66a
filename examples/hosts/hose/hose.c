/* Put the fires out before their sparks light the whole street. Aim with the mouse, and hold a
 * button to spray. Run it from this folder.
 *
 * The game tells the effects where things are through params, and learns what their particles hit
 * through events. */
#include "street.h"

#include <mote_compiler.h>
#include <mote_sdl.h>
#include <stdio.h>
#include <string.h>

/* Each room has a fire, at the room's index. */
enum { JET = ROOMS, CONFETTI, EFFECTS };

struct game {
    struct street street;
    mote_effect *effects[EFFECTS];
    int round;
    float pause; /* seconds until the next round, or 0 during one */
};

/* ---- What the particles tell the game ------------------------------------------------------ */

static struct room *room_at(struct game *game, const float place[2])
{
    for (struct room *room = game->street.rooms; room < game->street.rooms + ROOMS; room++) {
        const float x = place[0] - room->window.x, y = place[1] - room->window.y;
        if (x >= 0 && x < room->window.w && y >= 0 && y < room->window.h)
            return room;
    }
    return NULL;
}

static void on_splash(struct game *game, const float *place)
{
    struct room *room = room_at(game, place);
    if (!room || room->heat == 0)
        return;
    room->heat = SDL_max(room->heat - 0.003F, 0);
    mote_effect_signal(game->effects[room - game->street.rooms], "hiss", NULL, 0);
    if (room->heat == 0)
        puts("A fire is out.");
}

static void on_ember(struct game *game, const float *place)
{
    struct room *room = room_at(game, place);
    if (room && room->heat == 0 && game->pause == 0)
        room->heat = 0.1F;
}

static void on_bump(struct game *game, const float *balloon_and_push)
{
    const int index = SDL_clamp((int)balloon_and_push[0], 0, BALLOONS - 1);
    game->street.balloons[index].drift += balloon_and_push[1];
}

static void take_events(struct game *game, mote_effect *effect)
{
    static const struct {
        const char *name;
        void (*handle)(struct game *game, const float *arguments);
    } handlers[] = {{"splash", on_splash}, {"ember", on_ember}, {"bump", on_bump}};
    for (const mote_event *event; (event = mote_effect_next_event(effect));)
        for (size_t i = 0; i < SDL_arraysize(handlers); i++)
            if (strcmp(event->name, handlers[i].name) == 0 && event->count == 2)
                handlers[i].handle(game, event->arguments);
}

/* ---- The rules ----------------------------------------------------------------------------- */

static void start_round(struct game *game)
{
    printf("Round %d.\n", game->round);
    game->pause = 0;
    /* Steps of 7 visit every room. */
    for (int i = 0; i < ROOMS; i++)
        game->street.rooms[(8 + 7 * i) % ROOMS].heat = i <= game->round ? 0.6F : 0;
}

static void judge_round(struct game *game, float dt)
{
    int fires = 0;
    for (int i = 0; i < ROOMS; i++)
        fires += game->street.rooms[i].heat > 0;
    if (game->pause > 0) {
        game->pause -= dt;
        if (game->pause <= 0)
            start_round(game);
    } else if (fires == 0 || fires == ROOMS) {
        puts(fires ? "The street is lost." : "The street is saved!");
        if (!fires)
            mote_effect_signal(game->effects[CONFETTI], "cheer", NULL, 0);
        game->round = fires ? 1 : game->round + 1;
        game->pause = 3;
    }
}

static void work_the_hose(struct game *game, float dt)
{
    struct street *street = &game->street;
    int x, y;
    const bool is_open = SDL_GetMouseState(&x, &y) != 0;
    street->aim = (SDL_FPoint){x, y};
    street->water = SDL_clamp(street->water + (is_open ? -0.12F : 0.4F) * dt, 0, 1);
    mote_effect_set(game->effects[JET], "aim", (float[]){x, y}, 2);
    mote_effect_set_float(game->effects[JET], "pressure", street->water > 0 ? 1 : 0.3F);
    mote_effect_set_emitting(game->effects[JET], is_open);
}

static void drift_balloons(struct game *game, float dt)
{
    float values[BALLOONS * 4];
    for (struct balloon *ball = game->street.balloons; ball < game->street.balloons + BALLOONS;
         ball++) {
        ball->drift += (SDL_copysignf(45, ball->drift) - ball->drift) * dt;
        ball->x += ball->drift * dt;
        if (ball->x < ball->radius || ball->x > WIDTH - ball->radius)
            ball->drift = SDL_copysignf(ball->drift, WIDTH / 2.0F - ball->x);
    }
    memcpy(values, game->street.balloons, sizeof values);
    for (int i = 0; i <= JET; i++)
        mote_effect_set(game->effects[i], "balloons", values, SDL_arraysize(values));
}

static void update(struct game *game, float dt)
{
    work_the_hose(game, dt);
    drift_balloons(game, dt);
    for (int i = 0; i < ROOMS; i++) {
        struct room *room = &game->street.rooms[i];
        if (room->heat > 0)
            room->heat = SDL_min(room->heat + 0.12F * dt, 1);
        mote_effect_set_float(game->effects[i], "heat", room->heat);
    }
    mote_effect_step_many(game->effects, EFFECTS, dt, NULL);
    for (int i = 0; i < EFFECTS; i++)
        take_events(game, game->effects[i]);
    judge_round(game, dt);
}

/* ---- The program --------------------------------------------------------------------------- */

static void print_diagnostics(mote_library *library)
{
    for (const mote_diagnostic *problem; (problem = mote_library_next_diagnostic(library));)
        fputs(problem->text, stderr);
}

static bool create_effects(struct game *game, mote_library *library)
{
    for (int i = 0; i < ROOMS; i++) {
        const SDL_FRect window = game->street.rooms[i].window;
        const mote_effect_desc desc = {
            .seed = i, .transform.position = {window.x + window.w / 2, window.y + window.h - 8}};
        game->effects[i] = mote_effect_create(mote_library_program(library, "Hose/Fire"), &desc);
    }
    game->effects[JET] =
        mote_effect_create(mote_library_program(library, "Hose/Jet"),
                           &(mote_effect_desc){.transform.position = {NOZZLE_X, NOZZLE_Y}});
    game->effects[CONFETTI] =
        mote_effect_create(mote_library_program(library, "Hose/Confetti"), NULL);
    print_diagnostics(library);
    return game->effects[0] && game->effects[JET] && game->effects[CONFETTI];
}

/* Takes every event, since a full queue would drop the one that matters. */
static bool is_closed(void)
{
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (event.type == SDL_QUIT)
            return true;
    return false;
}

static void play(struct game *game, mote_library *library, SDL_Renderer *screen)
{
    const mote_camera camera = mote_camera_flat(0, WIDTH, HEIGHT, 0);
    mote_renderer *renderer = mote_renderer_create_sdl(screen, NULL);
    mote_draw_list *list = mote_draw_list_create(NULL);
    start_round(game);
    for (Uint64 then = SDL_GetTicks64(); !is_closed();) {
        if (mote_library_poll(library))
            print_diagnostics(library);
        const Uint64 now = SDL_GetTicks64();
        update(game, SDL_min(now - then, 50) / 1000.0F);
        then = now;

        draw_houses(screen, &game->street);
        mote_draw_list_build(list, game->effects, EFFECTS, &camera);
        mote_renderer_draw_list(renderer, list, &camera);
        draw_foreground(screen, &game->street);
        SDL_RenderPresent(screen);
    }
    mote_draw_list_destroy(list);
    mote_renderer_destroy(renderer);
}

int main(void)
{
    SDL_Window *window;
    SDL_Renderer *screen;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &screen) != 0) {
        fprintf(stderr, "hose: %s\n", SDL_GetError());
        return 1;
    }
    SDL_SetWindowTitle(window, "Hold a mouse button to spray");
    setvbuf(stdout, NULL, _IOLBF, 0);

    struct game game = {.round = 1};
    build_street(&game.street);
    mote_library *library = mote_library_create(&(mote_library_desc){.watch = true});
    mote_library_load(library, "hose.particle");
    const bool is_ready = create_effects(&game, library);
    if (is_ready)
        play(&game, library, screen);

    for (int i = 0; i < EFFECTS; i++)
        mote_effect_destroy(game.effects[i]);
    mote_library_destroy(library);
    SDL_Quit();
    return is_ready ? 0 : 1;
}
