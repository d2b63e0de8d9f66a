#include "tests/support/support.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

struct kept_text {
    struct kept_text *next;
    char bytes[];
};

static struct kept_text *kept;
static const char *scratch_folder;
static int first_folder = -1;

/* cmocka's own checks do not say that they never return. */
static void require(bool condition, const char *action, const char *subject)
{
    if (condition)
        return;
    fail_msg("cannot %s %s: %s", action, subject, strerror(errno));
    abort();
}

static char *keep(size_t length)
{
    struct kept_text *text = calloc(1, sizeof *text + length + 1);
    require(text != NULL, "allocate", "text");
    text->next = kept;
    kept = text;
    return text->bytes;
}

__attribute__((format(printf, 1, 0))) static char *format_list(const char *format,
                                                               va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *text = keep(length);
    vsnprintf(text, length + 1, format, arguments);
    return text;
}

const char *scratch_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_list(format, arguments);
    va_end(arguments);
    return text;
}

int scratch_enter(void **state)
{
    (void)state;
    const char *parent = getenv("TMPDIR");
    char name[4096];
    snprintf(name, sizeof name, "%s/mote-test-XXXXXX", parent && *parent == '/' ? parent : "/tmp");
    first_folder = open(".", O_RDONLY | O_CLOEXEC);
    if (first_folder < 0 || !mkdtemp(name))
        return -1;
    scratch_folder = scratch_format("%s", name);
    /* Keeps the program out of the user's cache, even when a test is run by hand. */
    setenv("MOTE_CACHE", "", 1);
    return chdir(scratch_folder);
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place)
{
    (void)about, (void)kind, (void)place;
    return remove(path);
}

int scratch_leave(void **state)
{
    (void)state;
    bool is_clean = fchdir(first_folder) == 0 &&
                    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0;
    close(first_folder);
    while (kept) {
        struct kept_text *next = kept->next;
        free(kept);
        kept = next;
    }
    return is_clean ? 0 : -1;
}

void scratch_write_bytes(const char *path, const void *bytes, size_t size)
{
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
        mkdir(scratch_format("%.*s", (int)(slash - path), path), 0777);
    FILE *file = fopen(path, "wb");
    require(file != NULL, "create", path);
    size_t written = fwrite(bytes, 1, size, file);
    require(fclose(file) == 0 && written == size, "write", path);
}

void scratch_write(const char *path, const char *text)
{
    scratch_write_bytes(path, text, strlen(text));
}

/* Closes the file. */
static const char *read_whole(FILE *file, size_t *size)
{
    struct stat about;
    require(fstat(fileno(file), &about) == 0 && fseek(file, 0, SEEK_SET) == 0, "measure", "a file");
    char *bytes = keep((size_t)about.st_size);
    size_t length = fread(bytes, 1, (size_t)about.st_size, file);
    fclose(file);
    if (size)
        *size = length;
    return bytes;
}

const char *scratch_read(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    require(file != NULL, "open", path);
    return read_whole(file, size);
}

bool scratch_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

const char *project_path(const char *path)
{
    const char *root = getenv("MOTE_SOURCE");
    require(root != NULL, "find", "$MOTE_SOURCE");
    return scratch_format("%s/%s", root, path);
}

static int run_redirected(char *command, FILE *out, FILE *err)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, fileno(out), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(err), STDERR_FILENO);
    pid_t child = 0;
    int error =
        posix_spawnp(&child, "sh", &actions, NULL, (char *[]){"sh", "-c", command, NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);

    int status = 0;
    require(error == 0 && waitpid(child, &status, 0) == child, "run", command);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

struct outcome run_shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *command = format_list(format, arguments);
    va_end(arguments);

    FILE *out = tmpfile();
    FILE *err = tmpfile();
    require(out && err, "capture the output of", command);
    int status = run_redirected(command, out, err);
    return (struct outcome){status, read_whole(out, NULL), read_whole(err, NULL)};
}

size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

void check_exit(struct outcome outcome, int status, const char *file, int line)
{
    if (outcome.status == status)
        return;
    fprintf(stderr, "exit status %d, not %d, after:\n%.4000s%s\n", outcome.status, status,
            outcome.out, outcome.err);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, bool expected, const char *file, int line)
{
    if ((strstr(text, part) != NULL) == expected)
        return;
    fprintf(stderr, "\"%s\" is %s:\n%.4000s\n", part, expected ? "missing from" : "in", text);
    _fail(file, line);
}
