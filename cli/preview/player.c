#include "cli/preview/player.h"

#include "cli/common/array.h"
#include "cli/common/inputs.h"
#include "cli/common/progress.h"

#include <time.h>

/* In the effect's seconds. */
#define REST_BEFORE_REPLAY 0.5
#define REHEARSAL_LENGTH 10.0

/* In real seconds. */
#define WORK_IN_A_FRAME 0.02
#define WORK_IN_A_REHEARSAL 0.5
#define LONGEST_FRAME 0.1

static uint64_t steps_in(const struct player *player, double seconds)
{
    const uint64_t steps = simulation_steps_in(&player->settings, seconds);
    return steps > 0 ? steps : 1;
}

/* New effects, since a restart would keep what the tape has set. */
static bool start(struct player *player, struct simulation *simulation)
{
    simulation->settings = &player->settings;
    simulation_stop(simulation);
    if (simulation_start(simulation, player->program))
        return true;
    simulation_stop(simulation);
    return false;
}

static bool rewind_to_start(struct player *player)
{
    const bool is_as_asked = start(player, &player->simulation);
    if (!is_as_asked) {
        /* An edit has taken away something that the command line names. */
        player->settings.assignments.count = 0;
        player->settings.signals.count = 0;
        start(player, &player->simulation);
    }
    player->owed = 0;
    player->last_activity = 0;
    player->tape.played = 0;
    tape_play(&player->tape, &player->simulation);
    return is_as_asked;
}

bool player_load(struct player *player, const struct simulation_settings *settings,
                 mote_program *program)
{
    player_unload(player);
    player->settings = *settings;
    player->program = program;
    player->length = steps_in(player, REHEARSAL_LENGTH);
    return rewind_to_start(player);
}

void player_unload(struct player *player)
{
    simulation_stop(&player->simulation);
    tape_free(&player->tape);
    free(player->counts);
    *player = (struct player){.is_paused = player->is_paused, .speed = player->speed};
}

bool player_reload(struct player *player)
{
    if (player->simulation.count == 0)
        return false;
    mote_effect *const *effects = player->simulation.effects;
    const double reloads = mote_effect_statistic(effects[0], MOTE_STATISTIC_RELOADS);
    mote_effect_step_many(effects, player->simulation.count, 0, NULL);
    if (mote_effect_statistic(effects[0], MOTE_STATISTIC_RELOADS) == reloads)
        return false;
    /* A still picture would not change, so show the same moment as the new script makes it. */
    if (player->is_paused)
        rewind_to_start(player);
    player->reached = player->simulation.steps;
    return true;
}

static bool has_finished(const struct simulation *simulation)
{
    for (size_t i = 0; i < simulation->settings->signals.count; i++)
        if (simulation_steps_in(simulation->settings, simulation->signals[i].time) >=
            simulation->steps)
            return false;
    for (size_t i = 0; i < simulation->count; i++)
        if (!mote_effect_finished(simulation->effects[i]))
            return false;
    return true;
}

/* Looks often at first, so as not to miss a flash. */
static void watch(struct simulation *trial, uint64_t steps, struct survey *seen)
{
    /* By the processor's time, so that a busy machine frames it no worse. */
    const clock_t deadline = clock() + (clock_t)(WORK_IN_A_REHEARSAL * CLOCKS_PER_SEC);
    for (uint64_t last_glimpse = 0, i = 1; i <= steps && simulation_step(trial); i++) {
        const bool is_late = clock() > deadline;
        if (i - last_glimpse > i / 8 || is_late) {
            survey_glimpse(seen, trial->effects, trial->count, (float)(i - last_glimpse));
            last_glimpse = i;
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
    while (player->length < player->goal || player->length < player->reached)
        player->length *= 2;
}

struct survey player_rehearse(struct player *player)
{
    struct survey seen = {0};
    struct simulation trial = {0};
    if (!player->program || !start(player, &trial))
        return seen;
    struct tape settings = tape_summary(&player->tape);
    tape_play(&settings, &trial);
    tape_free(&settings);

    player->length = steps_in(player, REHEARSAL_LENGTH);
    watch(&trial, player->length, &seen);
    if (seen.count == 0) {
        send_every_signal(trial.effects[0]);
        watch(&trial, player->length, &seen);
    } else if (has_finished(&trial)) {
        player->length = trial.steps + steps_in(player, REST_BEFORE_REPLAY);
    }
    fit_timeline(player);
    simulation_stop(&trial);
    return seen;
}

static bool take_step(struct player *player)
{
    struct simulation *simulation = &player->simulation;
    const bool was_finished = has_finished(simulation);
    const double began = seconds_now();
    const bool is_fine = simulation_step(simulation);
    player->step_seconds = smoothed(player->step_seconds, seconds_now() - began);

    const size_t count = simulation_count(simulation);
    ARRAY_RESERVE(player->counts, player->counts_capacity, simulation->steps + 1);
    player->counts[simulation->steps] = count;
    if (simulation->steps > player->reached)
        player->reached = simulation->steps;
    if (!was_finished || count > 0)
        player->last_activity = simulation->steps;
    if (count > 0 && !player->plays_by_itself)
        player->plays_by_itself = !tape_find(&player->tape, INPUT_SIGNAL, NULL);
    tape_play(&player->tape, simulation);
    return is_fine;
}

static uint64_t steps_due(struct player *player, double elapsed)
{
    player->owed += fmin(elapsed, LONGEST_FRAME) * player->speed / player->settings.dt;
    /* One step serves for a wide band, or frames of about one step would take none, then two. */
    const double steps = player->owed >= 2 ? floor(fmin(player->owed, 1e6)) : player->owed >= 0.5;
    player->owed -= steps;
    return (uint64_t)steps;
}

static bool is_due_for_replay(const struct player *player)
{
    return player->plays_by_itself &&
           player->simulation.steps >= player->last_activity + steps_in(player, REST_BEFORE_REPLAY);
}

void player_advance(struct player *player, double elapsed)
{
    if (player->simulation.count == 0)
        return;
    const bool is_playing = !player->is_paused && !player_is_catching_up(player);
    if (is_playing)
        player->goal += steps_due(player, elapsed);
    const double deadline = seconds_now() + WORK_IN_A_FRAME;
    while (player_is_catching_up(player) && seconds_now() < deadline) {
        if (!take_step(player)) {
            player->is_paused = true;
            player->goal = player->simulation.steps;
        }
        if (is_playing && is_due_for_replay(player))
            player_restart(player);
    }
    /* An effect too heavy for the clock plays slowly, and does not fall ever further behind. */
    if (is_playing)
        player->goal = player->simulation.steps;
    fit_timeline(player);
}

void player_seek(struct player *player, uint64_t step)
{
    if (!player->program)
        return;
    player->goal = step;
    if (step < player->simulation.steps)
        rewind_to_start(player);
}

void player_restart(struct player *player)
{
    if (!player->program)
        return;
    const struct tape summary = tape_summary(&player->tape);
    tape_free(&player->tape);
    player->tape = summary;
    player->goal = 0;
    player->reached = 0;
    player->plays_by_itself = false;
    rewind_to_start(player);
}

void player_start_over(struct player *player)
{
    if (!player->is_paused) {
        player_restart(player);
        return;
    }
    player->reached = 0;
    rewind_to_start(player);
}

void player_input(struct player *player, enum input_kind kind, const char *name,
                  const float *values, size_t count)
{
    player->goal = player->simulation.steps;
    player->reached = player->simulation.steps;
    tape_record(&player->tape, player->goal, kind, name, values, count);
    tape_play(&player->tape, &player->simulation);
}

void player_set_param(struct player *player, const char *name, const float *values, size_t count)
{
    if (!player->is_paused) {
        player_input(player, INPUT_PARAM, name, values, count);
        return;
    }
    tape_erase(&player->tape, INPUT_PARAM, name);
    tape_prepend(&player->tape, INPUT_PARAM, name, values, count);
    player_start_over(player);
}
