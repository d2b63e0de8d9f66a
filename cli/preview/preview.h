/* All that the preview's window holds, and the panels that show it. */
#pragma once

#include "cli/common/terminal.h"
#include "cli/preview/backdrop.h"
#include "cli/preview/controls.h"
#include "cli/preview/project.h"
#include "cli/ui/screen.h"
#include "cli/ui/widgets.h"

#define SMALLEST_SCALE 0.75F
#define LARGEST_SCALE 4.0F

struct workbench {
    struct catalogue catalogue;
    struct player player;
    struct controls controls;
    struct stage stage;
    struct ui ui;
    struct screen *screen;
    mote_draw_list *list;
    double draw_seconds; /* lately */
    float scale;         /* of the interface, as the user and the display would have it */

    enum backdrop backdrop;
    bool has_grid, has_sidebar, shows_help, shows_problems;
    bool wants_screenshot, wants_to_quit;
    bool is_stale;       /* the last save had errors, and left the effect as it was */
    bool reveals_system; /* the list should scroll to the chosen one */
    struct scroll systems_scroll, controls_scroll, problems_scroll, help_scroll;
    char notice[160];
    double notice_ends;
};

/* Plays the catalogue's program, if that is not the one playing. False as for player_load. */
bool workbench_follow_catalogue(struct workbench *bench);

void workbench_choose_system(struct workbench *bench, size_t place);
void workbench_rehearse(struct workbench *bench, enum reframing how);

/* Shows a few words for a moment. */
PRINTF_LIKE(2) void workbench_notify(struct workbench *bench, const char *format, ...);

/* Opens the window, and runs until it is closed. Reports a failure. */
bool run_window(struct workbench *bench, const struct screen_desc *desc);

/* The panels. */
void draw_transport(struct workbench *bench, SDL_FRect area);
float transport_height(float width);
void draw_sidebar(struct workbench *bench, SDL_FRect area);
void draw_notices(struct workbench *bench);
void draw_help(struct workbench *bench);
