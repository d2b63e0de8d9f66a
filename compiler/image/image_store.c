#include "compiler/image/image_store.h"

#include "base/os.h"

/* Images that nothing uses are kept a while, since the next system is likely to want them. */
enum { MAX_IDLE_IMAGES = 8 };

struct image_store {
    mote_allocator allocator;
    os_mutex lock;               /* for all below, and for each image's key and references */
    struct stored_image *images; /* the newest first */
    bool is_destroyed;           /* it lasts only until its last image is released */
};

struct image_store *image_store_create(const mote_allocator *allocator)
{
    struct image_store *store = memory_zeroed(allocator, sizeof *store);
    if (store)
        *store = (struct image_store){.allocator = *allocator, .lock = OS_MUTEX_INIT};
    return store;
}

static void sweep_and_unlock(struct image_store *store)
{
    unsigned idle = 0;
    for (struct stored_image **link = &store->images; *link;) {
        struct stored_image *image = *link;
        if (image->references > 0 ||
            (image->is_published && !store->is_destroyed && ++idle <= MAX_IDLE_IMAGES)) {
            link = &image->next;
            continue;
        }
        *link = image->next;
        code_release(image->code);
        memory_free(&store->allocator, image);
    }
    const bool is_unused = store->is_destroyed && !store->images;
    os_unlock(&store->lock);
    if (is_unused) {
        os_mutex_destroy(&store->lock);
        memory_free(&store->allocator, store);
    }
}

void image_store_destroy(struct image_store *store)
{
    if (!store)
        return;
    os_lock(&store->lock);
    store->is_destroyed = true;
    sweep_and_unlock(store);
}

struct stored_image *image_store_find(struct image_store *store, uint64_t key)
{
    os_lock(&store->lock);
    struct stored_image *image = store->images;
    while (image && !(image->is_published && image->key == key))
        image = image->next;
    if (image)
        image->references++;
    os_unlock(&store->lock);
    return image;
}

struct stored_image *image_store_add(struct image_store *store, uint32_t width, uint32_t height)
{
    const size_t size = (size_t)width * height * sizeof(scalar);
    struct stored_image *image = memory_resize(&store->allocator, NULL, sizeof *image + size);
    if (!image)
        return NULL;
    os_lock(&store->lock);
    *image = (struct stored_image){store, store->images, .references = 1, .width = width,
                                   .height = height};
    store->images = image;
    os_unlock(&store->lock);
    return image;
}

void stored_image_publish(struct stored_image *image, uint64_t key)
{
    os_lock(&image->store->lock);
    image->key = key;
    image->is_published = true;
    os_unlock(&image->store->lock);
}

void stored_image_release(struct stored_image *image)
{
    if (!image)
        return;
    os_lock(&image->store->lock);
    image->references--;
    sweep_and_unlock(image->store);
}
