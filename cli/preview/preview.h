/* The state of the preview's window, which its panels show and change. */
#pragma once

#include "cli/common/terminal.h"
#include "cli/preview/backdrop.h"
#include "cli/preview/controls.h"
#include "cli/preview/layer_profile.h"
#include "cli/preview/project.h"
#include "cli/preview/timeline.h"
#include "cli/preview/tunings.h"
#include "cli/render/paint_screen.h"
#include "cli/ui/widgets.h"

enum { SIDEBAR_WIDTH = 280, LAYER_PANEL_WIDTH = 380 };

#define MIN_SCALE 0.75F
#define MAX_SCALE 4.0F

struct preview {
    struct project project;
    struct player player;
    struct controls controls;
    struct layers layers;
    struct tunings tunings;
    struct layer_profile profile;
    struct timeline timeline;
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
    bool is_hdr, has_floor, shows_overdraw;
    bool was_y_down; /* when the view was last flat */
    bool has_grid, has_sidebar, has_layer_panel, shows_help, shows_problems;
    bool wants_screenshot, wants_to_quit;
    bool is_stale;        /* the last save had errors, and left the effect as it was */
    bool awaits_own_save; /* it has written params, and has yet to read them back */
    bool reveals_system;  /* the list should scroll to the chosen one */
    struct scroll systems_scroll, controls_scroll, layers_scroll, problems_scroll, help_scroll;
    char notice[400];
    double notice_ends;
};

/* Must not be moved afterwards. It is then ready for project_open. */
void preview_begin(struct preview *preview, const struct view_settings *options);
void preview_end(struct preview *preview);

/* Loads the project's program into the player, unless it is there, and applies what has changed in
 * its preview block. False as for player_load. */
bool preview_follow_project(struct preview *preview);

/* Follows files that were saved. True if there were any. */
bool preview_follow_saves(struct preview *preview);

/* Reads the file of --scene, if there is one, unless it is unchanged. True if the scene changed. */
bool preview_follow_scene_file(struct preview *preview);

/* The shot as the user has changed it. */
struct shot preview_shot(const struct preview *preview);

/* The floor takes the grid's place. */
static inline bool preview_shows_grid(const struct preview *preview)
{
    return preview->has_grid && !preview->has_floor;
}

/* Where there is no room for both panels, the layers take the side panel's place. */
static inline bool preview_shows_sidebar(const struct preview *preview)
{
    return preview->has_sidebar && (!preview->has_layer_panel ||
                                    preview->ui.window.w >= LAYER_PANEL_WIDTH + 2 * SIDEBAR_WIDTH);
}

void preview_choose_system(struct preview *preview, size_t index);
void preview_refit_camera(struct preview *preview, enum reframing how);

/* The first free one of System-1.png, System-2.png and so on. The caller frees it. */
char *preview_picture_name(const struct preview *preview);

/* Shows a few words for as long as they take to read. */
PRINTF_LIKE(2, 3) void preview_notify(struct preview *preview, const char *format, ...);
