/* What a draw list holds: writing layers into batches, and joining those that are drawn alike. */
#pragma once

#include "runtime/draw/image_copies.h"
#include "runtime/effect/effect.h"

/* One layer of one effect. */
struct draw_item {
    mote_effect *root;         /* the host's, whose settings it goes by */
    const mote_effect *effect; /* the root, or a copy within it */
    struct executor *executor;
};

struct batches {
    struct buffer pinned; /* the batches themselves */
    struct buffer arrays; /* what they point to */
    struct buffer lights, scratch;
    struct image_copy *copies;
};

/* How long the arrays are in all. Batches point into them, so they cannot grow during a build. */
struct batch_room {
    uint64_t instances, headings, strip_points, extras, uniforms, images, runs;
    uint64_t material_bytes;
};

/* Where the next layer goes in each array. */
struct batch_writer {
    struct batches *batches;
    struct draw_target target;
    float *uniforms;
    const mote_image **images;
    mote_run *runs;
    char *materials;
    /* The last batch's layer, if that layer of another effect can join the batch uncompared. */
    const struct layer_description *joinable;
};

/* Null past the last. */
mote_batch *batch_at(const struct batches *batches, size_t index);
void clear_batches(struct batches *batches, struct account *account);
void free_batches(struct batches *batches, struct account *account);

void add_room(struct batch_room *room, const struct draw_item *item);

/* Both give false if memory ran out. */
bool begin_batches(struct batch_writer *writer, struct batches *batches, struct account *account,
                   const struct batch_room *room);
bool write_item(struct batch_writer *writer, const struct draw_item *item,
                const mote_camera *camera);

/* A hash that is equal for all items that can be joined. Call begin_batches first. */
uint32_t likeness_of(const struct batch_writer *writer, const struct draw_item *item);
