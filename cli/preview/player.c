#include "cli/preview/player.h"

#include "base/os.h"
#include "cli/common/heap.h"

#include <time.h>

/* In the effect's seconds. */
#define REST_BEFORE_REPLAY 0.5
#define DRY_RUN_LENGTH 10.0

/* In real seconds. */
#define WORK_PER_FRAME 0.02
#define WORK_PER_DRY_RUN 0.5
#define LONGEST_FRAME 0.1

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

static bool rewind_to_start(struct player *player)
{
    const bool is_fully_applied = start(player, &player->scene);
    if (!is_fully_applied) {
        /* An edit has taken away something that the command line names. */
        player->settings.assignments.count = 0;
        player->settings.signals.count = 0;
        start(player, &player->scene);
    }
    player->steps_owed = 0;
    player->last_activity = 0;
    player->input_log.played = 0;
    input_log_play(&player->input_log, &player->scene);
    return is_fully_applied;
}

bool player_load(struct player *player, const struct scene_settings *settings,
                 mote_program *program)
{
    player_unload(player);
    player->settings = *settings;
    player->program = program;
    player->length = steps_in(player, DRY_RUN_LENGTH);
    return rewind_to_start(player);
}

void player_unload(struct player *player)
{
    scene_stop(&player->scene);
    input_log_free(&player->input_log);
    free(player->counts);
    *player = (struct player){player->start_scene, .scene.device = player->scene.device,
                              .is_paused = player->is_paused, .speed = player->speed};
}

void player_move_to(struct player *player, mote_device *device)
{
    player->scene.device = device;
    if (player->program)
        rewind_to_start(player);
}

bool player_reload(struct player *player)
{
    if (player->scene.count == 0)
        return false;
    mote_effect *const *effects = player->scene.effects;
    const double reloads = mote_effect_statistic(effects[0], MOTE_STATISTIC_RELOADS);
    mote_effect_step_many(effects, player->scene.count, 0, NULL);
    if (mote_effect_statistic(effects[0], MOTE_STATISTIC_RELOADS) == reloads)
        return false;
    /* While paused the edit would not show, so replay to the same moment with the new script. */
    if (player->is_paused)
        rewind_to_start(player);
    player->furthest_step = player->scene.steps;
    return true;
}

static bool has_finished(const struct scene *scene)
{
    for (size_t i = 0; i < scene->settings->signals.count; i++)
        if (scene_steps_in(scene->settings, scene->signals[i].time) >= scene->steps)
            return false;
    for (size_t i = 0; i < scene->count; i++)
        if (!mote_effect_finished(scene->effects[i]))
            return false;
    return true;
}

/* Samples often at first, so as not to miss a flash, and then ever more rarely. */
static void sample_steps(struct scene *trial, uint64_t steps, struct camera_fit *fit)
{
    /* CPU time, so that a busy machine fits the camera no worse. */
    const clock_t deadline = clock() + (clock_t)(WORK_PER_DRY_RUN * CLOCKS_PER_SEC);
    for (uint64_t last_sample = 0, i = 1; i <= steps && scene_step(trial); i++) {
        const bool is_late = clock() > deadline;
        if (i - last_sample > i / 8 || is_late) {
            camera_fit_sample(fit, trial->effects, trial->count, (float)(i - last_sample));
            last_sample = i;
        }
        if (is_late || has_finished(trial))
            return;
    }
}

static void send_every_signal(mote_effect *effect)
{
    const mote_member *member = NULL;
    for (size_t i = 0; (member = mote_effect_member(effect, i)); i++) {
        float *zeros = heap_allocate(member->values, sizeof *zeros);
        if (member->kind == MOTE_MEMBER_SIGNAL)
            mote_effect_signal(effect, member->name, zeros, member->values);
        free(zeros);
    }
}

static void fit_timeline(struct player *player)
{
    while (player->length < player->goal || player->length < player->furthest_step)
        player->length *= 2;
}

struct camera_fit player_dry_run(struct player *player)
{
    struct camera_fit fit = {0};
    struct scene trial = {0};
    if (!player->program || !start(player, &trial))
        return fit;
    struct input_log settings = input_log_summary(&player->input_log);
    input_log_play(&settings, &trial);
    input_log_free(&settings);

    player->length = steps_in(player, DRY_RUN_LENGTH);
    sample_steps(&trial, player->length, &fit);
    if (fit.count == 0) {
        send_every_signal(trial.effects[0]);
        sample_steps(&trial, player->length, &fit);
    } else if (has_finished(&trial)) {
        player->length = trial.steps + steps_in(player, REST_BEFORE_REPLAY);
    }
    fit_timeline(player);
    scene_stop(&trial);
    return fit;
}

static bool take_step(struct player *player)
{
    struct scene *scene = &player->scene;
    const bool was_finished = has_finished(scene);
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
    input_log_play(&player->input_log, scene);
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
    return player->replays &&
           player->scene.steps >= player->last_activity + steps_in(player, REST_BEFORE_REPLAY);
}

void player_advance(struct player *player, double elapsed, struct vec3 eye)
{
    if (player->scene.count == 0)
        return;
    const float viewer[] = {eye.x, eye.y, eye.z};
    const bool is_playing = !player->is_paused && !player_is_catching_up(player);
    if (is_playing)
        player->goal += steps_due(player, elapsed);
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
    rewind_to_start(player);
}

void player_start_over(struct player *player)
{
    if (!player->is_paused) {
        player_restart(player);
        return;
    }
    player->furthest_step = 0;
    rewind_to_start(player);
}

void player_input(struct player *player, enum input_kind kind, const char *name,
                  const float *values, size_t count)
{
    player->goal = player->scene.steps;
    player->furthest_step = player->scene.steps;
    input_log_record(&player->input_log, player->goal, kind, name, values, count);
    input_log_play(&player->input_log, &player->scene);
}

void player_set_param(struct player *player, const char *name, const float *values, size_t count)
{
    if (!player->is_paused) {
        player_input(player, INPUT_PARAM, name, values, count);
        return;
    }
    input_log_erase(&player->input_log, INPUT_PARAM, name);
    input_log_prepend(&player->input_log, INPUT_PARAM, name, values, count);
    player_start_over(player);
}
