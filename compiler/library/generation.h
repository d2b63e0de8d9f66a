/* A generation is the files as they were at one time, and what came of compiling them. Reloading
 * builds a new one from the host's requests, and swaps it in. */
#pragma once

#include "compiler/library/task.h"
#include "compiler/workspace/loading.h"

struct program_entry;

/* A path or text that the host gave, kept so that a reload can repeat it. It is one allocation. */
struct load_request {
    enum request_kind { REQUEST_SEARCH_PATH, REQUEST_PATH, REQUEST_TEXT } kind;
    struct path path;
    const char *text;
    size_t size;
    struct load_request *next;
};

/* Shows whether a system was compiled from files that were all there, and whole. */
struct integrity {
    uint64_t script_hash;
    uint32_t missing; /* materials, images and the like that were missing or damaged */
    bool is_cut_short;
};

struct generation {
    struct arena arena;
    struct workspace *workspace;
    ARRAY(struct compile_result) results; /* by the index of the program's entry */
    struct queue queue;                   /* the diagnostics that come with it */
    ARRAY(mote_type_help) types;          /* made when asked for */
    uint32_t references;                  /* the library's, and one for each origin */
    bool may_be_half_saved;               /* it was built because files changed */
};

/* Loads into the task's generation. */
void generation_load(struct task *task, const struct load_request *request);
/* Compiles into the task's generation, and sets entry->program unless it fails. */
void generation_compile(struct task *task, struct program_entry *entry, const struct item *system);

struct reload {
    const struct load_request *cause; /* null if files changed */
    struct queue *queue;              /* null for the generation's own */
    mote_status status;
};

/* Repeats all the requests, and recompiles the programs in use. Null if memory ran out. */
struct generation *generation_build(mote_library *library, struct reload *reload);
/* Makes the generation current, and returns the old one. Allocates and frees nothing. */
struct generation *generation_adopt(mote_library *library, struct generation *generation);
/* Releases the versions that adopting the generation replaced. */
void generation_release_versions(struct generation *generation);
/* Gives up the library's reference. The scripts stay for as long as they are an origin. */
void generation_destroy(struct generation *generation);
void generation_release(struct generation *generation);
