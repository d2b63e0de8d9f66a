/* The one place where a library's work meets the arenas' jump on running out of memory. */
#include "compiler/library/library.h"

struct attempt {
    struct task *task;
    void (*work)(struct task *task);
};

static void work_and_report(void *context)
{
    const struct attempt *attempt = context;
    struct task *task = attempt->task;
    attempt->work(task);
    workspace_report_limits(task->generation->workspace, &task->diagnostics);
    queue_add(task->queue, lay_out_all(&task->arena, &task->diagnostics));
}

static void set_escapes(const struct task *task, struct arena *escape)
{
    task->generation->arena.escape = escape;
    task->library->arena.escape = escape;
    task->queue->arena.escape = escape;
}

mote_status run_task(struct task task, void (*work)(struct task *task))
{
    task.arena = (struct arena){.allocator = task.library->allocator};
    task.diagnostics = (struct diagnostics){.arena = &task.arena};
    set_escapes(&task, &task.arena);
    const bool had_memory = arena_try(&task.arena, work_and_report, &(struct attempt){&task, work});
    set_escapes(&task, NULL);
    if (task.generation->workspace)
        workspace_trace(task.generation->workspace, NULL);
    version_release(task.version);
    arena_free(&task.arena);

    if (!had_memory)
        return MOTE_ERROR_MEMORY;
    return task.status == MOTE_OK && task.diagnostics.errors > 0 ? MOTE_ERROR_SCRIPT : task.status;
}

mote_status run_host_task(mote_library *library, void (*work)(struct task *task), void *argument)
{
    const struct task task = {library, library->current, &library->queue, .argument = argument};
    const mote_status status = run_task(task, work);
    watcher_catch_up(library);
    return status;
}

mote_status run_locked(mote_library *library, void (*work)(struct task *task), void *argument)
{
    os_lock(&library->lock);
    const mote_status status = run_host_task(library, work, argument);
    os_unlock(&library->lock);
    return status;
}

void outdate_pending(mote_library *library)
{
    if (!library->pending)
        return;
    generation_destroy(library->pending);
    library->pending = NULL;
    library->is_stale = true;
    watcher_wake(library);
}
