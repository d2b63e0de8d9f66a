#include "compiler/workspace/reader.h"

#include <errno.h>

void note_sought(struct file_reader *reader, const char *path)
{
    char lower[MAX_NAME_BYTES];
    if (!copy_in_lower_case(lower, path_name(path)) || table_get(&reader->sought, lower))
        return;
    const char *name = arena_string(reader->arena, lower);
    table_put(reader->arena, &reader->sought, name, name);
}

bool was_sought(const struct file_reader *reader, const char *name)
{
    char lower[MAX_NAME_BYTES];
    return copy_in_lower_case(lower, name) && table_get(&reader->sought, lower);
}

/* strerror would answer in the host's language, and is not safe on two threads. */
const char *failure_text(int failure)
{
    static const struct {
        int failure;
        const char *text;
    } texts[] = {
        {ENOENT, "there is no such file or folder"},
        {ENOTDIR, "there is no such file or folder"},
        {EACCES, "permission is denied"},
        {EBUSY, "another program has locked it"},
        {EILSEQ, "its name is not in UTF-8"},
        {EISDIR, "it is a folder"},
        {ENODEV, "it is a pipe or a device, not an ordinary file"},
        {EFBIG, "it is larger than the limit of 16 MiB"},
        {ELOOP, "its symbolic links form a loop"},
        {ENAMETOOLONG, "its name is too long"},
        {EMFILE, "too many files are open"},
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (texts[i].failure == failure)
            return texts[i].text;
    return "the system reported a fault";
}

struct host_read {
    struct arena *arena; /* null to drop the bytes */
    size_t size_limit;
    struct contents contents;
    bool had_memory;
};

static void copy_contents(void *context)
{
    struct host_read *read = context;
    struct contents *contents = &read->contents;
    contents->bytes =
        (const uint8_t *)arena_text(read->arena, (const char *)contents->bytes, contents->size);
}

/* Running out of memory must not jump through the host's code. */
static void receive(void *sink, const uint8_t *bytes, size_t size)
{
    struct host_read *read = sink;
    read->contents = (struct contents){bytes, bytes ? size : 0, 0};
    if (size > read->size_limit)
        read->contents = (struct contents){.failure = EFBIG};
    else if (read->arena)
        read->had_memory = arena_try(read->arena, copy_contents, read);
}

static struct contents ask_host(const mote_files *files, const char *path, struct arena *arena,
                                size_t size_limit)
{
    struct host_read read = {arena, size_limit, {.bytes = (const uint8_t *)""}, true};
    if (!files->read(files->context, path, receive, &read))
        return (struct contents){.failure = ENOENT};
    if (!read.had_memory)
        arena_fail(arena);
    return read.contents;
}

bool is_supplied(const struct file_reader *reader, const char *path)
{
    return table_get(&reader->texts, path) ||
           (reader->host.read && !ask_host(&reader->host, path, NULL, SIZE_MAX).failure);
}

struct contents read_input(struct file_reader *reader, struct path path, struct arena *arena,
                           size_t size_limit)
{
    const struct contents *text = table_get(&reader->texts, path.full);
    if (text)
        return text->size > size_limit ? (struct contents){.failure = EFBIG} : *text;

    /* Stamped first, so that a write during the read is noticed later. */
    const uint64_t stamp = reader->host.read ? 0 : os_file_status(path.full).stamp;
    const struct contents contents = reader->host.read
                                         ? ask_host(&reader->host, path.full, arena, size_limit)
                                         : disk_read(arena, path.full, size_limit);
    if (table_get(&reader->input_paths, path.full))
        return contents;

    const struct input_file input = {path_copy(reader->arena, path), stamp,
                                     contents.failure == EBUSY};
    PUSH(reader->arena, reader->inputs, input);
    table_put(reader->arena, &reader->input_paths, input.path.full, input.path.full);
    if (!contents.failure)
        PUSH(reader->arena, reader->files_read, input.path.shown);
    return contents;
}
