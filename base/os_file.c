/* Files and folders on POSIX. */
#define _GNU_SOURCE /* for mkostemp, and for d_type, which saves a stat for each entry */

#include "base/os.h"

#ifndef _WIN32

#include "base/hash.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static struct os_status status_of(const char *path, int flags)
{
    struct stat file;
    if (fstatat(AT_FDCWD, path, &file, flags) != 0)
        return (struct os_status){.failure = errno, .stamp = 2 * (uint64_t)errno};
    const bool is_coarse = file.st_mtim.tv_nsec == 0 && file.st_ctim.tv_nsec == 0;
    const bool may_hide_write = is_coarse && time(NULL) - file.st_mtime < OS_COARSE_SECONDS;
    const int64_t facts[] = {(int64_t)file.st_ino, file.st_size,        file.st_mtim.tv_sec,
                             file.st_mtim.tv_nsec, file.st_ctim.tv_sec, file.st_ctim.tv_nsec,
                             may_hide_write};
    return (struct os_status){.is_regular = S_ISREG(file.st_mode),
                              .is_folder = S_ISDIR(file.st_mode),
                              .is_own = file.st_uid == geteuid(),
                              .size = (uint64_t)file.st_size,
                              .stamp = hash_bytes(0, facts, sizeof facts) | 1,
                              .modified = file.st_mtime};
}

struct os_status os_file_status(const char *path)
{
    return status_of(path, 0);
}

struct os_status os_link_status(const char *path)
{
    return status_of(path, AT_SYMLINK_NOFOLLOW);
}

bool os_resolve_path(const char *path, char resolved[OS_MAX_PATH])
{
    _Static_assert(OS_MAX_PATH >= PATH_MAX, "realpath writes up to PATH_MAX bytes");
    return realpath(path, resolved) != NULL;
}

bool os_read_link(const char *path, char target[OS_MAX_PATH])
{
    const ssize_t length = readlink(path, target, OS_MAX_PATH - 1);
    target[length > 0 ? length : 0] = '\0';
    return length > 0;
}

void os_use_slashes(char *path) /* NOLINT(readability-non-const-parameter): Windows writes it */
{
    (void)path;
}

size_t os_root_length(const char *path)
{
    return path[0] == '/';
}

int os_read_file(const char *path, uint8_t *bytes, size_t capacity, size_t *size)
{
    *size = 0;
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

static bool write_all(int file, const char *bytes, size_t size)
{
    while (size > 0) {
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

bool os_write_file(const char *path, const void *bytes, size_t size)
{
    char temporary[OS_MAX_PATH];
    const bool fits = snprintf(temporary, sizeof temporary, "%s.XXXXXX", path) < OS_MAX_PATH;
    const int file = fits ? mkostemp(temporary, O_CLOEXEC) : -1;
    if (file < 0)
        return false;
    const bool is_whole = write_all(file, bytes, size);
    if (close(file) == 0 && is_whole && rename(temporary, path) == 0)
        return true;
    unlink(temporary);
    return false;
}

void os_touch_file(const char *path)
{
    (void)utimensat(AT_FDCWD, path, NULL, 0);
}

void os_remove_file(const char *path)
{
    unlink(path);
}

int os_make_folder(const char *path)
{
    return mkdir(path, 0700) == 0 ? 0 : errno;
}

static enum os_entry_kind kind_of(DIR *folder, const struct dirent *entry)
{
    unsigned type = entry->d_type;
    struct stat file;
    const int descriptor = dirfd(folder);
    if (type == DT_UNKNOWN && descriptor >= 0 &&
        fstatat(descriptor, entry->d_name, &file, AT_SYMLINK_NOFOLLOW) == 0)
        type = IFTODT(file.st_mode);
    if (type == DT_LNK)
        return OS_LINK;
    return type == DT_DIR ? OS_FOLDER : OS_FILE;
}

int os_list_folder(const char *path, os_entry_visitor *visit, void *context)
{
    DIR *folder = opendir(path);
    if (!folder)
        return errno;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
            !visit(context, entry->d_name, kind_of(folder, entry)))
            break;
    closedir(folder);
    return 0;
}

#endif
