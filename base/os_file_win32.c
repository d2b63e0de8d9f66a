/* Files and folders on Windows. */
#include "base/os.h"

#ifdef _WIN32

#include "base/hash.h"
#include "base/memory.h"

#include <errno.h>
#include <wchar.h>
#include <windows.h>

/* Lifts the limit of 260 characters from an absolute path. The second replaces a share's \\. */
#define LONG_PREFIX L"\\\\?\\"
#define SHARE_PREFIX L"\\\\?\\UNC\\"

enum {
    LONG_PREFIX_LENGTH = COUNT_OF(LONG_PREFIX) - 1,
    SHARE_PREFIX_LENGTH = COUNT_OF(SHARE_PREFIX) - 1,
    WIDE_PATH_SIZE = SHARE_PREFIX_LENGTH + OS_MAX_PATH,
    TICKS_IN_A_SECOND = 10000000,
    BUSY_TRIES = 25,
    BUSY_MS = 10
};

static int last_failure(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_DELETE_PENDING:
        return ENOENT;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_CANT_RESOLVE_FILENAME:
        return ELOOP;
    case ERROR_TOO_MANY_OPEN_FILES:
        return EMFILE;
    default:
        return EIO;
    }
}

static int widen_path(const char *path, wchar_t wide[WIDE_PATH_SIZE])
{
    wchar_t given[OS_MAX_PATH], full[OS_MAX_PATH];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, OS_MAX_PATH))
        return last_failure();
    const DWORD length = GetFullPathNameW(given, OS_MAX_PATH, full, NULL);
    if (length == 0 || length >= OS_MAX_PATH)
        return length ? ENAMETOOLONG : ENOENT;
    /* Even opening a pipe or a device, such as COM1, may wait or have an effect. */
    if (wcsncmp(full, L"\\\\.\\", LONG_PREFIX_LENGTH) == 0)
        return ENODEV;
    const bool has_prefix = wcsncmp(full, LONG_PREFIX, LONG_PREFIX_LENGTH) == 0;
    const bool is_share = !has_prefix && wcsncmp(full, L"\\\\", 2) == 0;
    wcscpy(wide, has_prefix ? L"" : is_share ? SHARE_PREFIX : LONG_PREFIX);
    wcscat(wide, is_share ? full + 2 : full);
    return 0;
}

/* Shares everything, so that an editor can always save the file meanwhile. */
static int open_file(const char *path, DWORD access, DWORD flags, HANDLE *file)
{
    wchar_t wide[WIDE_PATH_SIZE];
    const int failure = widen_path(path, wide);
    if (failure)
        return failure;
    *file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                        OPEN_EXISTING, flags | FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return *file == INVALID_HANDLE_VALUE ? last_failure() : 0;
}

/* Symbolic links and junctions are links. Other reparse points, such as a cloud drive's, are not.
 */
static enum os_entry_kind kind_of(DWORD attributes, DWORD reparse_tag)
{
    if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) && IsReparseTagNameSurrogate(reparse_tag))
        return OS_LINK;
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER : OS_FILE;
}

static bool may_hide_write(int64_t written)
{
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    const int64_t age = ((int64_t)now.dwHighDateTime << 32 | now.dwLowDateTime) - written;
    return written % TICKS_IN_A_SECOND == 0 && age < OS_COARSE_SECONDS * TICKS_IN_A_SECOND;
}

static int examine(HANDLE file, struct os_status *status)
{
    BY_HANDLE_FILE_INFORMATION place;
    FILE_BASIC_INFO times;
    FILE_ATTRIBUTE_TAG_INFO tag = {0};
    if (!GetFileInformationByHandle(file, &place) ||
        !GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times) ||
        ((place.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
         !GetFileInformationByHandleEx(file, FileAttributeTagInfo, &tag, sizeof tag)))
        return last_failure();
    const enum os_entry_kind kind = kind_of(place.dwFileAttributes, tag.ReparseTag);
    const uint64_t size = (uint64_t)place.nFileSizeHigh << 32 | place.nFileSizeLow;
    const int64_t facts[] = {place.nFileIndexHigh,
                             place.nFileIndexLow,
                             (int64_t)size,
                             times.LastWriteTime.QuadPart,
                             times.ChangeTime.QuadPart,
                             may_hide_write(times.LastWriteTime.QuadPart)};
    *status = (struct os_status){.is_regular = kind == OS_FILE,
                                 .is_folder = kind == OS_FOLDER,
                                 .size = size,
                                 .stamp = hash_bytes(0, facts, sizeof facts) | 1};
    return 0;
}

static struct os_status status_of(const char *path, DWORD flags)
{
    struct os_status status = {0};
    HANDLE file;
    int failure = open_file(path, FILE_READ_ATTRIBUTES, flags, &file);
    if (!failure) {
        failure = examine(file, &status);
        CloseHandle(file);
    }
    return failure ? (struct os_status){.failure = failure, .stamp = 2 * (uint64_t)failure}
                   : status;
}

struct os_status os_file_status(const char *path)
{
    return status_of(path, 0);
}

struct os_status os_link_status(const char *path)
{
    return status_of(path, FILE_FLAG_OPEN_REPARSE_POINT);
}

static bool narrow(const wchar_t *wide, char text[OS_MAX_PATH])
{
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, OS_MAX_PATH, NULL, NULL) > 0;
}

bool os_resolve_path(const char *path, char resolved[OS_MAX_PATH])
{
    HANDLE file;
    if (open_file(path, FILE_READ_ATTRIBUTES, 0, &file) != 0)
        return false;
    wchar_t wide[WIDE_PATH_SIZE];
    const DWORD length = GetFinalPathNameByHandleW(file, wide, WIDE_PATH_SIZE, 0);
    CloseHandle(file);
    if (length <= LONG_PREFIX_LENGTH || length >= WIDE_PATH_SIZE)
        return false;
    wchar_t *start = wide + LONG_PREFIX_LENGTH;
    if (wcsncmp(wide, SHARE_PREFIX, SHARE_PREFIX_LENGTH) == 0) {
        start = wide + SHARE_PREFIX_LENGTH - 2;
        *start = L'\\';
    }
    if (!narrow(start, resolved))
        return false;
    os_use_slashes(resolved);
    return true;
}

/* Links are read only to know which folders to watch, and Windows is polled instead. */
bool os_read_link(const char *path, char target[OS_MAX_PATH])
{
    (void)path;
    *target = '\0';
    return false;
}

void os_use_slashes(char *path)
{
    while ((path = strchr(path, '\\')))
        *path = '/';
}

size_t os_root_length(const char *path)
{
    static const char slashes[] = "/\\";
    size_t length = path[0] && path[1] == ':' ? 2 : 0;
    /* A share's root is //server/share/. */
    if (strspn(path, slashes) == 2) {
        length = 2 + strcspn(path + 2, slashes);
        length += path[length] ? 1 + strcspn(path + length + 1, slashes) : 0;
    }
    return length + (strspn(path + length, slashes) > 0);
}

int os_read_file(const char *path, uint8_t *bytes, size_t capacity, size_t *size)
{
    *size = 0;
    HANDLE file;
    int failure = open_file(path, GENERIC_READ, 0, &file);
    /* Editors and virus scanners lock a file for a moment when it is saved. */
    for (int tries = 0; failure == EBUSY && tries < BUSY_TRIES; tries++) {
        os_sleep(BUSY_MS);
        failure = open_file(path, GENERIC_READ, 0, &file);
    }
    if (failure)
        return failure;
    for (DWORD count = 1; count > 0 && *size < capacity && !failure; *size += count) {
        const size_t room = capacity - *size;
        if (!ReadFile(file, bytes + *size, room < MAXLONG ? (DWORD)room : MAXLONG, &count, NULL))
            failure = last_failure();
    }
    CloseHandle(file);
    return failure;
}

int os_list_folder(const char *path, os_entry_visitor *visit, void *context)
{
    wchar_t pattern[WIDE_PATH_SIZE + 2];
    const int failure = widen_path(path, pattern);
    if (failure)
        return failure;
    wcscat(pattern, pattern[wcslen(pattern) - 1] == L'\\' ? L"*" : L"\\*");
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileExW(pattern, FindExInfoBasic, &entry, FindExSearchNameMatch, NULL,
                                     FIND_FIRST_EX_LARGE_FETCH);
    /* An empty drive lacks even "." and "..". */
    if (search == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_NOT_FOUND ? 0 : last_failure();
    bool goes_on = true;
    do {
        char name[OS_MAX_PATH];
        if (narrow(entry.cFileName, name) && strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            goes_on = visit(context, name, kind_of(entry.dwFileAttributes, entry.dwReserved0));
    } while (goes_on && FindNextFileW(search, &entry));
    FindClose(search);
    return 0;
}

#endif
