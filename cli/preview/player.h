/* Plays an effect against the clock, and goes to any moment of it by replaying from the start. */
#pragma once

#include "cli/preview/input_log.h"
#include "cli/render/camera_fit.h"

#define POINTER_PARAM "pointer" /* follows the mouse */

/* Start one as {.speed = 1}. It must stay where it is. */
struct player {
    struct simulation_settings settings;
    struct simulation simulation;
    mote_program *program; /* null while nothing is loaded */
    struct tape tape;
    bool is_paused;
    double speed;
    double owed;     /* steps that the clock is ahead by */
    uint64_t goal;   /* the step to be at; beyond the simulation's while it catches up */
    uint64_t length; /* of the timeline, in steps */
    size_t *counts;  /* live particles after each step that has been taken */
    size_t reached, counts_capacity;
    bool plays_by_itself;   /* it has had particles, with no signal sent */
    uint64_t last_activity; /* the latest step at which it had not finished */
    double step_seconds;    /* lately */
};

/* False if --set or --signal does not suit the program, which then plays without them. */
bool player_load(struct player *player, const struct simulation_settings *settings,
                 mote_program *program);
void player_unload(struct player *player);

/* Switches to the program's newest version. True if there was one. */
bool player_reload(struct player *player);

/* Runs a copy ahead, to see where the effect goes and to fit the timeline to it. */
struct survey player_rehearse(struct player *player);

/* Lets `elapsed` seconds pass, working for no longer than about a frame. */
void player_advance(struct player *player, double elapsed);

void player_seek(struct player *player, uint64_t step);

/* Starts afresh, with what the user has set so far. */
void player_restart(struct player *player);

/* Makes a change to the program or the tape show: by replaying up to now if paused, and otherwise
 * by restarting. */
void player_start_over(struct player *player);

/* Acts now, in place of whatever was recorded after now. */
void player_input(struct player *player, enum input_kind kind, const char *name,
                  const float *values, size_t count);

/* As an input would not show while paused, it then sets the param for the whole timeline. */
void player_set_param(struct player *player, const char *name, const float *values, size_t count);

static inline bool player_is_catching_up(const struct player *player)
{
    return player->simulation.steps < player->goal;
}

/* True while it goes over steps that it has taken before. */
static inline bool player_is_in_the_past(const struct player *player)
{
    return player->simulation.steps < player->reached;
}

/* For figures that would flicker. */
static inline double smoothed(double lately, double now)
{
    return lately > 0 ? lately + (now - lately) * 0.05 : now;
}
