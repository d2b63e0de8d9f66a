/* Pixels and triangles that versions share. Any thread may release an asset, which may outlive its
 * store. */
#pragma once

#include "compiler/backend/backend.h"

struct stored_asset {
    struct asset_store *store;
    struct stored_asset *next;
    uint64_t key;
    bool is_published;
    uint32_t references;
    /* A block's kernel, kept so that editing an image that it samples compiles nothing. */
    struct code *code;
    uint64_t operations;    /* that it took to make */
    uint32_t width, height; /* of an image */
    size_t size;
    _Alignas(uint64_t) uint8_t bytes[];
};

/* Null if memory ran out. */
struct asset_store *asset_store_create(const mote_allocator *allocator);
void asset_store_destroy(struct asset_store *store);

/* A new reference to the asset with that key, or null. */
struct stored_asset *asset_store_find(struct asset_store *store, uint64_t key);

/* Room for an asset, or null if memory ran out. It cannot be found until it is published. */
struct stored_asset *asset_store_add(struct asset_store *store, size_t size);
void stored_asset_publish(struct stored_asset *asset, uint64_t key);
void stored_asset_release(struct stored_asset *asset);
