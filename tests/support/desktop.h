/* Runs a program on a private X server, drives it with xdotool, and looks at the screen. */
#pragma once

#include "tests/support/deadline.h"
#include "tests/support/pixels.h"

/* The window fills the screen, so their coordinates are the same. */
enum { SCREEN_WIDTH = 800, SCREEN_HEIGHT = 600 };

/* For the group. They start and stop the server. */
int desktop_start(void **state);
int desktop_stop(void **state);

/* A SCRATCH_TEST that leaves no window behind if it fails. */
#define DESKTOP_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_enter, desktop_leave)
int desktop_leave(void **state);

/* The command line must end by running the program with `exec`. Its output goes to the files "out"
 * and "err". */
void start_program(const char *command);

/* Sends SIGTERM, and expects a clean exit. */
void terminate_program(void);

/* Starts `mote preview`, and returns when the window has drawn itself. */
void open_preview(const char *arguments);

/* Presses Q, and expects a clean exit. */
void close_preview(void);

/* Commands for xdotool, such as "key space" or "mousemove 10 20 click 1". */
__attribute__((format(printf, 1, 2))) void act(const char *format, ...);

/* As the screen was at the last look. */
struct bitmap screen(void);

/* Waits until the screen stands still, and gives a copy that later looks leave alone. */
struct bitmap keep_screen(void);

/* Looks at the screen until the condition holds. Fails at the deadline, or if the program ends. */
#define await(condition)                                                                \
    for (const double deadline_ = deadline_from_now(); look_at_screen(), !(condition);) \
    keep_waiting(deadline_, #condition, __FILE__, __LINE__)
void look_at_screen(void);
void keep_waiting(double deadline, const char *condition, const char *file, int line);
