#include "tests/support/scratch.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct kept_text {
    struct kept_text *next;
    char bytes[];
};

static struct kept_text *kept;
static char scratch_folder[PATH_MAX];
static int first_folder = -1;

static char *keep(size_t length)
{
    struct kept_text *text = calloc(1, sizeof *text + length + 1);
    require(text != NULL, "allocate", "text");
    text->next = kept;
    kept = text;
    return text->bytes;
}

const char *scratch_format_list(const char *format, va_list arguments)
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
    const char *text = scratch_format_list(format, arguments);
    va_end(arguments);
    return text;
}

static void name_temporary(char path[static PATH_MAX], const char *name)
{
    const char *parent = getenv("TMPDIR");
    snprintf(path, PATH_MAX, "%s/%s-XXXXXX", parent && *parent == '/' ? parent : "/tmp", name);
}

bool make_temporary_folder(char path[static PATH_MAX], const char *name)
{
    name_temporary(path, name);
    return mkdtemp(path) != NULL;
}

FILE *open_temporary_file(void)
{
    char path[PATH_MAX];
    name_temporary(path, "mote-file");
    const int descriptor = mkstemp(path);
    return descriptor >= 0 && unlink(path) == 0 ? fdopen(descriptor, "w+b") : NULL;
}

int scratch_enter(void **state)
{
    (void)state;
    first_folder = open(".", O_RDONLY | O_CLOEXEC);
    if (first_folder < 0 || !make_temporary_folder(scratch_folder, "mote-test"))
        return -1;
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

const char *scratch_read_stream(FILE *file, size_t *size)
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
    return scratch_read_stream(file, size);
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
