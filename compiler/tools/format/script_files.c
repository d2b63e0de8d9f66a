#include "compiler/tools/format/script_files.h"

#include "compiler/workspace/file_kinds.h"
#include "compiler/workspace/reader.h"
#include "grammar/syntax.h"

#include <errno.h>

/* Links to folders are not followed, so the depth is bounded by the length of a path. */
static void add_files(struct arena *arena, const char *path, path_array *files)
{
    const struct listing listing = disk_list(arena, path, SIZE_MAX);
    if (listing.failure)
        PUSH(arena, *files, path);
    for (uint32_t i = 0; i < listing.entries.count; i++) {
        const struct folder_entry *entry = &listing.entries.items[i];
        if (entry->name[0] == '.')
            continue;
        if (entry->kind == OS_FOLDER)
            add_files(arena, path_join(arena, path, entry->name), files);
        else if (is_script_file(entry->name))
            PUSH(arena, *files, path_join(arena, path, entry->name));
    }
}

path_array find_script_files(struct arena *arena, const char *path)
{
    path_array files = {0};
    add_files(arena, path, &files);
    return files;
}

static struct script_file failed(int failure)
{
    return (struct script_file){.failure = failure_text(failure)};
}

struct script_file read_script_file(struct arena *arena, const char *path)
{
    const struct contents contents = disk_read(arena, path, MAX_SCRIPT_BYTES);
    if (contents.failure)
        return failed(contents.failure == EISDIR ? disk_list(arena, path, 0).failure
                                                 : contents.failure);
    if (!is_script_file(path))
        return (struct script_file){
            .failure = "its name does not end in .particle, .particle2, .material or .program"};
    return (struct script_file){contents.bytes, .size = contents.size};
}

struct script_file read_script_stream(struct arena *arena, FILE *stream)
{
    uint8_t *bytes = NEW_ARRAY(arena, uint8_t, MAX_SCRIPT_BYTES + 1);
    const size_t size = fread(bytes, 1, MAX_SCRIPT_BYTES + 1, stream);
    if (ferror(stream) || size > MAX_SCRIPT_BYTES)
        return failed(ferror(stream) ? errno : EFBIG);
    return (struct script_file){bytes, .size = size};
}
