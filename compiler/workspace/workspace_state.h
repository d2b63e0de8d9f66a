/* What a workspace holds, for the files that implement it.
 *
 * Much is read only when first needed. Since any allocation may jump out, each thing is built in
 * full before it is linked in. */
#pragma once

#include "compiler/workspace/folders.h"
#include "compiler/workspace/reader.h"
#include "compiler/workspace/stock.h"
#include "compiler/workspace/systems.h"

enum { MAX_SUGGESTIONS_TRIED = 300000 };

/* What undoing the load of one script must restore. */
struct script_load {
    struct script *script;
    enum load_kind before;
};

struct workspace {
    struct arena *arena;
    struct folders folders;
    struct file_reader reader;

    struct stock stock;
    struct table scripts; /* by full path */
    ARRAY(struct script_load) loads;
    definition_array definitions; /* of the loaded scripts */
    struct systems systems;
    bool has_optional_scripts;

    struct trace *trace;
    struct observer *observer; /* of each script that is opened; may be null */
    size_t material_bytes;
    uint64_t suggestions_tried;
    uint32_t script_visit; /* counts searches through imports */
    bool has_reported_limit;
};

/* Each missing name is compared with every known one, so a large script needs a limit. */
static inline bool may_suggest(struct workspace *workspace)
{
    return workspace->suggestions_tried++ < MAX_SUGGESTIONS_TRIED;
}
