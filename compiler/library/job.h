/* One system's way through the compiler, as compile.c, output.c and images.c share it. */
#pragma once

#include "base/table.h"
#include "compiler/image/image_store.h"
#include "compiler/image/images.h"
#include "compiler/image/lower_image.h"
#include "compiler/library/compile.h"
#include "compiler/particle/lower_system.h"

struct compiler {
    mote_allocator allocator;
    mote_decode_image *decode_image;
    struct store *store;
    const char *cpu, *cache_folder; /* may be null */
    char text[];                    /* holds those two */
};

/* What a job leaves behind. It is the version, if the job goes that far. */
struct product {
    struct version version;
    struct arena arena;
    struct holdings holdings;
    /* For the evaluator, which stands in for machine code when the CPU is "evaluator". */
    const struct ir_function *kernels;
    scalar *scratch;
    os_mutex scratch_lock;
};

struct job {
    struct compilation compilation;
    struct compiler *compiler;
    struct arena arena;
    struct product *product;
    struct table images;  /* by name */
    uint32_t image_depth; /* of blocks that sample blocks */
    uint64_t image_work;  /* instructions that blocks have run */
    size_t image_bytes;
};

/* Runs `work` with a new job, and cleans up after it, even if memory runs out. Gives the product if
 * `work` returns true. */
struct product *run_job(struct compiler *compiler, struct workspace *workspace,
                        struct diagnostics *diagnostics,
                        bool (*work)(struct job *job, void *context), void *context);

/* Null after an error. */
const struct system *check_request(struct job *job, const struct compile_request *request);
