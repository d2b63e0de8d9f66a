#define _DEFAULT_SOURCE /* for d_type, which saves a stat for each entry */

#include "compiler/workspace/disk.h"

#include "base/characters.h"
#include "base/hash.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

struct path path_copy(struct arena *arena, struct path path)
{
    return (struct path){arena_text(arena, path.shown, strlen(path.shown)),
                         arena_text(arena, path.full, strlen(path.full))};
}

const char *path_join(struct arena *arena, const char *folder, const char *name)
{
    const bool needs_slash = *folder && folder[strlen(folder) - 1] != '/';
    return arena_format(arena, "%s%s%s", folder, needs_slash ? "/" : "", name);
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(struct arena *arena, const char *path)
{
    const size_t length = (size_t)(path_name(path) - path);
    return arena_text(arena, path, length > 1 ? length - 1 : length);
}

const char *path_resolved(struct arena *arena, const char *path)
{
    char resolved[PATH_MAX];
    const char *best = realpath(path, resolved) ? resolved : path;
    return arena_text(arena, best, strlen(best));
}

bool path_is_within(const char *path, const char *folder)
{
    const size_t length = strlen(folder);
    return length > 0 && strncmp(path, folder, length) == 0 &&
           (!path[length] || path[length] == '/' || folder[length - 1] == '/');
}

bool path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && equal_in_any_case(dot, extension);
}

uint64_t disk_stamp(const char *path)
{
    struct stat about;
    if (stat(path, &about) != 0)
        return 0;
    const int64_t facts[] = {(int64_t)about.st_ino, about.st_size,        about.st_mtim.tv_sec,
                             about.st_mtim.tv_nsec, about.st_ctim.tv_sec, about.st_ctim.tv_nsec};
    return hash_bytes(0, facts, sizeof facts) | 1;
}

bool disk_is_folder(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

static int read_into(const char *path, uint8_t *bytes, size_t capacity, size_t *size)
{
    /* It was a regular file a moment ago, but may have become a pipe since. */
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file < 0)
        return errno;
    int failure = 0;
    while (*size < capacity && !failure) {
        const ssize_t count = read(file, bytes + *size, capacity - *size);
        if (count == 0)
            break;
        if (count > 0)
            *size += (size_t)count;
        else if (errno != EINTR)
            failure = errno;
    }
    close(file);
    return failure;
}

struct contents disk_read(struct arena *arena, const char *path, size_t size_limit)
{
    struct stat about;
    if (stat(path, &about) != 0)
        return (struct contents){.failure = errno};
    if (!S_ISREG(about.st_mode))
        return (struct contents){.failure = S_ISDIR(about.st_mode) ? EISDIR : ENODEV};
    if ((uint64_t)about.st_size > size_limit)
        return (struct contents){.failure = EFBIG};

    uint8_t *bytes = NEW_ARRAY(arena, uint8_t, (size_t)about.st_size + 1);
    struct contents contents = {.bytes = bytes};
    contents.failure = read_into(path, bytes, (size_t)about.st_size, &contents.size);
    return contents;
}

struct listing {
    DIR *folder;
    bool (*visit)(void *context, const char *name, enum entry_kind kind);
    void *context;
};

static enum entry_kind kind_of(DIR *folder, const struct dirent *entry)
{
    unsigned type = entry->d_type;
    struct stat about;
    const int descriptor = dirfd(folder);
    if (type == DT_UNKNOWN && descriptor >= 0 &&
        fstatat(descriptor, entry->d_name, &about, AT_SYMLINK_NOFOLLOW) == 0)
        type = IFTODT(about.st_mode);
    if (type == DT_LNK)
        return ENTRY_LINK;
    return type == DT_DIR ? ENTRY_FOLDER : ENTRY_FILE;
}

static void visit_entries(void *context)
{
    const struct listing *listing = context;
    for (const struct dirent *entry; (entry = readdir(listing->folder));) {
        const char *name = entry->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0 &&
            !listing->visit(listing->context, name, kind_of(listing->folder, entry)))
            return;
    }
}

int disk_list(struct arena *arena, const char *path,
              bool (*visit)(void *context, const char *name, enum entry_kind kind), void *context)
{
    struct listing listing = {opendir(path), visit, context};
    if (!listing.folder)
        return errno;
    const bool had_memory = arena_try(arena, visit_entries, &listing);
    closedir(listing.folder);
    if (!had_memory)
        arena_fail(arena);
    return 0;
}
