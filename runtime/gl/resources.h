/* A renderer's textures, shaders and the like, each kept until it has long gone unused. */
#pragma once

#include "base/memory.h"
#include "mote_sdl.h"

enum { RESOURCE_LIFETIME_MS = 30000 };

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
        struct SDL_Texture *texture;
    };
};

/* Empty when zeroed. */
struct resources {
    struct resource *items; /* ordered by key, then kind */
    size_t count, capacity;
    uint64_t now; /* in milliseconds */
};

/* Mixes bytes into a key. */
uint64_t resource_key(uint64_t key, const void *bytes, size_t size);

/* Finds a resource, or adds one whose handle is zero for the caller to fill. Null if memory ran
 * out. Valid until the next call. */
struct resource *resources_use(struct resources *resources, const mote_allocator *allocator,
                               enum resource_kind kind, uint64_t key);

/* Forgets, and passes to `release`, each that was last used before that time. */
void resources_drop(struct resources *resources, uint64_t before,
                    void (*release)(mote_renderer *renderer, const struct resource *resource),
                    mote_renderer *renderer);
