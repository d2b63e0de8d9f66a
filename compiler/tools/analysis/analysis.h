/* One run of the compiler's checks over some scripts, and all that was learnt from it. */
#pragma once

#include "compiler/tools/analysis/name_index.h"
#include "compiler/workspace/loading.h"

/* Text that stands for the file at an absolute path. */
struct script_text {
    const char *path, *text;
    size_t size;
};

typedef ARRAY(struct script_text) script_text_array;
typedef ARRAY(const char *) name_array;

struct analysis_request {
    script_text_array texts; /* a later one replaces an earlier one of its path */
    name_array search_paths;
    name_array roots;   /* the paths of the scripts to check */
    const char *marker; /* as an observer has it; checking stops once there are offers */
    uint32_t marker_offset;
    bool mends;      /* as an observer does; the diagnostics are then of no use */
    bool only_loads; /* the scripts are parsed, and not checked */
};

struct analysis {
    struct arena arena;
    struct workspace *workspace;
    struct name_index index;
    ARRAY(const struct script *) roots; /* each is null if it could not be read */
    ARRAY(struct diagnostic) diagnostics;
    ARRAY(struct version *) versions; /* they keep images and meshes in the library's store */
    bool has_errors, has_syntax_errors;
    struct analysis *next; /* for whoever owns it */
};

/* A library that suits analyses, or null if memory ran out. The decoders may be null. */
mote_library *create_analysing_library(mote_decode_image *decode_image,
                                       mote_decode_mesh *decode_mesh);

/* Fills a zeroed analysis. If memory runs out, now or in a later use of it, `escape` fails. */
void analyse(struct analysis *analysis, mote_library *library,
             const struct analysis_request *request, struct arena *escape);
void analysis_release(struct analysis *analysis);

/* Whether the text is that of the prelude's file of the same name, as an editor is shown it. */
bool is_copy_of_prelude(struct script_text text, const struct source *stock);

/* The script that was read from that path, or null. */
const struct script *analysed_script(const struct analysis *analysis, const char *path);
