/* Plays an effect against the clock, and goes to any moment of it by replaying from the start. */
#pragma once

#include "cli/preview/checkpoint.h"
#include "cli/render/camera_fit.h"

/* From the moment after `start` steps to that after `end`. It is empty unless `end` is later. */
struct step_range {
    uint64_t start, end;
};

enum player_event {
    PLAYER_STARTED, /* new effects are at step 0 */
    PLAYER_STEPPED,
    PLAYER_TOOK_CHECKPOINT,
    PLAYER_RESTORED_CHECKPOINT
};

struct player_observer {
    void (*tell)(void *context, enum player_event event, const struct scene *scene); /* or null */
    void *context;
};

/* Initialise `start_scene` and `speed`. Must not be moved, as its scene points to its settings. */
struct player {
    bool (*start_scene)(struct scene *scene, mote_program *program); /* such as scene_start */
    struct player_observer observer;
    struct scene_settings settings; /* it owns its list of assignments */
    struct scene scene;
    mote_program *program; /* null while nothing is loaded */
    mote_effect *sentinel; /* never played; being on the CPU, it learns of an edit at once */
    struct input_log input_log;
    bool is_paused;
    double speed;
    double steps_owed; /* how far the clock is ahead of the scene */
    uint64_t goal;     /* the step to be at; ahead of the scene's while that catches up */
    uint64_t length;   /* of the timeline, in steps */
    size_t *counts;    /* live particles after each step that has been taken */
    size_t furthest_step, counts_capacity;
    bool replays;           /* loop at the end: there were particles before any signal */
    uint64_t last_activity; /* the latest step at which the effect had not finished */
    double step_seconds;    /* a moving average */

    struct step_range loop;
    bool wants_loop;
    struct checkpoint loop_start;
    bool has_diverged; /* the scene is not what a replay would give, as after a reload in flight */
};

/* False if the command line's inputs do not suit the program, which then plays without them. */
bool player_load(struct player *player, const struct scene_settings *settings,
                 mote_program *program);
void player_unload(struct player *player);

/* Plays on the device from now on. Unload the player before the device's context goes. */
void player_move_to(struct player *player, mote_device *device);

/* Switches to the program's newest version. True if there was one. */
bool player_reload(struct player *player);

/* Runs a copy of the scene ahead, to see where the effect goes and to fit the timeline to it.
 * The copy knows no eye, so that the camera does not chase an effect that follows it. It runs on
 * the CPU, where its particles can be read. */
struct camera_fit player_dry_run(struct player *player);

/* Lets `elapsed` seconds pass before that eye, working for no longer than about a frame. */
void player_advance(struct player *player, double elapsed, struct vec3 eye);

void player_seek(struct player *player, uint64_t step);

/* Simulates this moment again from the start, with the script and the eye as they now are. */
void player_replay(struct player *player);

/* Sets the range, and loops over it unless it is empty. */
void player_set_loop(struct player *player, struct step_range range);

/* Starts afresh, with the last value that the user gave each control, wherever on the timeline. */
void player_restart(struct player *player);

/* Makes a change to the program or the input log show: by replaying to this step if paused or
 * looping, and otherwise by restarting. */
void player_start_over(struct player *player);

/* Applies and records an input at this step; see input_log_record. */
void player_input(struct player *player, enum input_kind kind, const char *name,
                  const float *values, size_t count);

/* A recorded change would not show while paused, and would be undone by each turn of a loop. So a
 * param is then set for the whole timeline, and in a loop so is a switch. */
void player_set_param(struct player *player, const char *name, const float *values, size_t count);
void player_set_switch(struct player *player, const char *name, bool is_on);

/* Has later starts leave out what --set gave a param or a switch. True if it gave anything. */
bool player_drop_option(struct player *player, const char *name);

/* Takes back what the user gave a param or a switch, and with `also_options` what --set did. */
void player_unset(struct player *player, enum input_kind kind, const char *name, bool also_options);

static inline bool player_has_range(const struct player *player)
{
    return player->loop.start < player->loop.end;
}

static inline bool player_is_looping(const struct player *player)
{
    return player->wants_loop && player_has_range(player);
}

static inline bool player_is_catching_up(const struct player *player)
{
    return player->scene.steps < player->goal;
}

/* True while replaying steps that have been taken before. */
static inline bool player_is_in_the_past(const struct player *player)
{
    return player->scene.steps < player->furthest_step;
}

/* A moving average, for timings that would flicker. */
static inline double smoothed(double average, double now)
{
    return average > 0 ? average + (now - average) * 0.05 : now;
}
