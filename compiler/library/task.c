#include "compiler/library/task.h"

#include "compiler/library/library.h"
#include "runtime/program/version.h"

#include <fenv.h>

static void work_and_report(void *context)
{
    struct task *task = context;
    task->work(task);
    workspace_report_limits(task->generation->workspace, &task->diagnostics);
    queue_add(task->queue, lay_out_diagnostics(&task->arena, &task->diagnostics));
}

static void set_escapes(const struct task *task, struct arena *escape)
{
    task->generation->arena.escape = escape;
    task->library->arena.escape = escape;
    task->queue->arena.escape = escape;
}

mote_status run_task(struct task task)
{
    task.arena = (struct arena){.allocator = task.library->allocator};
    task.diagnostics = (struct diagnostics){.arena = &task.arena};
    task.is_for_gpu = task.library->is_for_gpu;
    set_escapes(&task, &task.arena);
    /* The whole environment, since libc reads and prints numbers by the x87's mode too. */
    fenv_t hosts;
    (void)fegetenv(&hosts);
    (void)fesetenv(FE_DFL_ENV);
    const bool had_memory = arena_try(&task.arena, work_and_report, &task);
    (void)fesetenv(&hosts);
    set_escapes(&task, NULL);
    if (task.generation->workspace)
        workspace_trace(task.generation->workspace, NULL);
    version_release(task.version);
    arena_free(&task.arena);

    if (!had_memory)
        return MOTE_ERROR_MEMORY;
    return task.status == MOTE_OK && has_failing_error(&task.diagnostics) ? MOTE_ERROR_SCRIPT
                                                                          : task.status;
}
