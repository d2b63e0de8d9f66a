/* A renderer's cache of textures, samplers, shader programs and meshes. */
#pragma once

#include "mote_gl.h"
#include "runtime/gl/growable.h"

struct version;

enum resource_kind {
    RESOURCE_TEXTURE,
    RESOURCE_SAMPLER,
    RESOURCE_PROGRAM,
    RESOURCE_MESH,
    RESOURCE_COPY
};

struct gl_program {
    unsigned name;
    int to_clip, slots, world, uniforms; /* the uniforms' locations */
    char *refusal;                       /* the driver's words, if it would not build it */
};

struct gl_mesh {
    unsigned vertices, indices;
};

/* A texture that holds a copy of one of the host's buffers. */
struct gl_copy {
    unsigned texture, framebuffer;
    int size[2];
};

struct resource {
    enum resource_kind kind;
    uint32_t keepers; /* the prepared versions that need it */
    uint64_t key, last_used;
    bool is_transient; /* it is dropped after TRANSIENT_LIFETIME_MS without use */
    size_t bytes;      /* roughly, for a texture or a mesh */
    union {
        unsigned name; /* OpenGL's */
        struct gl_program program;
        struct gl_mesh mesh;
        struct gl_copy copy;
        void *texture; /* of a renderer other than OpenGL's */
    };
};

/* A prepared version, and the resources that it keeps. */
struct keeper {
    struct keeper *next;
    struct version *version;
    struct growable keys;
    size_t key_count;
};

struct resources {
    struct resource *items; /* ordered by key */
    size_t count, capacity;
    uint64_t now, last_sweep; /* in milliseconds */
    struct keeper *keepers;
    struct keeper *preparing; /* if not null, it keeps each resource that is asked for */
};

/* Finds a resource, or adds one whose handle is zero for the caller to fill. Null if memory ran
 * out. Valid until the next call. */
struct resource *renderer_resource(mote_renderer *renderer, enum resource_kind kind, uint64_t key);

enum { MAX_IDLE_BYTES = 256 << 20, TRANSIENT_LIFETIME_MS = 100 };

/* Advances the resources' clock, and at most once a second drops those long unused. If those unused
 * for a second take over MAX_IDLE_BYTES, it drops them all. */
void renderer_set_time(mote_renderer *renderer, uint64_t milliseconds);

/* The version's keeper, which lasts until nothing but keepers holds the version. Null if memory ran
 * out. */
struct keeper *keeper_of(mote_renderer *renderer, struct version *version);

void free_resources(mote_renderer *renderer);
