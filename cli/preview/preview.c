#include "cli/preview/preview.h"

#include "base/os.h"

#include <stdarg.h>

#define NOTICE_SECONDS 2.0

void preview_refit_camera(struct preview *preview, enum reframing how)
{
    camera_fit_free(&preview->viewport.fit);
    preview->viewport.fit = player_dry_run(&preview->player);
    viewport_reframe(&preview->viewport, how);
}

bool preview_follow_project(struct preview *preview)
{
    const struct project *project = &preview->project;
    preview->shows_problems = preview->shows_problems || project->has_new_problems;
    if (project->program == preview->player.program)
        return true;
    controls_free(&preview->controls);
    player_unload(&preview->player);
    preview->is_stale = false;
    preview->draw_seconds = 0;
    preview->reveals_system = true;
    preview->controls_scroll.offset = 0;
    if (!project->program)
        return true;

    const struct scene_settings settings = project_settings(project);
    const bool is_fully_applied = player_load(&preview->player, &settings, project->program);
    controls_update(&preview->controls, &preview->player);
    preview_refit_camera(preview, REFRAME_AT_ONCE);
    return is_fully_applied;
}

void preview_choose_system(struct preview *preview, size_t index)
{
    project_choose_system(&preview->project, index);
    preview->shows_problems = false;
    preview->problems_scroll.offset = 0;
    preview->viewport.is_user_placed = false;
    preview->player.is_paused = false;
    preview_follow_project(preview);
}

void preview_notify(struct preview *preview, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(preview->notice, sizeof preview->notice, format, arguments);
    va_end(arguments);
    preview->notice_ends = os_seconds() + NOTICE_SECONDS;
}
