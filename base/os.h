/* All that the libraries ask of the operating system beyond ISO C. A port implements this. */
#pragma once

#include "base/os_thread.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* ---- Files: os_file*.c. Paths are UTF-8 on Windows. An int result is an errno, or 0. -------- */

enum { OS_MAX_PATH = 4096 };

/* FAT and Emscripten keep times too coarse to tell two quick writes apart. There a file's stamp
 * changes once more, this long after a write. */
enum { OS_COARSE_SECONDS = 2 };

/* All but `failure` and `stamp` is zero if the file cannot be examined. */
struct os_status {
    int failure;
    bool is_regular, is_folder;
    uint64_t size;
    uint64_t stamp; /* changes whenever the file or the failure does */
    /* Windows does not give these two. */
    bool is_own;
    int64_t modified; /* as time() counts */
};

/* Has '/' divide the path, as the libraries expect, where the system also takes a backslash. */
void os_use_slashes(char *path);
/* The length of the start of an absolute path, such as "/" or "C:/", or 0 for a relative path. */
size_t os_root_length(const char *path);

/* The first follows a symbolic link at the end of the path, and the second does not. */
struct os_status os_file_status(const char *path);
struct os_status os_link_status(const char *path);
/* The absolute path, without links, dots or doubled slashes. */
bool os_resolve_path(const char *path, char resolved[OS_MAX_PATH]);
/* False if the path does not end in a symbolic link. */
bool os_read_link(const char *path, char target[OS_MAX_PATH]);

/* Never waits for a pipe or a device. */
int os_read_file(const char *path, uint8_t *bytes, size_t capacity, size_t *size);

enum os_entry_kind { OS_FILE, OS_FOLDER, OS_LINK };
typedef bool os_entry_visitor(void *context, const char *name, enum os_entry_kind kind);

/* Visits each entry but "." and "..", until a visit returns false. */
int os_list_folder(const char *path, os_entry_visitor *visit, void *context);

/* ---- Writing files. Only the cache of machine code does, so Windows has none of these. ------ */

/* Replaces the file atomically, by way of one named PATH.XXXXXX that a crash may leave behind. */
bool os_write_file(const char *path, const void *bytes, size_t size);
void os_touch_file(const char *path);
void os_remove_file(const char *path);
/* Only this user may enter it. */
int os_make_folder(const char *path);

/* ---- Sleeping until files change: os_notifier*.c ------------------------------------------- */

enum { OS_NO_WATCH = -1 };

struct os_notifier {
    int events; /* -1 if the system sends none */
    int wake_pipe[2];
};

bool os_notifier_open(struct os_notifier *notifier);
void os_notifier_close(const struct os_notifier *notifier);
/* Gives the watch's number, which is the same for any path to one folder, or OS_NO_WATCH if changes
 * there will go unreported. */
int os_notifier_watch(const struct os_notifier *notifier, const char *folder);
/* Does nothing if there is no such watch. */
void os_notifier_unwatch(const struct os_notifier *notifier, int number);
/* May return early. */
void os_notifier_wait(const struct os_notifier *notifier, int milliseconds);
/* Ends the wait soon, from any thread. Never blocks. */
void os_notifier_wake(const struct os_notifier *notifier);
/* Passes on the name of each file that has changed, or null for a change to a folder. */
void os_notifier_drain(const struct os_notifier *notifier,
                       void (*on_change)(void *context, const char *name), void *context);

/* ---- Text: os_text*.c ----------------------------------------------------------------------- */

/* strtod in the C locale. Returns the length of the number. */
size_t os_read_double(const char *text, double *value);

/* `text` has room for three bytes for each two. An unpaired surrogate becomes three bytes, and an
 * odd last byte is dropped. False if the system cannot convert. */
bool os_utf16_to_utf8(const uint8_t *bytes, size_t size, bool is_big_endian, char *text,
                      size_t *length);
