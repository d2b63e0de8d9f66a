/* Runs `mote preview` on an X server of its own, works it through xdotool, and looks at it. */
#pragma once

#include "tests/support/pixels.h"

/* The window fills the screen, so their coordinates are the same. */
enum { SCREEN_WIDTH = 800, SCREEN_HEIGHT = 600 };

/* For the group. They start and stop the server. */
int desktop_start(void **state);
int desktop_stop(void **state);

/* A SCRATCH_TEST that leaves no window behind if it fails. */
#define DESKTOP_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_enter, desktop_leave)
int desktop_leave(void **state);

/* Returns when the window has drawn itself. The program writes to the files "out" and "err". */
void open_preview(const char *arguments);

/* Presses Q, and expects a clean exit. */
void close_preview(void);

/* Commands for xdotool, such as "key space" or "mousemove 10 20 click 1". */
__attribute__((format(printf, 1, 2))) void act(const char *format, ...);

/* As the screen was at the last look. */
struct bitmap screen(void);

/* A copy of that, which later looks leave alone. */
struct bitmap keep_screen(void);

/* Looks at the screen again and again until the condition holds, and fails if it never does. */
#define await(condition)                                                 \
    for (int looks_ = 0; look_at_screen(looks_), !(condition); looks_++) \
    check_patience(looks_, #condition, __FILE__, __LINE__)
void look_at_screen(int looks);
void check_patience(int looks, const char *condition, const char *file, int line);
