/* What the tests of `mote preview` share: where things are in its window, and using them. */
#pragma once

#include "tests/support/desktop.h"

#include <stdlib.h>
#include <string.h>

/* Where things are in a window of this size, when it lists one system. */
enum { STAGE_WIDTH = 520, STAGE_HEIGHT = 518, CENTRE_X = 260, CENTRE_Y = 259 };
enum { CONTROL_LEFT = 534, CONTROL_WIDTH = 252, CONTROL_X = 660, FIRST_CONTROL_Y = 108 };
enum { FIRST_SYSTEM_Y = 44, SYSTEM_HEIGHT = 24, CONTROL_HEIGHT = 31, HEADING_HEIGHT = 32 };
enum { TIMELINE_LEFT = 88, TIMELINE_WIDTH = 698, TIMELINE_SECONDS = 10, TIMELINE_Y = 541 };
enum { PLAY_X = 83, PLAY_Y = 576 }; /* within the sign for play, and between the bars of pause */

enum { DARK = 0x0c0d10, LIGHT = 0xdcdfe4, CHEQUER = 0x8a8c92, PANEL = 0x1c1e24 };
enum { ERROR_RED = 0xff6e66, WARNING_YELLOW = 0xf0c25a, HINT_GREEN = 0x86d69a, TEXT = 0xe2e5ea };
enum { NOTE_CYAN = 0x62d0e0, LOOP_GREEN = 0x58c88c };

static const struct region stage = {0, 0, STAGE_WIDTH, STAGE_HEIGHT};

/* A unit of the XY plane is 10 pixels. */
#define RULED " --eye 0,0,25.9 --fov 90"

#define COLOURED(name, colour) SQUARE(name, "colour " colour, "")
#define MOVING(speed) "position -20 0 0\n direction 1 0 0\n velocity " speed

#define SIZED(side)       \
    SOLID SQUARE("A", "", \
                 "param side = " side " range 0 20\n on update { size = vec2(side, side) }")

static inline struct patch on_stage(int colour)
{
    return find_colour_in(screen(), stage, colour);
}

static inline bool shows(int colour)
{
    return on_stage(colour).area > 0;
}

/* The place and the side are in the world's units. */
static inline bool shows_square(int colour, double x, double y, double side)
{
    const struct patch patch = on_stage(colour);
    return abs(patch.x + patch.width / 2 - (int)(CENTRE_X + 10 * x)) <= 2 &&
           abs(patch.y + patch.height / 2 - (int)(CENTRE_Y - 10 * y)) <= 2 &&
           abs(patch.width - (int)(10 * side)) <= 2;
}

static inline bool is_framed(int colour)
{
    const struct patch patch = on_stage(colour);
    return patch.width > STAGE_WIDTH / 2 && patch.x > 0 && patch.x + patch.width < STAGE_WIDTH;
}

static inline void open_script(const char *script, const char *options)
{
    scratch_write("a.particle", script);
    open_preview(scratch_format("a.particle %s", options));
}

static inline void click(int x, int y)
{
    act("mousemove %d %d click 1", x, y);
}

static inline void drag(int button, int x, int y, int to_x, int to_y)
{
    act("mousemove %d %d mousedown %d mousemove %d %d mouseup %d", x, y, button, to_x, to_y,
        button);
}

static inline int timeline_x(double seconds)
{
    return TIMELINE_LEFT + (int)(TIMELINE_WIDTH * seconds / TIMELINE_SECONDS + 0.5);
}

static inline void scrub_to(double seconds)
{
    click(timeline_x(seconds), TIMELINE_Y);
}
