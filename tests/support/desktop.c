#include "tests/support/desktop.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

enum { MILLISECONDS_BETWEEN_LOOKS = 20, MOST_LOOKS = 1500 };
enum { SCREEN_BYTES = SCREEN_WIDTH * SCREEN_HEIGHT * 4 };

static pid_t server, preview;
static char server_folder[] = "/tmp/mote-screen-XXXXXX";
static int framebuffer = -1; /* an XWD file, which the server keeps up to date */
static uint8_t pixels[SCREEN_BYTES];

static pid_t start(const char *command)
{
    pid_t child = 0;
    char *const arguments[] = {"sh", "-c", (char *)command, NULL};
    return posix_spawnp(&child, "sh", NULL, NULL, arguments, environ) == 0 ? child : 0;
}

static void stop(pid_t *child, int signal_number)
{
    if (*child > 0 && kill(*child, signal_number) == 0)
        waitpid(*child, NULL, 0);
    *child = 0;
}

int desktop_start(void **state)
{
    (void)state;
    int ends[2];
    if (!mkdtemp(server_folder) || pipe(ends) != 0)
        return -1;
    char text[256];
    snprintf(text, sizeof text,
             "exec Xvfb -displayfd %d -screen 0 %dx%dx24 -dpi 96 -fbdir %s -nolisten tcp -nocursor "
             "-noreset",
             ends[1], SCREEN_WIDTH, SCREEN_HEIGHT, server_folder);
    server = start(text);
    close(ends[1]);

    /* The server says which display it took once it is ready. */
    char display[16] = ":";
    FILE *announcement = fdopen(ends[0], "r");
    const bool is_ready = announcement && fscanf(announcement, "%8[0-9]%*c", display + 1) == 1;
    if (announcement)
        fclose(announcement);
    setenv("DISPLAY", display, 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    unsetenv("WAYLAND_DISPLAY");
    /* SDL would join the user's session, or try to start one, which leaks in libdbus. */
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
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
    stop(&preview, SIGKILL);
    return scratch_leave(state);
}

void look_at_screen(int looks)
{
    if (looks > 0)
        nanosleep(&(struct timespec){.tv_nsec = MILLISECONDS_BETWEEN_LOOKS * 1000000L}, NULL);
    /* The pixels end the file, as blue, green, red and a spare byte. */
    const off_t start_of_pixels = lseek(framebuffer, 0, SEEK_END) - SCREEN_BYTES;
    assert_int_equal(pread(framebuffer, pixels, SCREEN_BYTES, start_of_pixels), SCREEN_BYTES);
    for (uint8_t *pixel = pixels; pixel < pixels + SCREEN_BYTES; pixel += 4)
        memcpy(pixel, (uint8_t[]){pixel[2], pixel[1], pixel[0], 255}, 4);
}

void check_patience(int looks, const char *condition, const char *file, int line)
{
    const bool has_ended = preview > 0 && waitpid(preview, NULL, WNOHANG) != 0;
    if (has_ended)
        preview = 0;
    if (has_ended || looks > MOST_LOOKS)
        fail_msg("%s:%d: %s before %s\n%s", file, line,
                 has_ended ? "the program ended" : "time ran out", condition,
                 scratch_exists("err") ? scratch_read("err", NULL) : "");
}

struct bitmap screen(void)
{
    return (struct bitmap){SCREEN_WIDTH, SCREEN_HEIGHT, pixels};
}

struct bitmap keep_screen(void)
{
    /* A frame may have been caught half drawn. */
    struct bitmap kept = bitmap_create(SCREEN_WIDTH, SCREEN_HEIGHT);
    do {
        memcpy(kept.pixels, pixels, SCREEN_BYTES);
        look_at_screen(1);
    } while (memcmp(kept.pixels, pixels, SCREEN_BYTES) != 0);
    return kept;
}

void act(const char *format, ...)
{
    char commands[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(commands, sizeof commands, format, arguments);
    va_end(arguments);
    assert_exit(run_shell("xdotool %s", commands), 0);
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
    preview = start(scratch_format("exec \"$MOTE\" preview --size %dx%d %s >out 2>err",
                                   SCREEN_WIDTH, SCREEN_HEIGHT, arguments));
    await(is_window_up());
}

void close_preview(void)
{
    act("key q");
    int status = 0;
    for (int looks = 0; waitpid(preview, &status, WNOHANG) == 0; looks++) {
        assert_in_range(looks, 0, MOST_LOOKS);
        look_at_screen(1);
    }
    preview = 0;
    if (status != 0)
        fail_msg("the program ended with status 0x%x\n%s", status, scratch_read("err", NULL));
}
