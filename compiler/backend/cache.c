/* Entries are spread by key over 256 subfolders, or buckets, each with its share of the size limit,
 * so that a write has only a few neighbours to look at. The least recently used go first. */
#include "compiler/backend/cache.h"

#include "base/hash.h"
#include "compiler/workspace/disk.h"

#include <errno.h>
#include <inttypes.h>
#include <time.h>

enum {
    BUCKET_BYTES = 1 << 20,
    BUCKET_ENTRIES = 64,
    MAX_ENTRY_BYTES = 64 << 20,
    KEY_DIGITS = 32,
    HOUR = 3600
};

/* Follows the object in its file. It shows a file that a crash cut short, so no fsync is needed. */
struct cache_trailer {
    struct cache_key key;
    uint64_t checksum;
};

static const char *entry_path(struct arena *arena, const char *folder, struct cache_key key)
{
    return arena_format(arena, "%s/%02x/%016" PRIx64 "%016" PRIx64, folder,
                        (unsigned)(key.halves[0] >> 56), key.halves[0], key.halves[1]);
}

bool cache_read(const char *folder, struct cache_key key, struct arena *arena, struct text *object)
{
    if (!folder || !*folder)
        return false;
    const char *path = entry_path(arena, folder, key);
    const struct os_status file = os_file_status(path);
    /* An entry is code that will be run, so only the user's own is trusted. */
    if (!file.is_own)
        return false;
    struct cache_trailer trailer = {.key = key};
    const struct contents entry = disk_read(arena, path, MAX_ENTRY_BYTES + sizeof trailer);
    if (entry.failure || entry.size < sizeof trailer)
        return false;
    const size_t size = entry.size - sizeof trailer;
    trailer.checksum = hash_bytes(key.halves[0], entry.bytes, size);
    if (memcmp(&trailer, entry.bytes + size, sizeof trailer) != 0)
        return false;

    if (time(NULL) - file.modified > HOUR)
        os_touch_file(path);
    *object = (struct text){(char *)entry.bytes, size, entry.size};
    object->bytes[size] = '\0';
    return true;
}

static void make_folders(struct arena *arena, const char *path)
{
    if (os_make_folder(path) != ENOENT || path_name(path) == path)
        return;
    make_folders(arena, path_folder(arena, path));
    os_make_folder(path);
}

/* Abandoned temporary files count too. Nothing else in a bucket is ever touched. */
static bool is_cache_file(const struct folder_entry *entry)
{
    return entry->kind == OS_FILE && strspn(entry->name, "0123456789abcdef") == KEY_DIGITS &&
           (!entry->name[KEY_DIGITS] || strlen(entry->name + KEY_DIGITS) == strlen(".XXXXXX"));
}

struct cache_file {
    const char *path;
    struct os_status status;
};

static int newest_first(const void *a, const void *b)
{
    const struct cache_file *first = a, *second = b;
    return (first->status.modified < second->status.modified) -
           (first->status.modified > second->status.modified);
}

/* Spares the entry that has just been written, which has that path and size. */
static void trim_bucket(struct arena *arena, const char *bucket, const char *spared, uint64_t size)
{
    const struct listing listing = disk_list(arena, bucket, SIZE_MAX);
    struct cache_file *files = NEW_ARRAY(arena, struct cache_file, listing.entries.count);
    size_t count = 0;
    for (uint32_t i = 0; i < listing.entries.count; i++) {
        const char *path = path_join(arena, bucket, listing.entries.items[i].name);
        if (is_cache_file(&listing.entries.items[i]) && strcmp(path, spared) != 0)
            files[count++] = (struct cache_file){path, os_file_status(path)};
    }
    qsort(files, count, sizeof *files, newest_first);
    for (size_t i = 0; i < count; i++) {
        size += files[i].status.size;
        if (i + 1 >= BUCKET_ENTRIES || size > BUCKET_BYTES)
            os_remove_file(files[i].path);
    }
}

void cache_write(const char *folder, struct cache_key key, struct arena *arena,
                 const struct text *object)
{
    if (!folder || !*folder || object->length > MAX_ENTRY_BYTES)
        return;
    const struct cache_trailer trailer = {key,
                                          hash_bytes(key.halves[0], object->bytes, object->length)};
    struct text entry = {0};
    text_append(arena, &entry, object->bytes, object->length);
    text_append(arena, &entry, (const char *)&trailer, sizeof trailer);

    const char *path = entry_path(arena, folder, key), *bucket = path_folder(arena, path);
    make_folders(arena, bucket);
    if (os_write_file(path, entry.bytes, entry.length))
        trim_bucket(arena, bucket, path, entry.length);
}
