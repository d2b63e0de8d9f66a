#include "cli/preview/player.h"

#include "base/os.h"
#include "base/os_thread.h"
#include "cli/common/heap.h"
#include "cli/preview/dry_run.h"

/* In the effect's seconds. */
#define REST_BEFORE_REPLAY 0.5
#define DRY_RUN_LENGTH 10.0

/* In real seconds. */
#define WORK_PER_FRAME 0.02
#define LONGEST_FRAME 0.1
#define LONGEST_RELOAD 10.0

static uint64_t steps_in(const struct player *player, double seconds)
{
    const uint64_t steps = scene_steps_in(&player->settings, seconds);
    return steps > 0 ? steps : 1;
}

/* Creates new effects, since mote_effect_restart would keep what the input log has set. */
static bool start(struct player *player, struct scene *scene)
{
    scene->settings = &player->settings;
    scene_stop(scene);
    if (player->start_scene(scene, player->program))
        return true;
    scene_stop(scene);
    return false;
}

static void tell_observer(const struct player *player, enum player_event event)
{
    if (player->observer.tell && player->scene.count > 0)
        player->observer.tell(player->observer.context, event, &player->scene);
}

static void diverge(struct player *player)
{
    checkpoint_free(&player->loop_start);
    player->has_diverged = true;
}

static bool rewind_to_start(struct player *player)
{
    const bool is_fully_applied = start(player, &player->scene);
    if (!is_fully_applied) {
        /* An edit has taken away something that the command line names. */
        drop_inputs(&player->settings);
        start(player, &player->scene);
    }
    player->steps_owed = 0;
    player->last_activity = 0;
    player->has_diverged = false;
    player->input_log.played = 0;
    scene_play(&player->scene, &player->input_log);
    tell_observer(player, PLAYER_STARTED);
    return is_fully_applied;
}

bool player_load(struct player *player, const struct scene_settings *settings,
                 mote_program *program)
{
    player_unload(player);
    player->settings = *settings;
    struct words *own = &player->settings.assignments;
    own->items = (const char **)heap_allocate(own->count, sizeof *own->items);
    for (size_t i = 0; i < own->count; i++)
        own->items[i] = settings->assignments.items[i];
    player->program = program;
    player->sentinel = mote_effect_create(program, NULL);
    player->length = steps_in(player, DRY_RUN_LENGTH);
    return rewind_to_start(player);
}

void player_unload(struct player *player)
{
    scene_stop(&player->scene);
    mote_effect_destroy(player->sentinel);
    input_log_free(&player->input_log);
    checkpoint_free(&player->loop_start);
    free((void *)player->settings.assignments.items);
    free(player->counts);
    *player =
        (struct player){player->start_scene, player->observer, .scene.device = player->scene.device,
                        .is_paused = player->is_paused, .speed = player->speed};
}

void player_move_to(struct player *player, mote_device *device)
{
    player->scene.device = device;
    player_replay(player);
}

/* A step of no length, which only takes up an edit. True if it did. */
static bool follow_edit(mote_effect *effect)
{
    const double reloads = mote_effect_statistic(effect, MOTE_STATISTIC_RELOADS);
    mote_effect_step(effect, 0);
    return mote_effect_statistic(effect, MOTE_STATISTIC_RELOADS) != reloads;
}

/* On a GPU, an effect keeps its old version until the new shaders have linked. */
static bool await_edit(const struct scene *scene)
{
    const double deadline = os_seconds() + LONGEST_RELOAD;
    for (size_t i = 0; i < scene->count; i++) {
        while (!follow_edit(scene->effects[i])) {
            if (!scene->device || os_seconds() > deadline)
                return false;
            os_sleep(1);
        }
    }
    return true;
}

bool player_reload(struct player *player)
{
    if (player->scene.count == 0 || !follow_edit(player->sentinel))
        return false;
    diverge(player);
    /* While paused the edit would not show, so replay to the same moment with the new script. */
    if (player->is_paused || !await_edit(&player->scene))
        rewind_to_start(player);
    player->furthest_step = player->scene.steps;
    return true;
}

static void fit_timeline(struct player *player)
{
    while (player->length < player->goal || player->length < player->furthest_step ||
           player->length < player->loop.end)
        player->length *= 2;
}

struct camera_fit player_dry_run(struct player *player)
{
    struct camera_fit fit = {0};
    struct scene trial = {0};
    if (!player->program || !start(player, &trial))
        return fit;
    struct input_log settings = input_log_summary(&player->input_log);
    scene_play(&trial, &settings);
    input_log_free(&settings);

    player->length = steps_in(player, DRY_RUN_LENGTH);
    if (dry_run(&trial, player->length, &fit))
        player->length = trial.steps + steps_in(player, REST_BEFORE_REPLAY);
    fit_timeline(player);
    scene_stop(&trial);
    return fit;
}

static void keep_start_of_loop(struct player *player)
{
    if (player_is_looping(player) && player->scene.steps == player->loop.start &&
        !player->has_diverged &&
        checkpoint_take(&player->loop_start, &player->scene, &player->input_log))
        tell_observer(player, PLAYER_TOOK_CHECKPOINT);
}

static void go_to_start_of_loop(struct player *player)
{
    player->goal = player->loop.start;
    if (checkpoint_restore(&player->loop_start, &player->scene, &player->input_log))
        tell_observer(player, PLAYER_RESTORED_CHECKPOINT);
    else
        rewind_to_start(player);
}

static bool take_step(struct player *player)
{
    struct scene *scene = &player->scene;
    const bool was_finished = scene_has_finished(scene);
    const double began = os_seconds();
    /* Waiting keeps the counts and the timing true, and lets no work pile up on the GPU. */
    const bool is_ok = scene_step(scene) && scene_wait(scene);
    player->step_seconds = smoothed(player->step_seconds, os_seconds() - began);

    const size_t count = scene_count(scene);
    HEAP_RESERVE(player->counts, player->counts_capacity, scene->steps + 1);
    player->counts[scene->steps] = count;
    if (scene->steps > player->furthest_step)
        player->furthest_step = scene->steps;
    if (!was_finished || count > 0)
        player->last_activity = scene->steps;
    if (count > 0 && !player->replays)
        player->replays = !input_log_find(&player->input_log, INPUT_SIGNAL, NULL);
    scene_play(scene, &player->input_log);
    tell_observer(player, PLAYER_STEPPED);
    keep_start_of_loop(player);
    return is_ok;
}

static uint64_t steps_due(struct player *player, double elapsed)
{
    player->steps_owed += fmin(elapsed, LONGEST_FRAME) * player->speed / player->settings.dt;
    /* Take one step if 0.5 to 2 are owed, or frames one step long would take none, then two. */
    const double steps =
        player->steps_owed >= 2 ? floor(fmin(player->steps_owed, 1e6)) : player->steps_owed >= 0.5;
    player->steps_owed -= steps;
    return (uint64_t)steps;
}

static bool is_due_for_replay(const struct player *player)
{
    return player->replays && !player_is_looping(player) &&
           player->scene.steps >= player->last_activity + steps_in(player, REST_BEFORE_REPLAY);
}

void player_advance(struct player *player, double elapsed, struct vec3 eye)
{
    if (player->scene.count == 0)
        return;
    const float viewer[] = {eye.x, eye.y, eye.z};
    const bool is_looping = player_is_looping(player) && !player->is_paused;
    if (is_looping && (player->goal < player->loop.start || player->goal >= player->loop.end))
        go_to_start_of_loop(player);
    const bool is_playing = !player->is_paused && !player_is_catching_up(player);
    if (is_playing)
        player->goal += steps_due(player, elapsed);
    if (is_looping && player->goal > player->loop.end)
        player->goal = player->loop.end;
    const double deadline = os_seconds() + WORK_PER_FRAME;
    while (player_is_catching_up(player) && os_seconds() < deadline) {
        scene_set_eye(&player->scene, viewer);
        if (!take_step(player)) {
            player->is_paused = true;
            player->goal = player->scene.steps;
        }
        if (is_playing && is_due_for_replay(player))
            player_restart(player);
    }
    scene_set_eye(&player->scene, viewer); /* for pixel code, even while paused */
    /* An effect too heavy for the clock plays slowly, and does not fall ever further behind. */
    if (is_playing)
        player->goal = player->scene.steps;
    fit_timeline(player);
}

void player_seek(struct player *player, uint64_t step)
{
    if (!player->program)
        return;
    player->goal = step;
    if (step < player->scene.steps)
        rewind_to_start(player);
}

void player_replay(struct player *player)
{
    if (player->program)
        rewind_to_start(player);
}

void player_set_loop(struct player *player, struct step_range range)
{
    if (range.start != player->loop.start)
        checkpoint_free(&player->loop_start);
    player->loop = range;
    player->wants_loop = player_has_range(player);
}

void player_restart(struct player *player)
{
    if (!player->program)
        return;
    const struct input_log summary = input_log_summary(&player->input_log);
    input_log_free(&player->input_log);
    player->input_log = summary;
    player->goal = 0;
    player->furthest_step = 0;
    player->replays = false;
    checkpoint_free(&player->loop_start);
    rewind_to_start(player);
}

void player_start_over(struct player *player)
{
    if (!player->is_paused && !player_is_looping(player)) {
        player_restart(player);
        return;
    }
    checkpoint_free(&player->loop_start);
    player->furthest_step = 0;
    rewind_to_start(player);
}

void player_input(struct player *player, enum input_kind kind, const char *name,
                  const float *values, size_t count)
{
    player->goal = player->scene.steps;
    player->furthest_step = player->scene.steps;
    if (player->goal <= player->loop.start)
        checkpoint_free(&player->loop_start);
    input_log_record(&player->input_log, player->goal, kind, name, values, count);
    scene_play(&player->scene, &player->input_log);
}

static void set_throughout(struct player *player, enum input_kind kind, const char *name,
                           const float *values, size_t count)
{
    input_log_erase(&player->input_log, kind, name);
    input_log_prepend(&player->input_log, kind, name, values, count);
    if (player->is_paused) {
        player_start_over(player);
        return;
    }
    /* A replay at each move of a slider would hold the loop up, so that waits for its next turn. */
    input_apply(&player->input_log.inputs[0], player->scene.effects, player->scene.count);
    diverge(player);
}

void player_set_param(struct player *player, const char *name, const float *values, size_t count)
{
    (player->is_paused || player_is_looping(player) ? set_throughout : player_input)(
        player, INPUT_PARAM, name, values, count);
}

void player_set_switch(struct player *player, const char *name, bool is_on)
{
    (player_is_looping(player) ? set_throughout : player_input)(player, INPUT_SWITCH, name,
                                                                &(float){is_on}, 1);
}

bool player_drop_option(struct player *player, const char *name)
{
    struct words *assignments = &player->settings.assignments;
    const size_t count = assignments->count, length = strlen(name);
    assignments->count = 0;
    for (size_t i = 0; i < count; i++)
        if (strncmp(assignments->items[i], name, length) != 0 ||
            assignments->items[i][length] != '=')
            assignments->items[assignments->count++] = assignments->items[i];
    return assignments->count < count;
}

void player_unset(struct player *player, enum input_kind kind, const char *name, bool also_options)
{
    const bool was_assigned = also_options && player_drop_option(player, name);
    if (!was_assigned && !input_log_last(&player->input_log, kind, name))
        return;
    input_log_erase(&player->input_log, kind, name);
    player_start_over(player);
}
