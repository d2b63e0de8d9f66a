#include "tests/support/desktop.h"

#include <SDL_surface.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MILLISECONDS_BETWEEN_LOOKS = 20 };
enum { SCREEN_BYTES = SCREEN_WIDTH * SCREEN_HEIGHT * 4 };

static pid_t server, program; /* 0 when not running */
static char server_folder[PATH_MAX];
static int framebuffer = -1; /* an XWD file, which the server keeps up to date */
static uint8_t pixels[SCREEN_BYTES];

/* Gives the exit status. A signal of 0 only waits. */
static int stop(pid_t *child, int signal_number)
{
    const pid_t shell = *child;
    *child = 0;
    return shell && kill(shell, signal_number) == 0 ? shell_wait(shell) : 0;
}

int desktop_start(void **state)
{
    (void)state;
    int ends[2];
    if (!make_temporary_folder(server_folder, "mote-screen") || pipe(ends) != 0)
        return -1;
    setenv("SCREEN_FOLDER", server_folder, 1);
    char text[PATH_MAX + sizeof "/Xvfb_screen0"];
    snprintf(text, sizeof text,
             "exec Xvfb -displayfd %d -screen 0 %dx%dx24 -dpi 96 -fbdir \"$SCREEN_FOLDER\" "
             "-nolisten tcp -nocursor -noreset",
             ends[1], SCREEN_WIDTH, SCREEN_HEIGHT);
    server = shell_start(text, STDOUT_FILENO, STDERR_FILENO);
    close(ends[1]);

    /* The server says which display it took once it is ready. */
    char display[16] = ":";
    FILE *announcement = fdopen(ends[0], "r");
    const bool is_ready = announcement && wait_for_input(ends[0]) &&
                          fscanf(announcement, "%8[0-9]%*c", display + 1) == 1;
    if (announcement)
        fclose(announcement);
    if (!is_ready)
        print_error("Xvfb did not start, or not by the deadline\n");
    setenv("DISPLAY", display, 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    unsetenv("WAYLAND_DISPLAY");
    snprintf(text, sizeof text, "%s/Xvfb_screen0", server_folder);
    framebuffer = open(text, O_RDONLY | O_CLOEXEC);
    return is_ready && framebuffer >= 0 ? 0 : -1;
}

int desktop_stop(void **state)
{
    (void)state;
    close(framebuffer);
    stop(&server, SIGTERM);
    return rmdir(server_folder);
}

int desktop_leave(void **state)
{
    stop(&program, SIGKILL);
    return scratch_leave(state);
}

void look_at_screen(void)
{
    /* The pixels end the file, as blue, green, red and a spare byte. */
    static uint32_t words[SCREEN_WIDTH * SCREEN_HEIGHT];
    const off_t start_of_pixels = lseek(framebuffer, 0, SEEK_END) - SCREEN_BYTES;
    assert_int_equal(pread(framebuffer, words, SCREEN_BYTES, start_of_pixels), SCREEN_BYTES);
    assert_int_equal(SDL_ConvertPixels(SCREEN_WIDTH, SCREEN_HEIGHT, SDL_PIXELFORMAT_RGB888, words,
                                       4 * SCREEN_WIDTH, SDL_PIXELFORMAT_RGBA32, pixels,
                                       4 * SCREEN_WIDTH),
                     0);
}

static const char *program_errors(void)
{
    return scratch_exists("err") ? scratch_read("err", NULL) : "";
}

void keep_waiting(double deadline, const char *condition, const char *file, int line)
{
    const bool has_ended = program && shell_has_ended(program);
    if (has_ended || deadline_has_passed(deadline))
        fail_msg("%s:%d: %s before %s\n%s", file, line,
                 has_ended ? "the program ended" : "the deadline passed", condition,
                 program_errors());
    sleep_milliseconds(MILLISECONDS_BETWEEN_LOOKS);
}

struct bitmap screen(void)
{
    return (struct bitmap){SCREEN_WIDTH, SCREEN_HEIGHT, pixels};
}

struct bitmap keep_screen(void)
{
    /* A frame may have been caught half drawn. */
    struct bitmap kept = bitmap_create(SCREEN_WIDTH, SCREEN_HEIGHT);
    const double deadline = deadline_from_now();
    do {
        memcpy(kept.pixels, pixels, SCREEN_BYTES);
        keep_waiting(deadline, "the screen stood still", __FILE__, __LINE__);
        look_at_screen();
    } while (memcmp(kept.pixels, pixels, SCREEN_BYTES) != 0);
    return kept;
}

void act(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *commands = scratch_format_list(format, arguments);
    va_end(arguments);
    assert_exit(run_shell("xdotool %s", commands), 0);
}

void start_program(const char *command)
{
    scratch_write("out", "");
    scratch_write("err", "");
    program = shell_start(scratch_format("%s >out 2>err", command), STDOUT_FILENO, STDERR_FILENO);
}

static void expect_clean_exit(int signal_number)
{
    const int status = stop(&program, signal_number);
    if (status == STATUS_TIMED_OUT)
        fail_msg("the deadline passed before the program ended\n%s", program_errors());
    if (status != 0)
        fail_msg("the program ended with status %d\n%s", status, program_errors());
}

void terminate_program(void)
{
    assert_false(shell_has_ended(program));
    expect_clean_exit(SIGTERM);
}

static bool is_window_up(void)
{
    return bitmap_colour(screen(), 2, SCREEN_HEIGHT - 2) != BLACK;
}

void open_preview(const char *arguments)
{
    await(!is_window_up());
    /* With no window manager, keys go to the window under the mouse. */
    act("mousemove 2 %d", SCREEN_HEIGHT - 2);
    start_program(scratch_format("exec \"$MOTE\" preview --size %dx%d %s", SCREEN_WIDTH,
                                 SCREEN_HEIGHT, arguments));
    await(is_window_up());
}

void close_preview(void)
{
    act("key q");
    expect_clean_exit(0);
}
