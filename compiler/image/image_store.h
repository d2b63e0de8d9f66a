/* Pixels that versions share. Any thread may release an image, which may outlive its store. */
#pragma once

#include "compiler/backend/backend.h"

struct stored_image {
    struct image_store *store;
    struct stored_image *next;
    uint64_t key;
    bool is_published;
    uint32_t references;
    /* An image block's kernel, kept so that editing an image that it samples compiles nothing. */
    struct code *code;
    uint64_t operations; /* that it took to make */
    uint32_t width, height;
    uint8_t pixels[];
};

/* Null if memory ran out. */
struct image_store *image_store_create(const mote_allocator *allocator);
void image_store_destroy(struct image_store *store);

/* A new reference to the image with that key, or null. */
struct stored_image *image_store_find(struct image_store *store, uint64_t key);

/* Room for an image, or null if memory ran out. It cannot be found until it is published. */
struct stored_image *image_store_add(struct image_store *store, uint32_t width, uint32_t height);
void stored_image_publish(struct stored_image *image, uint64_t key);
void stored_image_release(struct stored_image *image);
