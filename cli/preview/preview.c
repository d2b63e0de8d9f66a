#include "cli/preview/preview.h"

#include "cli/common/progress.h"

#include <stdarg.h>

#define NOTICE_SECONDS 2.0

void workbench_rehearse(struct workbench *bench, enum reframing how)
{
    survey_free(&bench->stage.seen);
    bench->stage.seen = player_rehearse(&bench->player);
    stage_reframe(&bench->stage, how);
}

bool workbench_follow_catalogue(struct workbench *bench)
{
    const struct catalogue *catalogue = &bench->catalogue;
    bench->shows_problems = bench->shows_problems || catalogue->has_news;
    if (catalogue->program == bench->player.program)
        return true;
    controls_free(&bench->controls);
    player_unload(&bench->player);
    bench->is_stale = false;
    bench->draw_seconds = 0;
    bench->reveals_system = true;
    bench->controls_scroll.offset = 0;
    if (!catalogue->program)
        return true;

    const struct simulation_settings settings = catalogue_settings(catalogue);
    const bool is_as_asked = player_load(&bench->player, &settings, catalogue->program);
    controls_update(&bench->controls, &bench->player);
    workbench_rehearse(bench, REFRAME_AT_ONCE);
    return is_as_asked;
}

void workbench_choose_system(struct workbench *bench, size_t place)
{
    catalogue_choose(&bench->catalogue, place);
    bench->shows_problems = false;
    bench->problems_scroll.offset = 0;
    bench->stage.is_steered = false;
    bench->player.is_paused = false;
    workbench_follow_catalogue(bench);
}

void workbench_notify(struct workbench *bench, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(bench->notice, sizeof bench->notice, format, arguments);
    va_end(arguments);
    bench->notice_ends = seconds_now() + NOTICE_SECONDS;
}
