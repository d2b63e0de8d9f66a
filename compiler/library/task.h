/* A task is one piece of a library's work, with an arena and diagnostics of its own. It is where
 * the arenas jump to when memory runs out. */
#pragma once

#include "compiler/library/queue.h"

struct task;
typedef void task_function(struct task *task);

struct task {
    mote_library *library;
    struct generation *generation;
    struct queue *queue;
    task_function *work;
    void *argument;

    struct arena arena;
    struct diagnostics diagnostics;
    struct version *version; /* the one being compiled, if any; released when the task ends */
    mote_status status;
    bool is_for_gpu; /* at first, as the library is */
};

/* The caller fills the first five members. Queues the diagnostics, and returns MOTE_ERROR_MEMORY,
 * else the status that the work set, else MOTE_ERROR_SCRIPT if there was an error. */
mote_status run_task(struct task task);
