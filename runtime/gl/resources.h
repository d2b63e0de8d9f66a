/* A renderer's cache of textures, samplers and shader programs. */
#pragma once

#include "base/memory.h"

enum resource_kind { RESOURCE_TEXTURE, RESOURCE_SAMPLER, RESOURCE_PROGRAM };

struct gl_program {
    unsigned name;
    int to_clip, slots; /* the uniforms' locations */
};

struct resource {
    enum resource_kind kind;
    uint64_t key, last_used;
    union {
        unsigned name; /* OpenGL's */
        struct gl_program program;
        void *texture; /* of a renderer other than OpenGL's */
    };
};

/* Empty when zeroed. */
struct resources {
    struct resource *items; /* ordered by key, then kind */
    size_t count, capacity;
    uint64_t now; /* in milliseconds */
};

/* Finds a resource, or adds one whose handle is zero for the caller to fill. Null if memory ran
 * out. Valid until the next call. */
struct resource *resources_use(struct resources *resources, const mote_allocator *allocator,
                               enum resource_kind kind, uint64_t key);
