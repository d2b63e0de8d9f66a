#include "compiler/library/watches.h"

#include "compiler/workspace/disk.h"

#include <stdlib.h>

struct extension {
    struct watches *watches;
    const struct os_notifier *notifier;
    const struct workspace *workspace;
    bool has_added;
};

static void watch_folder(void *context, const char *folder)
{
    struct extension *extension = context;
    struct watches *watches = extension->watches;
    /* Room comes first, so that running out of memory loses track of no watch. */
    PUSH(&watches->arena, watches->numbers, OS_NO_WATCH);
    const int number = os_notifier_watch(extension->notifier, folder);
    watches->numbers.items[watches->numbers.count - 1] = number;
    watches->is_partial |= number == OS_NO_WATCH;
    extension->has_added = true;
}

static void watch_link(void *context, const char *path)
{
    struct watches *watches = ((struct extension *)context)->watches;
    const char *name = arena_string(&watches->arena, path_name(path));
    table_put(&watches->arena, &watches->link_names, name, name);
    watch_folder(context, path_folder(&watches->arena, path));
}

static void watch_new_places(void *context)
{
    struct extension *extension = context;
    workspace_visit_places(extension->workspace, &extension->watches->cursor, watch_folder,
                           watch_link, extension);
}

bool watches_extend(struct watches *watches, const struct os_notifier *notifier,
                    const struct workspace *workspace)
{
    struct extension extension = {watches, notifier, workspace, false};
    watches->is_partial |= !arena_try(&watches->arena, watch_new_places, &extension);
    return extension.has_added;
}

static int compare_numbers(const void *left, const void *right)
{
    const int a = *(const int *)left, b = *(const int *)right;
    return (a > b) - (a < b);
}

/* The old watches go last, so that a folder which is still wanted misses no event. */
void watches_renew(struct watches *watches, const struct os_notifier *notifier,
                   const struct workspace *workspace)
{
    struct watches old = *watches;
    *watches = (struct watches){.arena.allocator = old.arena.allocator};
    watches_extend(watches, notifier, workspace);
    int *kept = watches->numbers.items;
    const size_t count = watches->numbers.count;
    if (count)
        qsort(kept, count, sizeof *kept, compare_numbers);
    for (uint32_t i = 0; i < old.numbers.count; i++)
        if (!count || !bsearch(&old.numbers.items[i], kept, count, sizeof *kept, compare_numbers))
            os_notifier_unwatch(notifier, old.numbers.items[i]);
    arena_free(&old.arena);
}
