#include "cli/preview/sidebar.h"

#include "cli/preview/user_actions.h"

#include <string.h>

enum { SYSTEM_HEIGHT = 24, STATISTICS_HEIGHT = 96 };

static void reveal(struct scroll *scroll, size_t index, float height)
{
    const float top = (float)index * SYSTEM_HEIGHT;
    scroll->offset =
        clamp(scroll->offset, top + 1.5F * SYSTEM_HEIGHT - height, top - 0.5F * SYSTEM_HEIGHT);
}

/* The list takes up to a third of the panel. */
static void draw_systems(struct preview *preview, SDL_FRect *area)
{
    struct ui *ui = &preview->ui;
    const struct project *project = &preview->project;
    const size_t count = project_system_count(project);
    SDL_FRect heading = inset(cut_top(area, ROW_HEIGHT + GAP), MARGIN, 0);
    ui_heading(ui, &heading, "SYSTEMS");

    struct scroll *scroll = &preview->systems_scroll;
    scroll->height = (float)count * SYSTEM_HEIGHT;
    const float room = fmaxf(area->h / 3, 2 * SYSTEM_HEIGHT);
    const SDL_FRect list = cut_top(area, fminf(scroll->height, room));
    if (preview->reveals_system)
        reveal(scroll, project->system_index, list.h);
    preview->reveals_system = false;

    SDL_FRect rows = ui_scroll_begin(ui, scroll, list);
    for (size_t i = 0; i < count; i++) {
        const char *name = mote_library_system(project->library, i);
        const SDL_FRect row = cut_top(&rows, SYSTEM_HEIGHT);
        const bool was_clicked = ui_invisible_button(ui, row);
        if (project->system && strcmp(name, project->system) == 0)
            ui_fill(ui, row, ROUNDING, COLOUR_SELECTED);
        ui_text(ui, inset(row, 8, 0), name, STYLE(TEXT, TEXT, LEFT));
        if (ui_text_width(ui, FACE_TEXT, name) > row.w - 16)
            ui_tooltip(ui, row, name);
        if (was_clicked)
            preview_choose_system(preview, i);
    }
    ui_scroll_end(ui, scroll, list, rows);
    cut_top(area, GAP);
}

static void draw_count(struct ui *ui, SDL_FRect *area, const struct scene *scene)
{
    const double live = (double)scene_count(scene);
    const double quota =
        mote_effect_statistic(scene->effects[0], MOTE_STATISTIC_QUOTA) * (double)scene->count;
    char numbers[2][FIGURE_SIZE];
    format_count(numbers[0], live);
    format_count(numbers[1], quota);
    char text[80];
    snprintf(text, sizeof text, "%s / %s", numbers[0], numbers[1]);
    const SDL_FRect row = cut_top(area, LINE_HEIGHT + 4);
    ui_text(ui, row, "PARTICLES", STYLE(SMALL, QUIET, LEFT));
    ui_text(ui, row, text, STYLE(TEXT, TEXT, RIGHT));

    SDL_FRect bar = cut_top(area, 4);
    ui_fill(ui, bar, 2, COLOUR_CONTROL);
    bar.w *= clamp((float)(live / fmax(quota, 1)), 0, 1);
    ui_fill(ui, bar, 2, live >= quota * 0.98 ? COLOUR_WARNING : COLOUR_ACCENT);
}

static void draw_time(struct ui *ui, SDL_FRect area, const char *title, double seconds)
{
    char text[FIGURE_SIZE];
    format_duration(text, seconds);
    ui_text(ui, cut_top(&area, 17), title, STYLE(SMALL, QUIET, LEFT));
    ui_text(ui, cut_top(&area, LINE_HEIGHT), text, STYLE(TEXT, TEXT, LEFT));
}

static double count_crowded_searches(const struct scene *scene)
{
    double count = 0;
    for (size_t i = 0; i < scene->count; i++)
        count += mote_effect_statistic(scene->effects[i], MOTE_STATISTIC_CROWDED);
    return count;
}

static void draw_crowded_searches(struct ui *ui, SDL_FRect row, double count)
{
    char text[FIGURE_SIZE];
    format_count(text, count);
    ui_text(ui, row, "CROWDED SEARCHES", STYLE(SMALL, QUIET, LEFT));
    ui_text(ui, row, text, STYLE(TEXT, WARNING, RIGHT));
    ui_tooltip(ui, row, "These saw only a sample of their neighbours. Try a smaller radius.");
}

static void draw_processor(struct ui *ui, SDL_FRect row, const struct scene *scene)
{
    const char *reason = scene->device ? scene_cpu_reason(scene) : "there is no OpenGL";
    ui_text(ui, row, "RUNS ON", STYLE(SMALL, QUIET, LEFT));
    ui_text(ui, row, reason ? "CPU" : "GPU",
            reason ? STYLE(TEXT, WARNING, RIGHT) : STYLE(TEXT, TEXT, RIGHT));
    ui_tooltip(ui, row, reason ? reason : mote_device_get_info(scene->device)->name);
}

static void draw_statistics(struct preview *preview, SDL_FRect *panel)
{
    struct ui *ui = &preview->ui;
    const double crowded = count_crowded_searches(&preview->player.scene);
    const bool wants_gpu = preview->player.settings.gpu;
    const int extra_lines = (crowded > 0) + wants_gpu;
    SDL_FRect area = cut_bottom(panel, (float)(STATISTICS_HEIGHT + extra_lines * LINE_HEIGHT));
    ui_fill(ui, cut_top(&area, 1), 0, COLOUR_CONTROL);
    area = inset(area, MARGIN, 8);
    if (wants_gpu)
        draw_processor(ui, cut_top(&area, LINE_HEIGHT), &preview->player.scene);
    if (crowded > 0)
        draw_crowded_searches(ui, cut_top(&area, LINE_HEIGHT), crowded);
    draw_count(ui, &area, &preview->player.scene);
    cut_top(&area, 12);
    const float width = area.w / 3;
    const mote_effect *first = preview->player.scene.effects[0];
    const bool is_interpreted = mote_effect_cpu_reason(first) &&
                                mote_effect_statistic(first, MOTE_STATISTIC_INTERPRETED) != 0;
    draw_time(ui, cut_left(&area, width), is_interpreted ? "INTERPRET" : "STEP",
              preview->player.step_seconds);
    draw_time(ui, cut_left(&area, width), "DRAW", preview->draw_seconds);
    draw_time(ui, area, "COMPILE", mote_effect_statistic(first, MOTE_STATISTIC_COMPILE_TIME));
}

void draw_sidebar(struct preview *preview, SDL_FRect area)
{
    struct ui *ui = &preview->ui;
    ui_fill(ui, area, 0, COLOUR_PANEL);
    ui_fill(ui, (SDL_FRect){area.x, area.y, 1, area.h}, 0, COLOUR_CONTROL);
    /* In a very low window the controls need the room more. */
    if (preview->player.scene.count > 0 && area.h > 3 * STATISTICS_HEIGHT)
        draw_statistics(preview, &area);
    draw_systems(preview, &area);
    ui_fill(ui, cut_top(&area, 1), 0, COLOUR_CONTROL);

    SDL_FRect rest = ui_scroll_begin(ui, &preview->controls_scroll, area);
    const float top = rest.y;
    if (controls_draw(&preview->controls, ui, &rest, &preview->player))
        run_action(preview, ACTION_SAVE_PARAMS);
    if (rest.y == top && preview->player.program) {
        cut_top(&rest, MARGIN);
        ui_paragraph(ui, &rest, "Params, signals and named emitters get their controls here.",
                     STYLE(SMALL, QUIET, LEFT));
    }
    cut_top(&rest, GAP);
    ui_scroll_end(ui, &preview->controls_scroll, area, rest);
}
