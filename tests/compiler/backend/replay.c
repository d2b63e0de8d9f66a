#include "tests/compiler/backend/replay.h"

#include "tests/runtime/quads/awkward_batches.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct tally {
    uint64_t hash;
    size_t events, instances, pixels, failures;
};

static void take(struct tally *tally, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        tally->hash = (tally->hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3;
}

static void take_members(struct tally *tally, mote_effect *effect)
{
    static float values[4 * 4096];
    const mote_member *member;
    for (size_t i = 0; (member = mote_effect_member(effect, i)); i++) {
        size_t count = member->kind == MOTE_MEMBER_SYSTEM_ATTRIBUTE;
        if (count)
            tally->failures += mote_effect_get(effect, member->name, values, member->values);
        if (member->kind == MOTE_MEMBER_ATTRIBUTE)
            tally->failures += mote_effect_read(effect, member->name, values, 4 * 4096, &count);
        take(tally, member->name, strlen(member->name));
        take(tally, values, count * member->values * sizeof *values);
    }
}

static void take_material(struct tally *tally, const mote_material *material)
{
    const mote_pass *pass = material->passes[material->pass_count - 1];
    take(tally, material->name, strlen(material->name));
    take(tally, &pass->colour_blend, sizeof pass->colour_blend);
    for (size_t i = 0; i < pass->unit_count; i++) {
        const mote_image *image = pass->units[i]->images[0];
        take(tally, &pass->units[i]->sampler, sizeof(mote_sampler));
        take(tally, image->pixels, 4 * image->width * image->height);
        tally->pixels += image->width * image->height;
    }
}

static void take_quads(struct tally *tally, const mote_batch *batch, const mote_camera *camera)
{
    static mote_vertex vertices[4 * 4096];
    take(tally, vertices, 4 * mote_batch_quads(batch, camera, 500, vertices) * sizeof *vertices);
}

static void take_awkward_quads(struct tally *tally)
{
    for (uint32_t number = 0; number < 400; number++) {
        struct awkward_batch made;
        make_awkward_batch(&made, number);
        take_quads(tally, &made.batch, &made.camera);
    }
}

static void take_picture(struct tally *tally, mote_effect *effect)
{
    const mote_camera camera = mote_camera_flat(-500, 500, -500, 500);
    mote_draw_list *list = mote_draw_list_create(NULL);
    tally->failures += mote_draw_list_build(list, &effect, 1, &camera);
    const mote_batch *batch;
    for (size_t i = 0; (batch = mote_draw_list_batch(list, i)); i++) {
        take_material(tally, batch->material);
        take(tally, batch->instances, batch->count * sizeof *batch->instances);
        take(tally, batch->headings, batch->headings ? batch->count * sizeof *batch->headings : 0);
        take_quads(tally, batch, &camera);
        tally->instances += batch->count;
    }
    mote_draw_list_destroy(list);
}

/* Every platform writes the same bytes, so each takes the others' saves as it takes its own. */
static void save_and_restore(struct tally *tally, mote_effect *effect)
{
    size_t size = 0;
    tally->failures += mote_effect_save(effect, NULL, 0, &size);
    void *bytes = calloc(size, 1);
    tally->failures += mote_effect_save(effect, bytes, size, &size);
    tally->failures += mote_effect_restore(effect, bytes, size);
    take(tally, bytes, size);
    free(bytes);
}

void replay(mote_program *program, char report[REPLAY_SIZE])
{
    struct tally tally = {0};
    mote_effect *effect = mote_effect_create(program, &(mote_effect_desc){.seed = 11});
    tally.failures += mote_effect_set(effect, "wells", (float[]){1, 2, 3, -4, 5, 0}, 6);
    for (int step = 0; step < 90; step++) {
        const mote_transform transform = {.position = {step / 8.0F}, .rotation = {0, step, 9, 70}};
        tally.failures += mote_effect_move(effect, &transform);
        if (step % 20 == 10)
            tally.failures += mote_effect_signal(effect, "kick", (float[]){step}, 1);
        if (step == 50)
            save_and_restore(&tally, effect);
        tally.failures += mote_effect_step(effect, 1.0F / 60);
        for (const mote_event *event; (event = mote_effect_next_event(effect)); tally.events++)
            take(&tally, event->arguments, event->count * sizeof(float));
    }
    take_members(&tally, effect);
    take_picture(&tally, effect);
    take_awkward_quads(&tally);
    mote_effect_destroy(effect);
    snprintf(report, REPLAY_SIZE, "%zu failures, %zu pixels, %zu events, %zu instances, %" PRIx64,
             tally.failures, tally.pixels, tally.events, tally.instances, tally.hash);
}
