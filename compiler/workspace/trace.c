#include "compiler/workspace/trace.h"

#include "base/hash.h"
#include "compiler/workspace/imports.h"

static const void *add_to_hash(struct script *script, void *context)
{
    uint64_t *hash = context;
    *hash = hash_number(*hash, script->hash);
    return NULL;
}

uint64_t workspace_fingerprint(struct workspace *workspace, const struct item *item)
{
    uint64_t hash = 0;
    search_imports(workspace, script_of(item->where), NULL, add_to_hash, &hash);
    return hash;
}

void workspace_trace(struct workspace *workspace, struct trace *trace)
{
    workspace->trace = trace;
}

static void add_lookup(struct trace *trace, struct traced_lookup lookup)
{
    lookup.from = arena_string(trace->arena, lookup.from);
    lookup.name = arena_string(trace->arena, lookup.name);
    lookup.side = lookup.side ? arena_string(trace->arena, lookup.side) : NULL;
    PUSH(trace->arena, trace->lookups, lookup);
}

void trace_lookup(struct workspace *workspace, int kind, const struct word *name, const char *side,
                  uint64_t answer)
{
    const struct script *from = script_of(name->where);
    if (workspace->trace)
        add_lookup(workspace->trace,
                   (struct traced_lookup){kind, from && from->folder ? from->full_path : "",
                                          name->text, side, answer});
}

struct trace trace_copy(struct arena *arena, const struct trace *trace)
{
    struct trace copy = {.arena = arena};
    for (uint32_t i = 0; i < trace->lookups.count; i++)
        add_lookup(&copy, trace->lookups.items[i]);
    return copy;
}
