/* The inside of a mote_library.
 *
 * Threads. The watcher holds `lock` whenever it looks at a library, and the host holds it whenever
 * it changes one. The watcher only reads `current`, `requests` and `programs`, so the host may read
 * those without the lock. A thread that makes an adopter is like the watcher in this. `queue` is
 * the host's alone. */
#pragma once

#include "base/os.h"
#include "compiler/library/adopter.h"
#include "compiler/library/backends.h"
#include "compiler/library/generation.h"

/* A system whose program the host has, or whose settings it has exposed. */
struct program_entry {
    const char *name;
    uint32_t index;
    ARRAY(const char *) exposed;
    mote_program *program;      /* null until the host asks for it */
    struct integrity integrity; /* of its newest version */
    struct program_origin origin;
};

struct mote_library {
    mote_allocator allocator;
    mote_files files;
    mote_decode_image *decode_image;
    mote_decode_mesh *decode_mesh;
    bool gives_notes, is_for_gpu;
    bool skips_pixels; /* as an asset_maker does; only tools set it */
    struct backends backends;
    struct asset_store *assets;
    struct load_request *requests;
    struct queue queue;
    char *output;
    struct version *previewed; /* holds what mote_library_preview last gave */

    struct arena arena; /* for what lasts as long as the library */
    ARRAY(struct program_entry *) programs;
    struct table program_names;

    os_mutex lock;
    struct generation *current;
    struct generation *pending; /* built by the watcher, for the next poll */
    struct generation *retired; /* replaced by a poll, for the watcher to free */
    bool is_stale;              /* the watcher must build again */
    struct watcher *watcher;
};

/* Runs a task on the current generation, for the host. The second needs the lock to be held. */
mote_status library_run(mote_library *library, task_function *work, void *argument);
mote_status library_run_locked(mote_library *library, task_function *work, void *argument);

/* The host has added to the current generation, so one that the watcher built lacks something. */
void library_discard_pending(mote_library *library);
