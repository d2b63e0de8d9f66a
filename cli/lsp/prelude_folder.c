#include "cli/lsp/prelude_folder.h"

#include "base/path_name.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool make_folder(struct prelude_folder *folder)
{
    const char *base = getenv("TMPDIR");
    (void)snprintf(folder->path, sizeof folder->path, "%s/mote-prelude-XXXXXX",
                   base && base[0] == '/' ? base : "/tmp");
    if (!mkdtemp(folder->path))
        folder->path[0] = '\0';
    return folder->path[0] != '\0';
}

const char *prelude_file_path(struct prelude_folder *folder, struct arena *arena,
                              const struct source *stock)
{
    /* The system may have swept the folder away since it was made. */
    if (!os_file_status(folder->path).is_folder && !make_folder(folder))
        return NULL;
    const char *path = arena_format(arena, "%s/%s", folder->path, path_name(stock->path));
    const bool exists =
        os_file_status(path).is_regular ||
        (os_write_file(path, stock->text, stock->size) && chmod(path, S_IRUSR) == 0);
    return exists ? path : NULL;
}

static bool remove_entry(void *context, const char *name, enum os_entry_kind kind)
{
    const struct prelude_folder *folder = context;
    char path[OS_MAX_PATH];
    if (kind == OS_FILE && snprintf(path, sizeof path, "%s/%s", folder->path, name) < OS_MAX_PATH)
        os_remove_file(path);
    return true;
}

void remove_prelude_folder(const struct prelude_folder *folder)
{
    if (os_list_folder(folder->path, remove_entry, (void *)folder) == 0)
        (void)rmdir(folder->path);
}
