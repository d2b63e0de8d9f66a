#include "playground/engine/engine.h"

#include "cli/common/heap.h"
#include "cli/common/members.h"
#include "cli/preview/player.h"
#include "playground/engine/report.h"
#include "playground/engine/script.h"
#include "playground/engine/stage.h"

#include <stdlib.h>

/* The most seconds of work that go into replaying after an edit. */
#define REPLAY_WORK 0.08
#define PAUSED_REPLAY_WORK 2.0

/* Those of `mote render`, so that a script gives the same picture. */
static const struct scene_settings settings = {.dt = 1.0 / 60, .seed = 1, .instances = 1};

static struct script script;
static struct player player = {scene_create_instances, .speed = 1};
static struct stage stage;

static mote_effect *playing_effect(void)
{
    return player.scene.count > 0 ? player.scene.effects[0] : NULL;
}

/* The log as it will be once a replay has caught up. */
static struct input_log all_inputs(void)
{
    struct input_log inputs = player.input_log;
    inputs.played = inputs.count;
    return inputs;
}

bool engine_open(bool has_float_targets)
{
    return stage_open(&stage, has_float_targets);
}

/* ---- Compiling ---- */

static void follow_block(void)
{
    const mote_preview *block = mote_library_preview(script.library, script.system);
    if (block)
        stage_follow_block(&stage, block);
    while (mote_library_next_diagnostic(script.library))
        continue; /* they have been reported */
}

static void refit_camera(enum reframing how)
{
    if (!stage.rig.is_placed)
        rig_refit(&stage.rig, player_dry_run(&player), how);
}

/* Particles that were only carried over would hide an edit to how they are born. So the effect
 * runs again to the same moment, or as near to it as it can quickly. */
static void replay(void)
{
    const double work = player.is_paused ? PAUSED_REPLAY_WORK : REPLAY_WORK;
    const double step = fmin((double)player.goal, work / fmax(player.step_seconds, 1e-5));
    player_start_over(&player);
    player_seek(&player, (uint64_t)step);
}

static void follow_edit(void)
{
    const bool had_eye = stage.shot.has_eye;
    follow_block();
    const bool has_changed = player_reload(&player);
    if (has_changed)
        replay();
    if (has_changed || had_eye)
        refit_camera(had_eye ? REFRAME_AT_ONCE : REFRAME_IF_FAR_OFF);
}

static bool replace_script(const char *system, bool is_new_script)
{
    script.is_outgoing |= is_new_script;
    struct script next = script_open(system, script.is_outgoing ? 0 : script.system_index);
    if (!next.program)
        return false;
    player_load(&player, &settings, next.program);
    script_close(&script);
    script = next;
    stage.painter.has_met_meshes = false;
    follow_block();
    engine_reset_camera();
    return true;
}

bool engine_compile(const char *system, bool is_new_script)
{
    const bool is_edit =
        !is_new_script && (!*system || (script.system && strcmp(system, script.system) == 0));
    bool is_replaced = false;
    if (is_edit && script_reload(&script))
        follow_edit();
    else
        is_replaced = replace_script(system, is_new_script);
    const struct input_log inputs = all_inputs();
    report_controls(script.program, &inputs);
    return is_replaced;
}

/* ---- Playing ---- */

bool engine_advance(double seconds)
{
    rig_glide(&stage.rig, seconds);
    player_advance(&player, seconds, orbit_eye(&stage.rig.view));
    return !player_is_catching_up(&player);
}

void engine_draw(void)
{
    stage_draw(&stage, player.scene.effects, player.scene.count);
}

bool engine_is_moving(void)
{
    return rig_is_gliding(&stage.rig) || (playing_effect() && !player.is_paused);
}

double engine_time(void)
{
    return (double)player.scene.steps * settings.dt;
}

size_t engine_count(void)
{
    return scene_count(&player.scene);
}

void engine_resize(int width, int height, bool is_coarse)
{
    stage.painter.is_supersampled = is_coarse;
    stage_resize(&stage, width, height);
}

void engine_pause(bool is_paused)
{
    player.is_paused = is_paused;
}

void engine_restart(void)
{
    player_restart(&player);
}

void engine_seek(double seconds)
{
    player_seek(&player, scene_steps_in(&settings, seconds));
}

/* ---- Controls ---- */

static float *aligned_copy(const void *values, size_t count)
{
    return memcpy(heap_allocate(count, sizeof(float)), values, count * sizeof(float));
}

void engine_set(const char *param, const void *values, size_t count)
{
    float *copy = aligned_copy(values, count);
    if (playing_effect())
        player_set_param(&player, param, copy, count);
    if (player.is_paused)
        replay();
    free(copy);
}

void engine_signal(const char *name, const void *values, size_t count)
{
    float *copy = aligned_copy(values, count);
    player_input(&player, INPUT_SIGNAL, name, copy, count);
    free(copy);
}

void engine_switch(const char *name, bool is_on)
{
    player_input(&player, INPUT_SWITCH, name, &(float){is_on}, 1);
}

void engine_unset(const char *name)
{
    const struct input_log inputs = all_inputs();
    if (!input_log_find(&inputs, INPUT_PARAM, name) && !input_log_find(&inputs, INPUT_SWITCH, name))
        return;
    input_log_erase(&player.input_log, INPUT_PARAM, name);
    input_log_erase(&player.input_log, INPUT_SWITCH, name);
    replay();
}

/* ---- The camera ---- */

void engine_turn(float yaw, float pitch)
{
    rig_turn(&stage.rig, yaw, pitch);
}

void engine_pan(float right, float up)
{
    rig_pan(&stage.rig, right, up);
}

void engine_zoom(float factor)
{
    rig_zoom(&stage.rig, factor);
}

void engine_point(float right, float up)
{
    const mote_member *pointer =
        mote_effect_find(playing_effect(), MOTE_MEMBER_PARAM, POINTER_PARAM);
    struct vec3 at = {0};
    if (pointer && member_follows_pointer(pointer) && !player.is_paused &&
        !player_is_catching_up(&player) && orbit_unproject(&stage.rig.view, right, up, &at))
        player_input(&player, INPUT_PARAM, POINTER_PARAM, (float[]){at.x, at.y, at.z},
                     pointer->values);
}

void engine_reset_camera(void)
{
    stage_reset_camera(&stage);
    refit_camera(REFRAME_AT_ONCE);
}
