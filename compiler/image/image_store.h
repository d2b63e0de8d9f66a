/* Machine code and pixels, which versions share and which last as long as any of them does. */
#pragma once

#include "compiler/backend/cache.h"
#include "compiler/backend/llvm/llvm.h"

struct store;

struct shared {
    struct shared *next;
    struct cache_key key;
    uint32_t users;
    /* Either code, */
    struct jit_object *object;
    kernel_function *const *kernels;
    /* or an image. */
    uint32_t width, height;
    uint8_t pixels[];
};

/* Null if memory ran out. */
struct store *store_create(const mote_allocator *allocator);
void store_release(struct store *store);

/* What one version keeps alive, the store included. Any thread may let go of it. */
struct holdings {
    struct store *store;
    struct arena *arena;
    ARRAY(struct shared *) items;
};

void holdings_begin(struct holdings *holdings, struct store *store, struct arena *arena);
void holdings_release(struct holdings *holdings);

/* Null if the store has nothing under that key. */
const struct shared *hold_known(struct holdings *holdings, struct cache_key key);

/* Room for an image. Others can find it only once it is published. */
struct shared *hold_new_image(struct holdings *holdings, uint32_t width, uint32_t height);
void publish_image(struct holdings *holdings, struct shared *image, struct cache_key key);

struct code_request {
    struct target target;
    const char *cache_folder; /* may be null */
    const struct ir_function *const *kernels;
    uint32_t count;
};

/* From the store, the cache or the back end. Null, with a complaint, if it cannot be made. */
kernel_function *const *hold_code(struct holdings *holdings, struct arena *scratch,
                                  const struct code_request *request, const char **complaint);
