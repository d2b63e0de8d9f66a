#include "cli/preview/preview.h"

#include "base/os.h"
#include "cli/common/heap.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#define NOTICE_SECONDS 2.0
#define CHARACTERS_PER_SECOND 20.0

void preview_begin(struct preview *preview, const struct view_settings *options)
{
    preview->profile.layers = &preview->layers;
    preview->player =
        (struct player){scene_start, layer_profile_observer(&preview->profile), .speed = 1};
    preview->options = options;
    preview->has_grid = true;
    preview->shows_overdraw = options->overdraw;
    rig_set_projection(&preview->viewport.rig, projection_of(options));
}

void preview_end(struct preview *preview)
{
    camera_fit_free(&preview->viewport.rig.fit);
    scenery_free(&preview->painter.scenery);
    tunings_free(&preview->tunings);
    controls_free(&preview->controls);
    player_unload(&preview->player);
    layer_profile_free(&preview->profile);
    layers_free(&preview->layers);
    project_close(&preview->project);
}

void preview_refit_camera(struct preview *preview, enum reframing how)
{
    rig_refit(&preview->viewport.rig, player_dry_run(&preview->player), how);
}

static bool shots_share_background(const struct shot *a, const struct shot *b)
{
    return a->has_background == b->has_background &&
           memcmp(&a->background, &b->background, sizeof a->background) == 0;
}

/* What the user has changed with the keys and the mouse stays, unless the shot changes it too. */
static void take_shot(struct preview *preview, struct shot shot)
{
    const struct shot *old = &preview->shot;
    if (!shots_share_camera(old, &shot))
        rig_take_shot(&preview->viewport.rig, &shot);
    if (!shots_share_background(old, &shot))
        preview->backdrop = backdrop_of(shot.has_background ? &shot.background : NULL);
    if (old->tone.is_hdr != shot.tone.is_hdr)
        preview->is_hdr = shot.tone.is_hdr;
    if (old->has_floor != shot.has_floor || old->floor != shot.floor)
        preview->has_floor = shot.has_floor;
    preview->shot = shot;
}

/* A scene that a save has broken stays as it was. */
static void take_scene(struct preview *preview, const mote_preview *block, bool is_new_system)
{
    const uint64_t key = block->scene_mesh ? block->scene_mesh->key : 0;
    const bool is_broken = block->scene && !block->scene_mesh;
    if (key != preview->scene_key && (!is_broken || is_new_system) &&
        scenery_set_mesh(&preview->painter.scenery, block->scene_mesh))
        preview->scene_key = key;
}

static void follow_block(struct preview *preview)
{
    static const mote_preview empty;
    const bool is_new_system = !preview->player.program;
    const mote_preview *block = project_read_block(&preview->project);
    if (!block && !is_new_system)
        return;
    block = block ? block : &empty;
    take_shot(preview, shot_of(preview->options, block));
    const bool takes_scene = takes_scene_from_block(preview->options);
    if (takes_scene)
        take_scene(preview, block, is_new_system);
    project_end_block(&preview->project, takes_scene);
}

bool preview_follow_scene_file(struct preview *preview)
{
    const char *path = preview->options->scene;
    const uint64_t stamp = path ? os_file_status(path).stamp : preview->scene_key;
    if (stamp == preview->scene_key)
        return false;
    preview->scene_key = stamp;
    if (scenery_load_file(&preview->painter.scenery, path))
        return true;
    preview_notify(preview, "Cannot read the scene; the terminal says why");
    return false;
}

struct shot preview_shot(const struct preview *preview)
{
    struct shot shot = shot_from_orbit(preview->shot, &preview->viewport.rig.view);
    shot.tone.is_hdr = preview->is_hdr;
    shot.has_floor = preview->has_floor;
    shot.shows_overdraw = preview->shows_overdraw;
    return shot;
}

static void list_layers(struct preview *preview)
{
    layers_update(&preview->layers, preview->project.program);
    layer_profile_reset(&preview->profile);
}

/* --mute and --solo are for the first system shown, like the inputs. */
static bool take_layer_options(struct preview *preview)
{
    const struct project *project = &preview->project;
    return strcmp(project->system, project->first_system) != 0 ||
           layers_apply_options(&preview->layers, preview->options);
}

bool preview_follow_project(struct preview *preview)
{
    const struct project *project = &preview->project;
    const bool is_loaded = project->program == preview->player.program;
    if (!is_loaded) {
        tunings_keep(&preview->tunings, &preview->player, &preview->controls, &preview->layers);
        player_unload(&preview->player);
    }
    follow_block(preview);
    preview->shows_problems = preview->shows_problems || project->has_new_problems;
    if (is_loaded)
        return true;
    preview->is_stale = false;
    preview->draw_seconds = 0;
    painter_start_afresh(&preview->painter);
    preview->reveals_system = true;
    preview->controls_scroll.offset = preview->layers_scroll.offset = 0;
    if (!project->program)
        return true;

    list_layers(preview);
    const struct scene_settings settings = project_settings(project);
    const bool is_fully_applied = player_load(&preview->player, &settings, project->program);
    const bool was_tuned = tunings_restore(&preview->tunings, project->system, &preview->player,
                                           &preview->controls, &preview->layers);
    if (was_tuned) {
        list_layers(preview);
        player_restart(&preview->player);
    }
    controls_update(&preview->controls, &preview->player);
    preview_refit_camera(preview, REFRAME_AT_ONCE);
    return (was_tuned || take_layer_options(preview)) && is_fully_applied;
}

bool preview_follow_saves(struct preview *preview)
{
    if (!project_poll(&preview->project))
        return false;
    preview->problems_scroll.offset = 0;
    preview->shows_problems = preview->shows_problems && preview->project.problems.count > 0;
    preview->is_stale = preview->player.program && preview->project.problems.errors > 0;
    preview_follow_project(preview);
    if (player_reload(&preview->player)) {
        preview->is_stale = false;
        list_layers(preview);
        controls_update(&preview->controls, &preview->player);
        preview_refit_camera(preview, REFRAME_IF_FAR_OFF);
        /* The notice of the preview's own save says more. */
        if (!preview->awaits_own_save)
            preview_notify(preview, "Reloaded");
    }
    preview->awaits_own_save = false;
    return true;
}

void preview_choose_system(struct preview *preview, size_t index)
{
    project_choose_system(&preview->project, index);
    preview->shows_problems = false;
    preview->problems_scroll.offset = 0;
    preview->player.is_paused = false;
    preview_follow_project(preview);
    rig_take_shot(&preview->viewport.rig, &preview->shot);
}

char *preview_picture_name(const struct preview *preview)
{
    const char *system = preview->project.system;
    for (unsigned number = 1;; number++) {
        char *path = heap_format("%.100s-%u.png", system ? system : "mote", number);
        for (char *at = path; at < path + strlen(path) - strlen(".png"); at++)
            *at = isalnum((unsigned char)*at) || (*at == '-' && at > path) ? *at : '_';
        if (access(path, F_OK) != 0)
            return path;
        free(path);
    }
}

void preview_notify(struct preview *preview, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(preview->notice, sizeof preview->notice, format, arguments);
    va_end(arguments);
    preview->notice_ends = os_seconds() + fmax(NOTICE_SECONDS, (double)strlen(preview->notice) /
                                                                   CHARACTERS_PER_SECOND);
}
