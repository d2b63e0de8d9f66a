#include "runtime/assimp/file_system.h"

#include "base/characters.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NAME_SIZE = 1024 };

struct open_file {
    struct aiFile file; /* first, so that a callback can find the rest from it */
    const uint8_t *bytes;
    size_t size, position;
    struct open_file *next;
};

static size_t read_items(struct aiFile *handle, char *buffer, size_t item_size, size_t count)
{
    struct open_file *file = (struct open_file *)handle;
    const size_t left = item_size ? (file->size - file->position) / item_size : 0;
    count = count < left ? count : left;
    if (count > 0)
        memcpy(buffer, file->bytes + file->position, count * item_size);
    file->position += count * item_size;
    return count;
}

static size_t tell(struct aiFile *handle)
{
    return ((struct open_file *)handle)->position;
}

static size_t size_of(struct aiFile *handle)
{
    return ((struct open_file *)handle)->size;
}

/* An offset backwards comes as a huge one, and the sum wraps round. */
static enum aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin)
{
    struct open_file *file = (struct open_file *)handle;
    const size_t base = origin == aiOrigin_SET   ? 0
                        : origin == aiOrigin_CUR ? file->position
                                                 : file->size;
    if (base + offset > file->size)
        return aiReturn_FAILURE;
    file->position = base + offset;
    return aiReturn_SUCCESS;
}

static int hexadecimal_digit(char digit)
{
    static const char digits[] = "0123456789abcdef";
    const char *found = digit ? strchr(digits, lower_case(digit)) : NULL;
    return found ? (int)(found - digits) : -1;
}

/* A glTF names files by URI, in which a space is "%20". False if the name does not fit. */
static bool unescape(const char *uri, char name[MAX_NAME_SIZE])
{
    for (size_t i = 0; i < MAX_NAME_SIZE; i++) {
        const int high = *uri == '%' ? hexadecimal_digit(uri[1]) : -1;
        const int low = high > 0 ? hexadecimal_digit(uri[2]) : -1;
        name[i] = (char)(low < 0 ? *uri : high * 16 + low);
        if (!name[i])
            return true;
        uri += low < 0 ? 1 : 3;
    }
    return false;
}

/* Assimp tries several spellings of a name that it cannot open, some with "./" in front. */
static const uint8_t *find_bytes(struct file_system *system, const char *uri, size_t *size)
{
    while (strncmp(uri, "./", 2) == 0)
        uri += 2;
    *size = system->size;
    if (strcmp(uri, system->name) == 0)
        return system->bytes;
    char name[MAX_NAME_SIZE];
    if (!system->sink || !system->sink->read || !unescape(uri, name))
        return NULL;
    const uint8_t *bytes = system->sink->read(system->sink->context, name, size);
    if (bytes || !system->missing[0])
        (void)snprintf(system->missing, sizeof system->missing, "%.*s",
                       (int)sizeof system->missing - 1, bytes ? "" : name);
    return bytes;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *name, const char *mode)
{
    struct file_system *system = (struct file_system *)io;
    size_t size = 0;
    const uint8_t *bytes = mode[0] == 'r' ? find_bytes(system, name, &size) : NULL;
    struct open_file *file = bytes ? malloc(sizeof *file) : NULL;
    if (!file)
        return NULL;
    *file = (struct open_file){
        {.ReadProc = read_items, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek},
        bytes,
        size,
        .next = system->files};
    system->files = file;
    return &file->file;
}

/* Assimp leaves some files open after an error, so all are freed at the end. */
static void close_file(struct aiFileIO *io, struct aiFile *file)
{
    (void)io;
    (void)file;
}

struct file_system file_system_begin(const char *name, const uint8_t *bytes, size_t size,
                                     const mote_mesh_sink *sink)
{
    return (struct file_system){
        {.OpenProc = open_file, .CloseProc = close_file}, name, bytes, size, .sink = sink};
}

void file_system_end(struct file_system *system)
{
    for (struct open_file *file; (file = system->files);) {
        system->files = file->next;
        free(file);
    }
}
