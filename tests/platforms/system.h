/* What an editor does to files, in each platform's own calls. Paths are relative, and UTF-8. */
#pragma once

#include <stdio.h>

#ifdef _WIN32

#include <windows.h>

#define PLATFORM "Windows"

enum { WIDE_SIZE = 2048 };

static inline const wchar_t *widen(const char *path, wchar_t wide[WIDE_SIZE])
{
    wchar_t relative[WIDE_SIZE];
    MultiByteToWideChar(CP_UTF8, 0, path, -1, relative, WIDE_SIZE);
    wcscpy(wide, L"\\\\?\\");
    GetFullPathNameW(relative, WIDE_SIZE - 4, wide + 4, NULL);
    return wide;
}

#define WIDE(path) widen(path, (wchar_t[WIDE_SIZE]){0})
#define create_file(path) _wfopen(WIDE(path), L"wb")
#define make_folder(path) CreateDirectoryW(WIDE(path), NULL)
#define replace_file(from, to) MoveFileExW(WIDE(from), WIDE(to), MOVEFILE_REPLACE_EXISTING)
#define pause_briefly() Sleep(2)

#else

#include <sys/stat.h>
#include <time.h>

#define PLATFORM "wasm"

#define create_file(path) fopen(path, "wb")
#define make_folder(path) mkdir(path, 0700)
#define replace_file rename
#define pause_briefly() nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL)

#endif

static inline void write_file(const char *path, const void *bytes, size_t size)
{
    FILE *file = create_file(path);
    if (!file)
        return;
    fwrite(bytes, 1, size, file);
    fclose(file);
}
