#include "cli/common/output_file.h"

#include "cli/common/heap.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The outputs whose temporary files must go if the program is stopped. */
static struct output_file *volatile unfinished;

static void remove_unfinished(void)
{
    for (const struct output_file *output = unfinished; output; output = output->next_unfinished)
        unlink(output->temporary);
}

static void on_interruption(int number)
{
    remove_unfinished();
    raise(number);
}

static void watch_for_interruptions(void)
{
    static const int numbers[] = {SIGHUP, SIGINT, SIGTERM};
    static bool is_watching;
    if (is_watching)
        return;
    is_watching = true;
    atexit(remove_unfinished);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction action = {.sa_handler = on_interruption, .sa_flags = (int)SA_RESETHAND};
        struct sigaction old;
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(numbers[i], &action, NULL);
    }
}

static bool refuse(const char *path, int error)
{
    const char *reason = strerror(error ? error : EIO);
    if (strcmp(path, "-") == 0)
        return print_error("cannot write to standard output: %s", reason);
    return print_error("cannot write '%s': %s", path, reason);
}

static mode_t usual_permissions(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static FILE *open_temporary(struct output_file *output, mode_t permissions)
{
    /* Through a symbolic link, replace the file and keep the link. */
    output->destination = realpath(output->path, NULL);
    if (!output->destination)
        output->destination = heap_format("%s", output->path);
    const char *slash = strrchr(output->destination, '/');
    int folder_length = slash ? (int)(slash + 1 - output->destination) : 0;
    output->temporary = heap_format("%.*s.mote-XXXXXX", folder_length, output->destination);

    watch_for_interruptions();
    int descriptor = mkstemp(output->temporary);
    if (descriptor < 0)
        return NULL;
    output->next_unfinished = unfinished;
    unfinished = output;
    fchmod(descriptor, permissions); /* Fails harmlessly on a file system with no modes. */
    FILE *file = fdopen(descriptor, "wb");
    if (!file) {
        close(descriptor);
        unlink(output->temporary);
    }
    return file;
}

static FILE *open_file(struct output_file *output)
{
    struct stat old;
    if (stat(output->path, &old) != 0)
        return open_temporary(output, usual_permissions());
    if (!S_ISREG(old.st_mode))
        return fopen(output->path, "wb");
    return access(output->path, W_OK) == 0 ? open_temporary(output, old.st_mode & 0777) : NULL;
}

static void release(struct output_file *output)
{
    struct output_file *volatile *link = &unfinished;
    while (*link && *link != output)
        link = &(*link)->next_unfinished;
    if (*link)
        *link = output->next_unfinished;
    free(output->destination);
    free(output->temporary);
    *output = (struct output_file){0};
}

bool output_file_open(struct output_file *output, const char *path)
{
    *output = (struct output_file){.path = path};
    output->file = strcmp(path, "-") == 0 ? stdout : open_file(output);
    if (output->file)
        return true;
    refuse(path, errno);
    release(output);
    return false;
}

static bool flush(FILE *file, const char *path)
{
    /* After a failed write, stdio may have nothing left to flush, but errno still says why. */
    int earlier_error = errno;
    if (fflush(file) != 0)
        return refuse(path, errno);
    return !ferror(file) || refuse(path, earlier_error);
}

bool output_file_flush(struct output_file *output)
{
    return flush(output->file, output->path);
}

bool flush_standard_output(void)
{
    return flush(stdout, "-");
}

static bool close_file(struct output_file *output)
{
    FILE *file = output->file;
    output->file = NULL;
    return !file || file == stdout || fclose(file) == 0;
}

static bool put_in_place(struct output_file *output)
{
    /* Otherwise a crash of the machine could leave an empty file in place of a user's script. */
    if ((output->temporary && fsync(fileno(output->file)) != 0 && errno != EINVAL) ||
        !close_file(output) ||
        (output->temporary && rename(output->temporary, output->destination) != 0))
        return refuse(output->path, errno);
    release(output);
    return true;
}

bool output_file_commit(struct output_file *output)
{
    if (output_file_flush(output) && put_in_place(output))
        return true;
    output_file_abandon(output);
    return false;
}

void output_file_abandon(struct output_file *output)
{
    close_file(output);
    if (output->temporary)
        unlink(output->temporary);
    release(output);
}
