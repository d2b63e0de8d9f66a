/* A battle of hundreds of effects in one mote_world. It follows each save of arena.particle. Run it
 * from this folder.
 *
 * Space fires a rocket. S saves the moment, and R goes back to it. P pauses, and N skips ahead. */
#include "engine.h"
#include "scenery.h"

#include <mote_compiler.h>
#include <mote_sdl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PARTICLE_BUDGET = 4000, TICKS_A_SECOND = 60, TICKS_A_ROCKET = 26, TICKS_UNLIT = 150 };

enum system { DRONE, IMPACT, ROCKET, TORCH, SYSTEMS };
static const char *const system_names[SYSTEMS] = {"Arena/Drone", "Arena/Impact", "Arena/Rocket",
                                                  "Arena/Torch"};
static const float team_tints[2][4] = {{1, 0.6F, 0.28F, 1}, {0.3F, 0.66F, 1, 1}};

/* All that the game must save beside the world. Handles stay good through a save and a restore. */
struct state {
    unsigned tick;
    float shake;
    mote_handle drones[DRONES], torches[TORCHES];
    unsigned lighting_ticks[TORCHES]; /* when each is next lit */
};

struct game {
    mote_world *world;
    mote_program *programs[SYSTEMS];
    struct state state, saved_state;
    void *saved_world;
    size_t saved_size;
    bool is_paused;
};

static float seconds(const struct game *game)
{
    return (float)game->state.tick / TICKS_A_SECOND;
}

/* ---- Playing effects ----------------------------------------------------------------------- */

/* The world retires the effect when it is over. Over budget, it thins low priorities first. */
static mote_handle play(struct game *game, enum system system, mote_transform where, float priority)
{
    const mote_handle handle = mote_world_play(game->world, game->programs[system], &where);
    mote_world_set_priority(game->world, handle, priority);
    return handle;
}

static void fire_rocket(struct game *game, mote_transform from, float scale)
{
    const mote_handle rocket = play(game, ROCKET, from, 4 * scale);
    mote_effect_set_scale(mote_world_get(game->world, rocket), scale);
}

static void launch_drones(struct game *game)
{
    for (int i = 0; i < DRONES; i++) {
        game->state.drones[i] = play(game, DRONE, drone_at(i, 0), 100);
        mote_effect_set_tint(mote_world_get(game->world, game->state.drones[i]), team_tints[i % 2]);
    }
}

/* ---- What the effects tell the game -------------------------------------------------------- */

/* The handle tells whose bolt it was. */
static void on_hit(struct game *game, mote_handle drone, const float place[3],
                   const float normal[3])
{
    const mote_handle impact = play(game, IMPACT, pointing(place, normal), 1);
    for (int i = 0; i < DRONES; i++)
        if (game->state.drones[i] == drone)
            mote_effect_set_tint(mote_world_get(game->world, impact), team_tints[i % 2]);
}

/* A torch that is blown out burns down. If it is gone already, its null effect is refused. */
static void on_blast(struct game *game, const float place[3])
{
    game->state.shake = 1;
    for (int i = 0; i < TORCHES; i++) {
        if (distance(place, torch_at(i).position) < 3.5F) {
            mote_effect_set_emitting(mote_world_get(game->world, game->state.torches[i]), false);
            game->state.lighting_ticks[i] = game->state.tick + TICKS_UNLIT;
        }
    }
}

static void take_events(struct game *game)
{
    mote_handle sender;
    for (const mote_event *event; (event = mote_world_next_event(game->world, &sender));) {
        if (strcmp(event->name, "hit") == 0 && event->count == 6)
            on_hit(game, sender, event->arguments, event->arguments + 3);
        else if (strcmp(event->name, "blast") == 0 && event->count == 3)
            on_blast(game, event->arguments);
    }
}

/* ---- Time ---------------------------------------------------------------------------------- */

/* Ticks are all of one length, so a restored battle goes on just as the saved one did. */
static void tick(struct game *game)
{
    struct state *state = &game->state;
    for (int i = 0; i < DRONES; i++) {
        const mote_transform where = drone_at(i, seconds(game));
        mote_effect_move(mote_world_get(game->world, state->drones[i]), &where);
    }
    for (int i = 0; i < TORCHES; i++)
        if (state->tick == state->lighting_ticks[i])
            state->torches[i] = play(game, TORCH, torch_at(i), 2);
    if (state->tick % TICKS_A_ROCKET == 0)
        fire_rocket(game, launcher_at(seconds(game)), state->tick % 3 ? 0.7F : 1);

    mote_world_set_viewer(game->world, eye_at(seconds(game)).position);
    mote_world_step(game->world, 1.0F / TICKS_A_SECOND);
    take_events(game);
    state->shake *= 0.88F;
    state->tick++;
}

static void advance(struct game *game, unsigned ticks)
{
    while (ticks--)
        tick(game);
}

static void save(struct game *game)
{
    size_t size = 0;
    mote_world_save(game->world, NULL, 0, &size);
    void *bytes = malloc(size);
    if (!bytes || mote_world_save(game->world, bytes, size, &size) != MOTE_OK) {
        fputs("arena: the world could not be saved\n", stderr);
        free(bytes);
        return;
    }
    free(game->saved_world);
    game->saved_world = bytes;
    game->saved_size = size;
    game->saved_state = game->state;
}

static void restore(struct game *game)
{
    const mote_status status = mote_world_restore(game->world, game->saved_world, game->saved_size,
                                                  game->programs, SYSTEMS);
    if (status == MOTE_OK)
        game->state = game->saved_state;
    else
        fprintf(stderr, "arena: %s\n", mote_status_text(status));
}

/* ---- The program --------------------------------------------------------------------------- */

static void draw(struct game *game, struct engine *engine, mote_renderer *renderer,
                 mote_draw_list *list)
{
    const mote_camera camera = camera_at(seconds(game), game->state.shake, (float)WIDTH / HEIGHT);
    size_t effect_count, light_count, particle_count = 0, batch_count = 0;
    mote_effect *const *effects = mote_world_effects(game->world, &effect_count);

    /* The list comes first, as its lights shine on the level. */
    mote_draw_list_build(list, effects, effect_count, &camera);
    const mote_light *lights = mote_draw_list_lights(list, &light_count);
    engine_draw_level(engine, &camera, lights, light_count);
    if (mote_renderer_draw_list(renderer, list, &camera) == MOTE_ERROR_GRAPHICS)
        fprintf(stderr, "arena: %s\n", SDL_GetError());

    for (size_t i = 0; i < effect_count; i++)
        particle_count += mote_effect_count(effects[i]);
    while (mote_draw_list_batch(list, batch_count))
        batch_count++;
    char title[128];
    snprintf(title, sizeof title, "Arena, %s tick %u: %zu effects, %zu particles, %zu batches",
             game->is_paused ? "paused at" : "at", game->state.tick, effect_count, particle_count,
             batch_count);
    engine_show(engine, title);
}

static void on_key(struct game *game, SDL_Keycode key)
{
    if (key == SDLK_SPACE)
        fire_rocket(game, player_launcher_at(seconds(game)), 1.4F);
    else if (key == SDLK_s)
        save(game);
    else if (key == SDLK_r && game->saved_world)
        restore(game);
    else if (key == SDLK_p)
        game->is_paused = !game->is_paused;
    else if (key == SDLK_n)
        advance(game, TICKS_A_SECOND / 4);
}

/* False once the window is closed. */
static bool take_input(struct game *game)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT)
            return false;
        if (event.type == SDL_KEYDOWN)
            on_key(game, event.key.keysym.sym);
    }
    return true;
}

static void print_diagnostics(mote_library *library)
{
    for (const mote_diagnostic *problem; (problem = mote_library_next_diagnostic(library));)
        fputs(problem->text, stderr);
}

static void run(struct game *game, mote_library *library, struct engine *engine,
                mote_renderer *renderer)
{
    mote_draw_list *list = mote_draw_list_create(NULL);
    mote_draw_list_set_order(list, MOTE_ORDER_BY_MATERIAL);
    launch_drones(game);
    advance(game, 3 * TICKS_A_SECOND); /* so that the first picture is a busy one */
    while (take_input(game)) {
        if (mote_library_poll(library))
            print_diagnostics(library);
        const unsigned ticks = engine_ticks_due(engine, TICKS_A_SECOND);
        advance(game, game->is_paused ? 0 : ticks);
        draw(game, engine, renderer, list);
        if (game->is_paused)
            engine_wait_for_input();
    }
    mote_draw_list_destroy(list);
}

static bool compile(struct game *game, mote_library *library)
{
    bool has_all = true;
    mote_library_load(library, "arena.particle");
    for (int i = 0; i < SYSTEMS; i++) {
        game->programs[i] = mote_library_program(library, system_names[i]);
        has_all = has_all && game->programs[i];
    }
    print_diagnostics(library);
    return has_all;
}

/* The effects collide with the very triangles that the engine draws, and share one copy. */
static mote_world *create_world(const mote_mesh *stonework)
{
    mote_world *world = mote_world_create(&(mote_world_desc){.particle_budget = PARTICLE_BUDGET});
    mote_level *level = mote_level_create(stonework, NULL);
    mote_world_set_level(world, level);
    mote_level_destroy(level);
    return world;
}

int main(void)
{
    const mote_mesh stonework = build_stonework();
    struct engine engine;
    mote_renderer *renderer = NULL;
    if (engine_start(&engine, &stonework))
        renderer = mote_renderer_create_gl(&(mote_renderer_desc){.resets_gl_state = true});
    if (!renderer) {
        fprintf(stderr, "arena: %s\n", SDL_GetError());
        return 1;
    }
    mote_renderer_set_conventions(renderer, &(mote_conventions){.colours = MOTE_COLOURS_LINEAR});

    mote_library *library = mote_library_create(&(mote_library_desc){.watch = true});
    struct game game = {.world = create_world(&stonework)};
    const bool is_ready = game.world && compile(&game, library);
    if (is_ready)
        run(&game, library, &engine, renderer);

    free(game.saved_world);
    mote_world_destroy(game.world);
    mote_library_destroy(library);
    mote_renderer_destroy(renderer);
    SDL_Quit();
    return is_ready ? 0 : 1;
}
