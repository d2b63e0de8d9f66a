/* Reads files for a workspace, from memory, the host or the disk, and remembers which. */
#include "base/characters.h"
#include "compiler/workspace/workspace_state.h"

#include <errno.h>

bool copy_in_lower_case(char lower[MAX_NAME_BYTES], const char *name)
{
    for (size_t i = 0; i < MAX_NAME_BYTES; i++)
        if (!(lower[i] = lower_case(name[i])))
            return true;
    return false;
}

void note_sought(struct workspace *workspace, const char *path)
{
    char lower[MAX_NAME_BYTES];
    if (!copy_in_lower_case(lower, path_name(path)) || table_get(&workspace->sought, lower))
        return;
    const char *name = arena_string(workspace->arena, lower);
    table_put(workspace->arena, &workspace->sought, name, name);
}

bool is_material_file(const char *path)
{
    return path_has_extension(path, ".material") || path_has_extension(path, ".program");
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

struct delivery {
    struct arena *arena; /* null to drop the bytes */
    size_t size_limit;
    struct contents contents;
    bool had_memory;
};

static void copy_delivery(void *context)
{
    struct delivery *delivery = context;
    struct contents *contents = &delivery->contents;
    contents->bytes =
        (const uint8_t *)arena_text(delivery->arena, (const char *)contents->bytes, contents->size);
}

/* Running out of memory must not jump through the host's code. */
static void receive(void *sink, const uint8_t *bytes, size_t size)
{
    struct delivery *delivery = sink;
    delivery->contents = (struct contents){bytes, bytes ? size : 0, 0};
    if (size > delivery->size_limit)
        delivery->contents = (struct contents){.failure = EFBIG};
    else if (delivery->arena)
        delivery->had_memory = arena_try(delivery->arena, copy_delivery, delivery);
}

static struct contents ask_host(const mote_files *files, const char *path, struct arena *arena,
                                size_t size_limit)
{
    struct delivery delivery = {arena, size_limit, {.bytes = (const uint8_t *)""}, true};
    if (!files->read(files->context, path, receive, &delivery))
        return (struct contents){.failure = ENOENT};
    if (!delivery.had_memory)
        arena_fail(arena);
    return delivery.contents;
}

bool is_supplied(struct workspace *workspace, const char *path)
{
    return table_get(&workspace->texts, path) ||
           (workspace->files.read && !ask_host(&workspace->files, path, NULL, SIZE_MAX).failure);
}

struct contents read_input(struct workspace *workspace, struct path path, struct arena *arena,
                           size_t size_limit)
{
    const struct contents *text = table_get(&workspace->texts, path.full);
    if (text)
        return text->size > size_limit ? (struct contents){.failure = EFBIG} : *text;

    /* Stamped first, so that a write during the read is noticed later. */
    const uint64_t stamp = workspace->files.read ? 0 : os_file_status(path.full).stamp;
    const struct contents contents = workspace->files.read
                                         ? ask_host(&workspace->files, path.full, arena, size_limit)
                                         : disk_read(arena, path.full, size_limit);
    if (table_get(&workspace->input_paths, path.full))
        return contents;

    const struct input input = {path_copy(workspace->arena, path), stamp};
    PUSH(workspace->arena, workspace->inputs, input);
    table_put(workspace->arena, &workspace->input_paths, input.path.full, input.path.full);
    if (!contents.failure)
        PUSH(workspace->arena, workspace->files_read, input.path.shown);
    return contents;
}

const char *workspace_file(const struct workspace *workspace, size_t index)
{
    return index < workspace->files_read.count ? workspace->files_read.items[index] : NULL;
}

void workspace_add_text(struct workspace *workspace, struct path path, const char *text,
                        size_t size)
{
    struct contents *contents = NEW(workspace->arena, struct contents);
    contents->size = size;
    if (size <= MAX_SCRIPT_BYTES)
        contents->bytes = (const uint8_t *)arena_text(workspace->arena, text, size);
    const struct path file =
        path_in(workspace->arena, folder_of_file(workspace, path), path_name(path.full));
    table_put(workspace->arena, &workspace->texts, file.full, contents);
}

bool workspace_has_sought(struct workspace *workspace, struct path path)
{
    const char *name = path_name(path.full);
    const struct path file = path_in(workspace->arena, folder_of_file(workspace, path), name);
    char lower[MAX_NAME_BYTES];
    return table_get(&workspace->scripts, file.full) || table_get(&workspace->texts, file.full) ||
           (copy_in_lower_case(lower, name) && table_get(&workspace->sought, lower));
}
