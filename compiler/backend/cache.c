/* Entries are spread by key over 256 subfolders, each with its share of the bound, so that a write
 * has only a few neighbours to look at. The least recently used go first. */
#include "compiler/backend/cache.h"

#include "base/hash.h"
#include "compiler/workspace/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    SHELF_BYTES = 1 << 20,
    SHELF_ENTRIES = 64,
    MAX_ENTRY_BYTES = 64 << 20,
    KEY_DIGITS = 32,
    HOUR = 3600
};

/* An entry is the object and then this. */
struct seal {
    struct cache_key key;
    uint64_t checksum;
};

static const char *shelf_of(struct arena *arena, const char *folder, struct cache_key key)
{
    return arena_format(arena, "%s/%02x", folder, (unsigned)(key.halves[0] >> 56));
}

static const char *entry_of(struct arena *arena, const char *folder, struct cache_key key)
{
    return arena_format(arena, "%s/%016" PRIx64 "%016" PRIx64, shelf_of(arena, folder, key),
                        key.halves[0], key.halves[1]);
}

static struct seal seal_of(struct cache_key key, const void *object, size_t size)
{
    return (struct seal){key, hash_bytes(key.halves[0], object, size)};
}

bool cache_read(const char *folder, struct cache_key key, struct arena *arena, struct text *object)
{
    if (!folder || !*folder)
        return false;
    const char *path = entry_of(arena, folder, key);
    struct stat about;
    /* An entry is code that will be run, so only the user's own is trusted. */
    if (stat(path, &about) != 0 || about.st_uid != geteuid())
        return false;
    const struct contents entry = disk_read(arena, path, MAX_ENTRY_BYTES + sizeof(struct seal));
    if (entry.failure || entry.size < sizeof(struct seal))
        return false;
    const size_t size = entry.size - sizeof(struct seal);
    const struct seal seal = seal_of(key, entry.bytes, size);
    if (memcmp(&seal, entry.bytes + size, sizeof seal) != 0)
        return false;

    if (time(NULL) - about.st_mtime > HOUR)
        (void)utimensat(AT_FDCWD, path, NULL, 0);
    *object = (struct text){(char *)entry.bytes, size, entry.size};
    object->bytes[size] = '\0';
    return true;
}

static void make_folders(struct arena *arena, const char *path)
{
    if (mkdir(path, 0700) == 0 || errno != ENOENT || path_name(path) == path)
        return;
    make_folders(arena, path_folder(arena, path));
    (void)mkdir(path, 0700);
}

static bool write_all(int file, const void *start, size_t size)
{
    for (const char *bytes = start; size > 0;) {
        const ssize_t count = write(file, bytes, size);
        if (count < 0 && errno == EINTR)
            continue;
        if (count <= 0)
            return false;
        bytes += count;
        size -= (size_t)count;
    }
    return true;
}

/* A crash can leave an entry short, which its seal shows; so there is no need to wait on fsync. */
static bool write_atomically(struct arena *arena, const char *path, const struct text *object,
                             struct seal seal)
{
    char *temporary = arena_format(arena, "%s.XXXXXX", path);
    const int file = mkstemp(temporary);
    if (file < 0)
        return false;
    (void)fcntl(file, F_SETFD, FD_CLOEXEC);
    const bool is_whole =
        write_all(file, object->bytes, object->length) && write_all(file, &seal, sizeof seal);
    if (close(file) == 0 && is_whole && rename(temporary, path) == 0)
        return true;
    unlink(temporary);
    return false;
}

struct stored {
    const char *path;
    time_t used;
    size_t size;
};

struct shelf {
    struct arena *arena;
    const char *path;
    ARRAY(struct stored) entries;
};

/* Abandoned temporary files count too. Nothing else in the folder is ever touched. */
static bool note_entry(void *context, const char *name, enum entry_kind kind)
{
    struct shelf *shelf = context;
    if (kind != ENTRY_FILE || strspn(name, "0123456789abcdef") != KEY_DIGITS ||
        (name[KEY_DIGITS] && strlen(name + KEY_DIGITS) != strlen(".XXXXXX")))
        return true;
    const char *path = path_join(shelf->arena, shelf->path, name);
    struct stat about;
    if (stat(path, &about) == 0)
        PUSH(shelf->arena, shelf->entries,
             (struct stored){path, about.st_mtime, (size_t)about.st_size});
    return true;
}

static int newest_first(const void *a, const void *b)
{
    const time_t first = ((const struct stored *)a)->used,
                 second = ((const struct stored *)b)->used;
    return (first < second) - (first > second);
}

static void trim(struct shelf *shelf, const char *spared, size_t size)
{
    disk_list(shelf->arena, shelf->path, note_entry, shelf);
    if (shelf->entries.count > 1)
        qsort(shelf->entries.items, shelf->entries.count, sizeof(struct stored), newest_first);
    for (uint32_t i = 0, count = 1; i < shelf->entries.count; i++) {
        const struct stored *entry = &shelf->entries.items[i];
        if (strcmp(entry->path, spared) == 0)
            continue;
        size += entry->size;
        if (++count > SHELF_ENTRIES || size > SHELF_BYTES)
            unlink(entry->path);
    }
}

void cache_write(const char *folder, struct cache_key key, struct arena *arena,
                 const struct text *object)
{
    if (!folder || !*folder || object->length > MAX_ENTRY_BYTES)
        return;
    struct shelf shelf = {.arena = arena, .path = shelf_of(arena, folder, key)};
    const char *path = entry_of(arena, folder, key);
    make_folders(arena, shelf.path);
    if (write_atomically(arena, path, object, seal_of(key, object->bytes, object->length)))
        trim(&shelf, path, object->length + sizeof(struct seal));
}
