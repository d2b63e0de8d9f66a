/* The inside of a mote_library, for the files that implement it.
 *
 * Threads. The watcher holds `lock` whenever it looks at a library, and the host holds it whenever
 * it changes one. The watcher only reads `current`, `requests` and `uses`, so the host may read
 * those without the lock. `queue` is the host's alone. */
#pragma once

#include "compiler/library/compile.h"
#include "compiler/library/queue.h"
#include "compiler/workspace/loading.h"

/* One thing that the host added or loaded, kept so that it can be done again. It is one block. */
struct request {
    enum request_kind { REQUEST_SEARCH_PATH, REQUEST_PATH, REQUEST_TEXT } kind;
    struct path path;
    const char *text;
    size_t size;
    struct request *next;
};

/* What shows whether a system was compiled from files that were all there, and whole. */
struct wholeness {
    uint64_t script_hash;
    uint32_t gaps; /* materials, images and the like that were missing or damaged */
    bool is_cut_short;
};

/* A system whose program the host has, or whose settings it has exposed. */
struct use {
    const char *name;
    uint32_t index;
    ARRAY(const char *) exposed;
    mote_program *program;
    struct wholeness running;
};

/* How compiling one use went. It stands for as long as its fingerprint and trace hold. */
struct result {
    uint64_t fingerprint;
    struct trace trace;
    laid_out_array diagnostics;
    struct wholeness wholeness;
    struct version *version; /* to be published; after that, the one to be released */
};

/* The files as they were at one time, and what came of them. */
struct generation {
    struct arena arena;
    struct workspace *workspace;
    ARRAY(struct result) results; /* by the index of the use */
    struct queue queue;           /* the diagnostics that come with it */
    ARRAY(mote_type_help) types;  /* made when asked for */
};

struct mote_library {
    mote_allocator allocator;
    mote_files files;
    struct compiler *compiler;
    struct request *requests;
    struct queue queue;
    char *output;

    struct arena arena; /* for the uses */
    ARRAY(struct use *) uses;
    struct table use_names;

    os_mutex lock;
    struct generation *current;
    struct generation *pending; /* built by the watcher, for the next poll */
    struct generation *retired; /* replaced by a poll, for the watcher to free */
    bool is_stale;              /* the watcher must build again */
    struct watcher *watcher;
};

/* ---- library_task.c ---- */

/* One piece of work on a generation, with memory of its own that lasts as long as it does. */
struct task {
    mote_library *library;
    struct generation *generation;
    struct queue *queue;
    void *argument;
    struct arena arena;
    struct diagnostics diagnostics;
    struct version *version; /* released afterwards, unless the work takes it */
    mote_status status;
};

/* The caller fills the first four members. Queues the diagnostics, and returns MOTE_ERROR_MEMORY,
 * else the status that the work set, else MOTE_ERROR_SCRIPT if there was an error. */
mote_status run_task(struct task task, void (*work)(struct task *task));

/* Runs one on the current generation, for the host, with the lock held. */
mote_status run_host_task(mote_library *library, void (*work)(struct task *task), void *argument);
/* The same, taking the lock. */
mote_status run_locked(mote_library *library, void (*work)(struct task *task), void *argument);

/* The host has added to the current generation, so one that the watcher built lacks something. */
void outdate_pending(mote_library *library);

/* ---- library_compile.c ---- */

/* Leaves the new version, if there is one, in the task, and the rest in the task's arena. */
struct result compile_use(struct task *task, const struct use *use, const struct item *system);
/* Returns a copy in the generation, without a version. */
struct result *keep_result(struct task *task, const struct use *use, const struct result *result);

/* ---- library_reload.c ---- */

void perform_request(struct task *task, const struct request *request);

struct reload {
    const struct request *cause; /* null if files changed */
    struct queue *queue;         /* null for the generation's own */
    mote_status status;
};

/* Does all the requests again, and recompiles the programs in use. Null if memory ran out. */
struct generation *generation_build(mote_library *library, struct reload *reload);
/* Makes it current, and returns the one that was. Allocates and frees nothing. */
struct generation *generation_adopt(mote_library *library, struct generation *generation);
void generation_release_versions(struct generation *generation);
void generation_destroy(struct generation *generation);

/* ---- watcher.c ---- */

/* Sets library->watcher, unless it fails. */
bool watcher_start(mote_library *library);
void watcher_stop(mote_library *library);
/* Has the watcher, if there is one, look at the library again. The lock must be held. */
void watcher_wake(mote_library *library);
/* The same, but only if there are folders that it does not yet watch. */
void watcher_catch_up(mote_library *library);
