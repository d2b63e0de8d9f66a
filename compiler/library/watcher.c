/* A change is found by comparing the workspace with the disk. The system's file events only say
 * when to compare. Without events the watcher compares often, and with them still now and then,
 * since network and container mounts send none. */
#include "compiler/library/watcher.h"

#include "compiler/library/library.h"
#include "compiler/library/watches.h"

enum {
    POLLING_MS = 25,
    DOUBLE_CHECK_MS = 500,
    QUIET_MS = 8,       /* a save is over when nothing has changed for this long */
    MAX_SETTLE_MS = 250 /* for a save to be over, or a missing file to come back */
};

/* The members from `library` on are guarded by the library's lock. */
struct watcher {
    struct os_notifier notifier;
    os_thread thread;
    bool has_thread;
    mote_library *library;
    bool must_stop;
    bool must_compare;
    bool must_renew; /* the watches may be on the wrong folders */
    struct watches watches;
    int64_t next_comparison;
};

static int64_t now_ms(void)
{
    return (int64_t)(os_seconds() * 1000);
}

static const struct workspace *newest_workspace(const mote_library *library)
{
    return (library->pending ? library->pending : library->current)->workspace;
}

/* A file may have changed before its folder was watched, so a new watch calls for a comparison. */
static void update_watches(struct watcher *watcher)
{
    const struct workspace *workspace = newest_workspace(watcher->library);
    if (watcher->must_renew)
        watches_renew(&watcher->watches, &watcher->notifier, workspace);
    if (watcher->must_renew || watches_extend(&watcher->watches, &watcher->notifier, workspace))
        watcher->must_compare = true;
    watcher->must_renew = false;
}

static void note_change(void *context, const char *name)
{
    struct watcher *watcher = context;
    const struct workspace *workspace = newest_workspace(watcher->library);
    watcher->must_compare |= name && workspace_cares_for(workspace, name);
    /* A watch follows a folder and not its path, so a replaced folder or link needs a new one. */
    watcher->must_renew |= !name || table_get(&watcher->watches.link_names, name);
    /* Comparing cannot tell apart two writes within one tick of the file system's clock. */
    if (name && workspace_has_read(workspace, name))
        watcher->library->is_stale = true;
}

static struct disk_changes compare(struct watcher *watcher)
{
    const int64_t start = now_ms();
    const struct disk_changes changes =
        workspace_compare_with_disk(newest_workspace(watcher->library));
    const int64_t end = now_ms();
    /* However many the files, looking at them takes only a small share of a core. */
    watcher->next_comparison =
        end + (watcher->watches.is_partial ? POLLING_MS : DOUBLE_CHECK_MS) + 10 * (end - start);
    watcher->must_compare = false;
    return changes;
}

static void wait_until_settled(struct watcher *watcher, struct disk_changes changes)
{
    const int64_t deadline = now_ms() + MAX_SETTLE_MS;
    uint64_t earlier;
    do {
        earlier = changes.digest;
        os_unlock(&watcher->library->lock);
        os_sleep(QUIET_MS);
        os_lock(&watcher->library->lock);
        os_notifier_drain(&watcher->notifier, note_change, watcher);
        changes = compare(watcher);
    } while ((changes.digest != earlier || changes.has_gap) && now_ms() < deadline &&
             !watcher->must_stop);
}

static void free_retired(mote_library *library)
{
    if (!library->retired)
        return;
    generation_destroy(library->retired);
    library->retired = NULL;
    generation_release_versions(library->current);
    release_replaced_origins(library);
}

static void rebuild(struct watcher *watcher)
{
    mote_library *library = watcher->library;
    free_retired(library);
    struct generation *generation = generation_build(library, &(struct reload){0});
    /* Without memory the library stays stale, so the build is tried again later. */
    if (!generation)
        return;
    generation_destroy(library->pending);
    library->pending = generation;
    library->is_stale = false;
    watcher->must_renew = true;
    update_watches(watcher);
}

static void check_for_changes(struct watcher *watcher)
{
    mote_library *library = watcher->library;
    free_retired(library);
    os_notifier_drain(&watcher->notifier, note_change, watcher);
    update_watches(watcher);
    if (!library->is_stale && !watcher->must_compare && now_ms() < watcher->next_comparison)
        return;
    const struct disk_changes changes = compare(watcher);
    if (!library->is_stale && changes.digest == 0)
        return;
    wait_until_settled(watcher, changes);
    if (!watcher->must_stop)
        rebuild(watcher);
}

static void *watch(void *context)
{
    struct watcher *watcher = context;
    os_mutex *lock = &watcher->library->lock;
    os_lock(lock);
    while (!watcher->must_stop) {
        check_for_changes(watcher);
        const int64_t wait =
            watcher->must_compare ? POLLING_MS : watcher->next_comparison - now_ms();
        os_unlock(lock);
        os_notifier_wait(&watcher->notifier, wait > 0 ? (int)wait : 0);
        os_lock(lock);
    }
    os_unlock(lock);
    return NULL;
}

bool watcher_start(mote_library *library)
{
    struct watcher *watcher = memory_zeroed(&library->allocator, sizeof *watcher);
    if (!watcher || !os_notifier_open(&watcher->notifier)) {
        memory_free(&library->allocator, watcher);
        return false;
    }
    watcher->library = library;
    watcher->watches.arena.allocator = library->allocator;
    library->watcher = watcher;
    watcher->has_thread = os_thread_start(&watcher->thread, watch, watcher);
    return true;
}

void watcher_poll(mote_library *library)
{
    if (!library->watcher->has_thread)
        check_for_changes(library->watcher);
}

void watcher_stop(mote_library *library)
{
    struct watcher *watcher = library->watcher;
    if (!watcher)
        return;
    os_lock(&library->lock);
    watcher->must_stop = true;
    os_unlock(&library->lock);
    os_notifier_wake(&watcher->notifier);
    if (watcher->has_thread)
        os_thread_join(watcher->thread);
    os_notifier_close(&watcher->notifier);
    arena_free(&watcher->watches.arena);
    memory_free(&library->allocator, watcher);
}

void watcher_wake(mote_library *library)
{
    if (!library->watcher)
        return;
    library->watcher->must_renew = true;
    os_notifier_wake(&library->watcher->notifier);
}

void watcher_catch_up(mote_library *library)
{
    if (library->watcher &&
        workspace_has_new_places(newest_workspace(library), library->watcher->watches.cursor))
        os_notifier_wake(&library->watcher->notifier);
}
