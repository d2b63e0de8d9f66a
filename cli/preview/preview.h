/* The state of the preview's window, which its panels show and change. */
#pragma once

#include "cli/common/terminal.h"
#include "cli/preview/backdrop.h"
#include "cli/preview/controls.h"
#include "cli/preview/project.h"
#include "cli/render/paint_screen.h"
#include "cli/ui/widgets.h"

#define MIN_SCALE 0.75F
#define MAX_SCALE 4.0F

struct preview {
    struct project project;
    struct player player;
    struct controls controls;
    struct viewport viewport;
    struct ui ui;
    struct screen *screen;
    mote_draw_list *list;
    struct painter painter;
    uint64_t scene_key;  /* of the mesh that the block gave; for --scene, the stamp of its file */
    double draw_seconds; /* a moving average */
    float scale;         /* of the interface, before any shrinking to fit the window */

    const struct view_settings *options;
    struct shot shot; /* as last read; keys change only the members below */
    struct backdrop backdrop;
    bool is_hdr, has_floor;
    bool has_grid, has_sidebar, shows_help, shows_problems;
    bool wants_screenshot, wants_to_quit;
    bool is_stale;       /* the last save had errors, and left the effect as it was */
    bool reveals_system; /* the list should scroll to the chosen one */
    struct scroll systems_scroll, controls_scroll, problems_scroll, help_scroll;
    char notice[160];
    double notice_ends;
};

/* Loads the project's program into the player, unless it is there, and applies what has changed in
 * its preview block. False as for player_load. */
bool preview_follow_project(struct preview *preview);

/* Reads the file of --scene, if there is one, unless it is unchanged. True if the scene changed. */
bool preview_follow_scene_file(struct preview *preview);

/* The shot as the user has changed it. */
struct shot preview_shot(const struct preview *preview);

/* The floor takes the grid's place. */
static inline bool preview_shows_grid(const struct preview *preview)
{
    return preview->has_grid && !preview->has_floor;
}

void preview_choose_system(struct preview *preview, size_t index);
void preview_refit_camera(struct preview *preview, enum reframing how);

/* Shows a few words for a moment. */
PRINTF_LIKE(2, 3) void preview_notify(struct preview *preview, const char *format, ...);
